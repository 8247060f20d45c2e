// Package crio turns a ContainerRuntimeConfig into CRI-O's drop-ins and storage.conf.
package crio

import (
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/quantity"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/tomlfile"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	settingsField = "spec.containerRuntimeConfig"
	storesGate    = "AdditionalStorageConfig"
	dropinDir     = "/etc/crio/crio.conf.d/"
)

// dropin is a part of crio.conf(5).
type dropin struct {
	Crio struct {
		Runtime runtimeTable `toml:"runtime"`
	} `toml:"crio"`
}

type runtimeTable struct {
	LogLevel       string   `toml:"log_level,omitempty"`
	PidsLimit      *int64   `toml:"pids_limit"`
	LogSizeMax     *int64   `toml:"log_size_max"`
	DefaultRuntime string   `toml:"default_runtime,omitempty"`
	DefaultUlimits []string `toml:"default_ulimits,omitempty"`
	ArtifactStores []string `toml:"additional_artifact_stores,omitempty"`
}

// Files returns what a valid config writes. originals gives a file as the pool's templates wrote it.
func Files(
	config *manifests.ContainerRuntimeConfig, gates map[string]bool, rules release.Rules,
	originals func(path string) ([]byte, error), log *report.Log,
) ([]types.File, error) {
	settings := effectiveSettings(config, gates, rules, log)
	if !changesStorage(settings) {
		return dropins(settings), nil
	}
	storage, err := storageFile(settings, rules, originals)
	if err != nil {
		return nil, err
	}
	return append([]types.File{storage}, dropins(settings)...), nil
}

// effectiveSettings leaves out the additional stores, unless the release has them and their gate is on.
func effectiveSettings(
	config *manifests.ContainerRuntimeConfig, gates map[string]bool, rules release.Rules, log *report.Log,
) manifests.RuntimeSettings {
	at := config.At(settingsField)
	if config.Spec.ContainerRuntimeConfig == nil {
		const message = "the machine-config-controller crashes on a config without this field"
		log.Add(finding.CodeMissingInput, at, message, "add it, or remove the object")
		return manifests.RuntimeSettings{}
	}
	settings := *config.Spec.ContainerRuntimeConfig
	stores := len(settings.AdditionalLayerStores) + len(settings.AdditionalImageStores) +
		len(settings.AdditionalArtifactStores)
	if stores > 0 && rules.HasAdditionalStores() {
		if gates[storesGate] {
			return settings
		}
		message := "additional stores are left out while the gate " + storesGate + " is off"
		log.Add(finding.CodeIgnored, at, message, "enable the gate")
	}
	settings.AdditionalLayerStores = nil
	settings.AdditionalImageStores = nil
	settings.AdditionalArtifactStores = nil
	return settings
}

// dropins returns one file for each setting.
func dropins(settings manifests.RuntimeSettings) []types.File {
	var files []types.File
	if level := settings.LogLevel; level != "" {
		files = append(files, dropinFile("01-ctrcfg-logLevel", runtimeTable{LogLevel: level}))
	}
	if limit := settings.PidsLimit; limit != nil {
		files = append(files, dropinFile("01-ctrcfg-pidsLimit", runtimeTable{PidsLimit: limit}))
	}
	if size := sizeOf(settings.LogSizeMax).Reported; size != 0 {
		files = append(files, dropinFile("01-ctrcfg-logSizeMax", runtimeTable{LogSizeMax: &size}))
	}
	if runtime := settings.DefaultRuntime; runtime != "" {
		files = append(files, dropinFile(defaultRuntimeDropin, runtimeTable{DefaultRuntime: runtime}))
	}
	if stores := pathsOf(settings.AdditionalArtifactStores, ""); stores != nil {
		files = append(files, dropinFile("01-ctrcfg-additionalArtifactStores", runtimeTable{ArtifactStores: stores}))
	}
	return files
}

func dropinFile(name string, runtime runtimeTable) types.File {
	var content dropin
	content.Crio.Runtime = runtime
	return tomlfile.New(dropinDir+name, content)
}

// sizeOf returns zero for a size that is not set, or that Validate refuses.
func sizeOf(text manifests.Amount) quantity.Quantity {
	size, _ := quantity.Parse(string(text))
	return size
}

func pathsOf(stores []manifests.Store, suffix string) []string {
	var paths []string
	for _, store := range stores {
		paths = append(paths, store.Path+suffix)
	}
	return paths
}
