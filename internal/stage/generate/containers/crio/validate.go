package crio

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/quantity"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	minPidsLimit = 20
	// A log's size must be over this.
	minLogSize = 8192
)

// Validate reports what upstream refuses or drops in a ContainerRuntimeConfig.
func Validate(config *manifests.ContainerRuntimeConfig, rules release.Rules, log *report.Log) {
	settings := config.Spec.ContainerRuntimeConfig
	if settings == nil || len(doc.Encode(settings).Items) == 0 {
		const remedy = "add settings under " + settingsField + ", or remove the object"
		log.Add(finding.CodeEmptyConfig, config.At(settingsField), "there is nothing to set", remedy)
		return
	}
	v := validator{config: config, rules: rules, log: log}
	v.oneOf("logLevel", settings.LogLevel, "fatal", "panic", "error", "warn", "info", "debug", "trace")
	v.oneOf("defaultRuntime", settings.DefaultRuntime, crun, runc)
	if limit := optional.Value(settings.PidsLimit); limit != 0 && limit < minPidsLimit {
		v.refuse("pidsLimit", "it is under 20", "use 20 or more, or 0 for the default")
	}
	if size := v.size("logSizeMax", settings.LogSizeMax); size > 0 && size <= minLogSize {
		v.refuse("logSizeMax", "it is 8Ki or less", "use more, or -1 for no limit")
	}
	if v.size("overlaySize", settings.OverlaySize) < 0 {
		v.refuse("overlaySize", "it is negative", "use a size such as 10Gi")
	}
	v.stores("additionalLayerStores", settings.AdditionalLayerStores)
	v.stores("additionalImageStores", settings.AdditionalImageStores)
	v.stores("additionalArtifactStores", settings.AdditionalArtifactStores)
}

type validator struct {
	config *manifests.ContainerRuntimeConfig
	rules  release.Rules
	log    *report.Log
}

func (v validator) at(field string) finding.Place { return v.config.At(doc.Join(settingsField, field)) }

func (v validator) refuse(field, message, remedy string) {
	v.log.Add(finding.CodeInvalidValue, v.at(field), message, remedy)
}

func (v validator) oneOf(field, value string, valid ...string) {
	if value != "" && !slices.Contains(valid, value) {
		v.refuse(field, fmt.Sprintf("%q is not valid", value), suggest.Remedy(value, valid))
	}
}

func (v validator) size(field string, text manifests.Amount) int64 {
	size, err := quantity.Parse(string(text))
	if text != "" && err != nil {
		v.refuse(field, err.Error(), "correct the value")
	}
	if size.Reported != size.Value {
		message := fmt.Sprintf("the controller misreads the negative size %s as %d", size.Text, size.Reported)
		v.log.Add(finding.CodeOddContent, v.at(field), message, "use a size such as 10Gi, or for logSizeMax -1")
	}
	return size.Reported
}

func (v validator) stores(field string, stores []manifests.Store) {
	if len(stores) > 0 && !v.rules.HasAdditionalStores() {
		message := "release " + v.rules.Name() + " has no such field, so " + report.Dropped
		v.log.Add(finding.CodeUnknownField, v.at(field), message, "it needs release 4.22")
		return
	}
	for i, store := range stores {
		if !isStorePath(store.Path) {
			const remedy = "use only letters, digits and / . _ -"
			v.refuse(doc.Index(field, i)+".path", "this is not a plain absolute path", remedy)
		}
	}
}

func isStorePath(path string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-"
	isPlain := strings.Trim(path, allowed) == "" && !strings.Contains(path, "//")
	return isPlain && len(path) > 1 && path[0] == '/'
}
