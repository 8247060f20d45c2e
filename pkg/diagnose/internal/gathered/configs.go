package gathered

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Where a node keeps a rendered config.
const (
	// ServedConfigPath has the config that the node first booted from.
	ServedConfigPath = "/etc/mcs-machine-config-content.json"
	// CurrentConfigPath has the one that its daemon applied last. On a HyperShift node it is empty.
	CurrentConfigPath = "/etc/machine-config-daemon/currentconfig"
	// HostedConfigPath takes its place there.
	HostedConfigPath = "/etc/mcd-currentconfig.json"
)

// Copy is a rendered config as a node, or the bootstrap node's server, keeps it.
type Copy struct {
	Config manifests.MachineConfig
	File   string
}

// IsCurrent reports whether a daemon wrote the copy.
func (c Copy) IsCurrent() bool { return isCurrentConfig(c.File) }

func isCurrentConfig(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".json"), path.Base(CurrentConfigPath))
}

// isCopy also knows a copy whose name has the node's before it.
func isCopy(name string) bool {
	isServers := strings.Contains("/"+name, "/bootstrap/machine-configs/rendered-")
	isAsset := strings.Contains("/"+name, "/rendered-assets/") && isManifest(name) &&
		strings.HasPrefix(path.Base(name), "rendered-")
	return isServers || isAsset || isCurrentConfig(name) || strings.HasSuffix(name, path.Base(ServedConfigPath))
}

func isManifest(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name))
}

func (f *Files) readCopy(name string, content io.Reader) error {
	config, err := ReadConfig(name, content)
	if err == nil {
		f.AddCopy(Copy{*config, name})
	}
	return err
}

// AddCopy keeps one copy of each config, however many nodes have it.
func (f *Files) AddCopy(c Copy) {
	if _, known := f.Copies[c.Config.Name]; !known {
		f.Copies[c.Config.Name] = c
	}
}

func readDocument(content io.Reader) (*doc.Node, error) {
	data, err := io.ReadAll(io.LimitReader(content, doc.MaxSize))
	if err != nil {
		return nil, err
	}
	return doc.ParseOne(data)
}

// ReadConfig reads a node's copy of a rendered config, which may have no kind.
func ReadConfig(name string, content io.Reader) (*manifests.MachineConfig, error) {
	root, err := readDocument(content)
	if err != nil {
		return nil, err
	}
	var config manifests.MachineConfig
	doc.Decode(root, &config, doc.Exact) // the daemon passes over unknown fields too
	// HyperShift names a config by a bare hash, or not at all.
	isNamedWell := names.IsRendered(config.Name, "") || strings.HasSuffix(name, HostedConfigPath)
	if !isNamedWell || config.Spec.Config == nil {
		return nil, errors.New("it holds no rendered MachineConfig")
	}
	config.Kind, config.Source.File = "MachineConfig", name
	return &config, nil
}

func (f *Files) readAsset(name string, content io.Reader) error {
	if isManifest(name) {
		f.Assets.AddStream(name, content)
	}
	return nil
}

// readServiceRecord takes the last failure of a service of the bootstrap node, unless it then ended well.
// A stage that fails and is followed by another was allowed to fail.
func (f *Files) readServiceRecord(name string, record io.Reader) error {
	var entries []struct{ Phase, Result, Stage, ErrorMessage string }
	const longestRecord = 16 << 20
	err := json.NewDecoder(io.LimitReader(record, longestRecord)).Decode(&entries)
	if err != nil {
		return errors.New("it is not a service's record")
	}
	service := strings.TrimSuffix(path.Base(name), ".json")
	var failure, stageFailure, stage string
	for _, entry := range entries {
		text := fmt.Sprintf("%s failed%s: %s", service, stage, strings.TrimSpace(entry.ErrorMessage))
		switch {
		case entry.Phase == "service start":
			stage = ""
		case entry.Phase == "stage start":
			stage, stageFailure = " in stage "+entry.Stage, ""
		case entry.Phase == "stage end" && entry.Result == "failure" && !mayFail(stage):
			stageFailure = text
		case entry.Phase == "stage end":
		case entry.Result == "failure":
			failure, stageFailure = text, ""
		case entry.Phase == "service end":
			failure, stageFailure = "", ""
			f.BootstrapEnded = f.BootstrapEnded || service == "bootkube"
		}
	}
	failure = cmp.Or(stageFailure, failure)
	if failure != "" {
		f.FailedStages = append(f.FailedStages, Line{name, failure})
	}
	return nil
}

// mayFail knows the checks of the API's two URLs, after which bootkube.sh goes on whatever they find.
func mayFail(stage string) bool {
	return strings.HasSuffix(stage, "-api-url") || strings.HasSuffix(stage, "-api-int-url")
}

// passOver reports a file that only adds evidence, and so stops nothing.
func (f *Files) passOver(name string, err error) {
	at := finding.Place{File: name}
	skipped := report.New(finding.CodeSkippedFile, at, "skipped: "+err.Error(), "gather it again")
	f.Findings = append(f.Findings, skipped)
}
