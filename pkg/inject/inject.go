// Package inject turns the installer's bootstrap.ign into one whose bootkube.sh renders with bootstrap-render.
//
// Call [Ignition]. It changes one line of the script, and adds the program and the step that the line calls.
package inject

import (
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// The paths on the bootstrap node.
const (
	scriptPath = "/usr/local/bin/bootkube.sh"
	// inPlacePath is only in a single node's config.
	inPlacePath       = "/usr/local/bin/bootstrap-in-place.sh"
	installConfigPath = "/opt/openshift/manifests/cluster-config.yaml"

	binaryPath = "/usr/local/bin/bootstrap-render"
	stepPath   = "/usr/local/bin/bootstrap-render-step.sh"
	addonsPath = "/etc/bootstrap-render/addons.yaml"
)

//go:embed step.sh
var step []byte

// Options say what to add. Binary is required.
type Options struct {
	// Binary is bootstrap-render, built for Linux and the control plane's architecture.
	Binary manifests.Location
	// BinaryURL, if set, is where the node downloads the binary from. Only its hash is then embedded.
	BinaryURL string
	// Addons is an add-ons file, or none.
	Addons manifests.Location
	// Now, if set, is held against the installer's certificates.
	Now time.Time
}

// Result is an injected config.
type Result struct {
	// Config is the Ignition config. It holds the cluster's secrets.
	Config   []byte
	Findings finding.List
}

// Ignition injects into a bootstrap.ign or a bootstrap-in-place-for-live-iso.ign, or the folder that holds one.
// What an earlier call added is replaced, so the same options give the same bytes again.
// If it refuses the input, the error is a [finding.List] with all the findings, and the result is nil.
func Ignition(config manifests.Location, opts Options) (*Result, error) {
	in := injection{opts: opts}
	if in.config = in.reader.OpenIgnition(read.Location(config)); in.config != nil {
		in.editScript()
		in.addBinary()
		in.addAddons()
		in.warnOfExpiry()
	}
	in.log.Append(in.reader.Findings...)
	if err := in.log.Err(); err != nil {
		return nil, err
	}
	return &Result{Config: append(in.edited().JSON(), '\n'), Findings: in.log.ForRender()}, nil
}

// injection is one config, and what is to be put in it.
type injection struct {
	opts   Options
	reader read.Set
	log    report.Log
	config *read.Ignition

	// script is bootkube.sh's new entry, which takes the place of the file at scriptIndex.
	script      doc.Node
	scriptIndex int
	files       []doc.Node
	units       []doc.Node
}

func (in *injection) editScript() {
	const remedy = "give bootstrap.ign or bootstrap-in-place-for-live-iso.ign as openshift-install wrote it"
	in.scriptIndex = in.config.Index(scriptPath)
	if in.scriptIndex < 0 {
		if !in.config.RefuseAgentInstall() {
			const message = "this config writes no " + scriptPath
			in.log.Add(finding.CodeUnknownScript, in.config.At("storage.files"), message, remedy)
		}
		return
	}
	stock, isDecoded := in.config.Content(in.scriptIndex)
	if !isDecoded {
		return
	}
	script, hasStep := withStep(string(stock))
	if !hasStep {
		in.log.Add(finding.CodeUnknownScript, in.config.At(doc.Index("storage.files", in.scriptIndex)),
			`bootkube.sh has no command that runs "bootstrap" in the machine-config-operator image`,
			remedy+"; if you did, this installer needs a newer bootstrap-render")
		return
	}
	for _, input := range unreadInputs(script) {
		line := 1 + strings.Count(script[:input.offset], "\n")
		at := finding.Place{File: in.config.At("").File + scriptPath, Line: line}
		message := fmt.Sprintf("the script gives %s to the machine-config step, and bootstrap-render does not read it",
			input.bare())
		in.log.Add(finding.CodeInstallAtRisk, at, message, "if it changes what nodes get, install without inject")
	}
	entry := in.config.Root.Each("storage", "files")[in.scriptIndex].Without("append")
	in.script = entry.With(*doc.Encode(inline([]byte(script))), "contents")
	in.addFile(stepPath, 0o555, compressed(step))
}

func (in *injection) addBinary() {
	program := in.reader.Bytes(read.Location(in.opts.Binary))
	if program.Data == nil {
		return
	}
	installConfig := in.installConfig()
	checkBinary(program, installConfig.Str("controlPlane", "architecture"), &in.log)
	switch {
	case in.opts.BinaryURL != "":
		checkURL(in.opts.BinaryURL, &in.log)
		in.addFile(binaryPath, 0o555, downloaded(in.opts.BinaryURL, program.Data))
	case !in.log.Refused():
		in.addFile(binaryPath, 0o555, compressed(program.Data))
		in.warnOfSize(installConfig)
	}
}

// warnOfSize knows the ways to boot that cannot carry a config with the binary in it.
func (in *injection) warnOfSize(installConfig *doc.Node) {
	var problem string
	switch {
	case in.isSingleNode():
		problem = "too big to embed in an ISO, which has about 256 KB for it"
	case installConfig.Get("platform", "baremetal") != nil:
		problem = "very slow to reach the bootstrap VM, to which the installer passes it through QEMU's firmware"
	default:
		return
	}
	in.log.Add(finding.CodeInstallAtRisk, in.config.At(""), "with the binary in it, this config is "+problem,
		"put the binary on a web server that the node can reach, and run inject again with --binary-url")
}

func (in *injection) isSingleNode() bool { return in.config.Index(inPlacePath) >= 0 }

// installConfig returns nil if the config has none.
func (in *injection) installConfig() *doc.Node {
	index := in.config.Index(installConfigPath)
	if index < 0 {
		return nil
	}
	data, _ := in.config.Content(index) // it reports a failure
	// What does not parse is nil, which has no fields.
	manifest, _ := doc.ParseOne(data)
	config, _ := doc.ParseOne([]byte(manifest.Str("data", "install-config")))
	return config
}

func (in *injection) addAddons() {
	if in.opts.Addons.FS == nil {
		if earlier := in.config.Index(addonsPath); earlier >= 0 {
			in.log.Add(finding.CodeInstallAtRisk, in.config.At(doc.Index("storage.files", earlier)),
				"this config has add-ons from an earlier inject, and the new one leaves them out",
				"to keep them, run inject again with --addons")
		}
		return
	}
	file := in.reader.Bytes(read.Location(in.opts.Addons))
	if file.Data == nil {
		return
	}
	// The file may be a pipe, so the copy is what gets parsed.
	folder, name := filepath.Split(file.From.File)
	held := folderOf{fstest.MapFS{name: {Data: file.Data}}, folder}
	parsed, err := manifests.ReadAddons(manifests.Location{FS: held, Name: name})
	if refusal := finding.List(nil); errors.As(err, &refusal) {
		in.log.Append(refusal...)
		return
	}
	addons.Validate(parsed, addons.Context{Pools: in.pools()}, &in.log)
	in.addFile(addonsPath, 0o600, inline(file.Data))
	switch {
	case len(parsed.Nodes) == 0:
	case in.isSingleNode():
		in.log.Add(finding.CodeInstallAtRisk, parsed.At("nodes"),
			"these settings will not be applied: a single node reboots before it joins its cluster, "+
				"and the unit that applies them does not survive that",
			"run bootstrap-render nodes after the install")
	default:
		unit := types.Unit{
			Name: addons.NodesUnitName, Enabled: optional.Of(true), Contents: optional.Of(addons.NodesUnit),
		}
		in.units = append(in.units, *doc.Encode(unit))
	}
}

// folderOf is files in memory, which findings call by the name of a folder.
type folderOf struct {
	fs.FS
	name string
}

func (f folderOf) String() string { return f.name }

// pools lists the pools that add-ons may name.
func (in *injection) pools() []manifests.MachineConfigPool {
	held := fstest.MapFS{"bootstrap.ign": {Data: in.config.Root.JSON()}}
	install, _ := manifests.ReadAssets(held) // the manifests' own mistakes are for check and the node to report
	return pools.List(install.Pools, []string{names.Master, names.Worker, names.Arbiter}, true, new(report.Log))
}

func (in *injection) warnOfExpiry() {
	for _, expired := range in.config.Expiry().Findings(in.opts.Now) {
		expired.Severity = finding.Warning
		in.log.Append(expired)
	}
}

func inline(data []byte) types.Resource {
	source := "data:text/plain;charset=utf-8;base64," + base64.StdEncoding.EncodeToString(data)
	return types.Resource{Source: &source}
}

func (in *injection) addFile(path string, mode int, contents types.Resource) {
	file := types.File{
		Node:          types.Node{Path: path, Overwrite: optional.Of(true)},
		FileEmbedded1: types.FileEmbedded1{Mode: &mode, Contents: contents},
	}
	in.files = append(in.files, *doc.Encode(file))
}

// edited returns the config with our entries in place of any earlier ones. The rest stays as it was written.
func (in *injection) edited() *doc.Node {
	root := *in.config.Root
	files := slices.Clone(root.Each("storage", "files"))
	files[in.scriptIndex] = in.script
	files = slices.DeleteFunc(files, func(file doc.Node) bool {
		return slices.Contains([]string{binaryPath, stepPath, addonsPath}, file.Str("path"))
	})
	root = root.With(doc.Node{Kind: doc.List, Items: append(files, in.files...)}, "storage", "files")

	earlier := root.Each("systemd", "units")
	if len(earlier)+len(in.units) > 0 {
		isOurs := func(unit doc.Node) bool { return unit.Str("name") == addons.NodesUnitName }
		units := slices.DeleteFunc(slices.Clone(earlier), isOurs)
		root = root.With(doc.Node{Kind: doc.List, Items: append(units, in.units...)}, "systemd", "units")
	}
	return &root
}
