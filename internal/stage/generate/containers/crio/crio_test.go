package crio_test

import (
	"testing"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	"github.com/google/go-cmp/cmp"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/crio"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func configWith(settings manifests.RuntimeSettings) *manifests.ContainerRuntimeConfig {
	var config manifests.ContainerRuntimeConfig
	config.Spec.ContainerRuntimeConfig = &settings
	return &config
}

func stores(path string) []manifests.Store { return []manifests.Store{{Path: path}} }

// The limits are those of the ContainerRuntimeConfig's API reference.
func TestValidateNamesTheFieldPastItsLimit(t *testing.T) {
	pids := func(limit int64) *int64 { return &limit }
	for _, c := range []struct {
		settings manifests.RuntimeSettings
		refused  string
	}{
		{manifests.RuntimeSettings{PidsLimit: pids(20)}, ""},
		{manifests.RuntimeSettings{PidsLimit: pids(0)}, ""},
		{manifests.RuntimeSettings{PidsLimit: pids(19)}, "pidsLimit"},
		{manifests.RuntimeSettings{PidsLimit: pids(-1)}, "pidsLimit"},
		{manifests.RuntimeSettings{LogSizeMax: "8193"}, ""},
		{manifests.RuntimeSettings{LogSizeMax: "-1"}, ""},
		{manifests.RuntimeSettings{LogSizeMax: "8Ki"}, "logSizeMax"},
		{manifests.RuntimeSettings{OverlaySize: "10GB"}, "overlaySize"},
		{manifests.RuntimeSettings{OverlaySize: "-1G"}, "overlaySize"},
		{manifests.RuntimeSettings{LogLevel: "warning"}, "logLevel"},
		{manifests.RuntimeSettings{DefaultRuntime: "kata"}, "defaultRuntime"},
		{manifests.RuntimeSettings{AdditionalImageStores: stores("/Var/lib_1/a-b.c")}, ""},
		{manifests.RuntimeSettings{AdditionalImageStores: stores("/a b/c")}, "additionalImageStores[0].path"},
		{manifests.RuntimeSettings{AdditionalLayerStores: stores("/a//b")}, "additionalLayerStores[0].path"},
		{manifests.RuntimeSettings{AdditionalArtifactStores: stores("a/b")}, "additionalArtifactStores[0].path"},
	} {
		var log report.Log
		crio.Validate(configWith(c.settings), release.For("4.22"), &log)
		var got, want []string
		for _, f := range log.Findings() {
			got = append(got, f.Code+" "+f.Field)
		}
		if c.refused != "" {
			want = []string{finding.CodeInvalidValue + " spec.containerRuntimeConfig." + c.refused}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%+v:\n%s", c.settings, diff)
		}
	}
}

func TestStoresWithoutTheirGateAreLeftOutAloud(t *testing.T) {
	var log report.Log
	config := configWith(manifests.RuntimeSettings{AdditionalArtifactStores: stores("/a")})
	files, err := crio.Files(config, nil, release.For("4.22"), nil, &log)
	if err != nil || len(files) > 0 {
		t.Errorf("got %d files and the error %v", len(files), err)
	}
	if found := log.Findings(); len(found) != 1 || found[0].Code != finding.CodeIgnored {
		t.Errorf("got %v", found)
	}
}

// crio.conf.d(5): drop-ins are read in the order of their names, and the last to set a key wins.
func TestRuncDropinIsTheLastToChoose(t *testing.T) {
	dropin := func(name, text string) types.File {
		return ignition.TextFile("/etc/crio/crio.conf.d/"+name, []byte(text))
	}
	chooses := func(name, runtime string) types.File {
		return dropin(name, "[crio.runtime]\ndefault_runtime = '"+runtime+"'\n")
	}
	silent := dropin("99-silent", "[crio.runtime]\npids_limit = 'any type'\n")
	elsewhere := ignition.TextFile("/etc/other", []byte("[not toml"))
	for want, files := range map[string][]types.File{
		"/etc/crio/crio.conf.d/20-b": {silent, chooses("20-b", "runc"), chooses("10-a", "crun"), elsewhere},
		"":                           {chooses("20-b", "crun"), chooses("10-a", "runc")},
	} {
		if got, err := crio.RuncDropin(files); got != want || err != nil {
			t.Errorf("got %q and the error %v, want %q", got, err, want)
		}
	}
	if _, err := crio.RuncDropin([]types.File{dropin("10-a", "[crio")}); err == nil {
		t.Error("a drop-in that is not TOML passes")
	}
}

func TestASizeThatUpstreamMisreadsIsWrittenAsItDoesWithAWarning(t *testing.T) {
	var log report.Log
	config := configWith(manifests.RuntimeSettings{LogSizeMax: "-0.5Ti"})
	crio.Validate(config, release.Default(), &log)
	if found := log.Findings(); len(found) != 1 || found[0].Code != finding.CodeOddContent {
		t.Errorf("got %v", found)
	}
	got, _ := crio.Files(config, nil, release.Default(), nil, &log)
	misread := configWith(manifests.RuntimeSettings{LogSizeMax: "3646508324"})
	want, _ := crio.Files(misread, nil, release.Default(), nil, &log)
	if diff := cmp.Diff(want, got); diff != "" || len(got) != 1 {
		t.Errorf("got %d files\n%s", len(got), diff)
	}
}
