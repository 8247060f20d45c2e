// Package containers generates the container runtime's files: CRI-O drop-ins,
// storage.conf, registries.conf and the signature policies.
package containers

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/format/quantity"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Originals returns a file as the templates gave it, or an error if they gave none.
type Originals func(path string) ([]byte, error)

const runtimeField = "spec.containerRuntimeConfig"

func storeLists(s *manifests.RuntimeSettings) map[string][]manifests.Store {
	return map[string][]manifests.Store{
		"additionalLayerStores": s.AdditionalLayerStores, "additionalImageStores": s.AdditionalImageStores,
		"additionalArtifactStores": s.AdditionalArtifactStores,
	}
}

// HasStores reports whether the settings name additional stores, which need a feature gate.
func HasStores(s *manifests.RuntimeSettings) bool {
	return s != nil && len(s.AdditionalLayerStores)+len(s.AdditionalImageStores)+len(s.AdditionalArtifactStores) > 0
}

// ValidateRuntime reports what upstream refuses or drops in a ContainerRuntimeConfig.
func ValidateRuntime(rc *manifests.ContainerRuntimeConfig, rules release.Rules, log *report.Log) {
	s := rc.Spec.ContainerRuntimeConfig
	if s == nil || len(doc.Encode(s).Items) == 0 {
		log.Add(finding.CodeEmptyConfig, rc.At(runtimeField), "there is nothing to set", "add settings under "+runtimeField+", or remove the object")
		return
	}
	refuse := func(when bool, field, message, remedy string) {
		if when {
			log.Add(finding.CodeInvalidValue, rc.At(doc.Join(runtimeField, field)), message, remedy)
		}
	}
	oneOf := func(field, value string, valid ...string) {
		refuse(value != "" && !slices.Contains(valid, value), field, fmt.Sprintf("%q is not valid", value), suggest.Remedy(value, valid))
	}
	size := func(field string, text manifests.Amount) int64 {
		q, err := quantity.Parse(string(text))
		refuse(text != "" && err != nil, field, fmt.Sprint(err), "correct the value")
		return q.Value
	}
	oneOf("logLevel", s.LogLevel, "fatal", "panic", "error", "warn", "info", "debug", "trace")
	oneOf("defaultRuntime", s.DefaultRuntime, "crun", "runc")
	pids, logSize := ignition.Value(s.PidsLimit), size("logSizeMax", s.LogSizeMax)
	refuse(pids != 0 && pids < 20, "pidsLimit", "it is under 20", "use 20 or more, or 0 for the default")
	refuse(logSize > 0 && logSize <= 8192, "logSizeMax", "it is 8Ki or less", "use more, or -1 for no limit")
	refuse(size("overlaySize", s.OverlaySize) < 0, "overlaySize", "it is negative", "use a size such as 10Gi")
	for field, stores := range storeLists(s) {
		if len(stores) > 0 && !rules.HasAdditionalStores() {
			log.Add(finding.CodeUnknownField, rc.At(doc.Join(runtimeField, field)), "release "+rules.Name()+" has no such field, so "+report.Dropped, "it needs release 4.22")
			continue
		}
		for i, store := range stores {
			refuse(!isStorePath(store.Path), doc.Index(field, i)+".path", "this is not a plain absolute path", "use only letters, digits and / . _ -")
		}
	}
}

func isStorePath(path string) bool {
	odd := func(r rune) bool {
		return r > 'z' || (r|0x20 < 'a' || r|0x20 > 'z') && !strings.ContainsRune("0123456789/._-", r)
	}
	return len(path) > 1 && path[0] == '/' && !strings.Contains(path, "//") && !strings.ContainsFunc(path, odd)
}

// RuntimeFiles returns what valid settings write. Additional stores count only if withStores is set.
func RuntimeFiles(settings *manifests.RuntimeSettings, withStores bool, originals Originals) ([]types.File, error) {
	s := ignition.Value(settings)
	if !withStores {
		s.AdditionalLayerStores, s.AdditionalImageStores, s.AdditionalArtifactStores = nil, nil, nil
	}
	overlay, _ := quantity.Parse(string(s.OverlaySize)) // zero if it is not set
	logSize, _ := quantity.Parse(string(s.LogSizeMax))
	var files []types.File
	if overlay.Value != 0 || len(s.AdditionalLayerStores)+len(s.AdditionalImageStores) > 0 {
		file, err := storageFile(&s, overlay, originals)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	add := func(when bool, name string, runtime crioRuntime) {
		if when {
			files = append(files, crioFile(name, runtime))
		}
	}
	add(s.LogLevel != "", "logLevel", crioRuntime{LogLevel: s.LogLevel})
	add(s.PidsLimit != nil, "pidsLimit", crioRuntime{PidsLimit: s.PidsLimit})
	add(logSize.Value != 0, "logSizeMax", crioRuntime{LogSizeMax: &logSize.Value})
	add(s.DefaultRuntime != "", "defaultRuntime", crioRuntime{DefaultRuntime: s.DefaultRuntime})
	add(len(s.AdditionalArtifactStores) > 0, "additionalArtifactStores", crioRuntime{ArtifactStores: paths(s.AdditionalArtifactStores, "")})
	return files, nil
}

// UlimitsFile returns the drop-in that keeps CRI-O's old limit on open files.
func UlimitsFile() types.File {
	return crioFile("defaultUlimits", crioRuntime{DefaultUlimits: []string{"nofile=1048576"}})
}

type crioRuntime struct {
	LogLevel       string   `toml:"log_level,omitempty"`
	PidsLimit      *int64   `toml:"pids_limit"`
	LogSizeMax     *int64   `toml:"log_size_max"`
	DefaultRuntime string   `toml:"default_runtime,omitempty"`
	DefaultUlimits []string `toml:"default_ulimits,omitempty"`
	ArtifactStores []string `toml:"additional_artifact_stores,omitempty"`
}

func crioFile(name string, runtime crioRuntime) types.File {
	return tomlFile("/etc/crio/crio.conf.d/01-ctrcfg-"+name, map[string]map[string]crioRuntime{"crio": {"runtime": runtime}})
}

func tomlFile(path string, value any) types.File {
	var text bytes.Buffer
	_ = toml.NewEncoder(&text).Encode(value) // our own structs always encode
	return ignition.TextFile(path, text.Bytes())
}

func readTOML(path string, originals Originals, value any) error {
	text, err := originals(path)
	if err == nil && toml.Unmarshal(text, value) != nil {
		return errors.New("the templates' " + path + " is not valid TOML of that file's form")
	}
	return err
}

func paths(stores []manifests.Store, suffix string) []string {
	var list []string
	for _, store := range stores {
		list = append(list, store.Path+suffix)
	}
	return list
}
