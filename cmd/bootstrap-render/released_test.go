package main

import (
	"bytes"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// testdata/released is what users stored with the first release, 73f4646: an add-ons file, and the
// output folder of examples/install with it. output-5452124 is that folder as the second release wrote it.
// Never write them again.

var releasedOutputs = []string{"output", "output-5452124"}

func TestAReleasedOutputFolderOpensWhole(t *testing.T) {
	for _, name := range releasedOutputs {
		folder := fixture.Path("testdata", "released", name)
		call("show", folder).want(t, exitDone,
			"pool master: rendered-master-401e466dafd8aec976c3a252bfcff72c",
			"pool worker: rendered-worker-4a9beba99ae30f5f50956f6e890107cd",
			"templates/common/_base/files/crio.yaml")
		call("show", folder, "--pool=worker", "kubelet.service").want(t, exitDone, "Description=Kubernetes node agent")
		call("diff", folder, fixture.Path("testdata", "released", "output")).want(t, exitDone)
	}
}

func TestAReleasedAddonsFileGivesTheSameMachineConfigs(t *testing.T) {
	out := t.TempDir()
	call("render", "--release-manifests", fixture.Path("examples", "install", "release-manifests"),
		"--assets", fixture.Path("examples", "install", "assets"),
		"--addons", fixture.Path("testdata", "released", "addons.yaml"), "--dest-dir", out).want(t, exitDone)
	now := fixture.Load(filepath.Join(out, "manifests"))
	for name, file := range fixture.Load(fixture.Path("testdata", "released", "output", "manifests")) {
		if now[name] == nil || !bytes.Equal(lessCorrections(now[name].Data), lessCorrections(file.Data)) {
			t.Errorf("manifests/%s has changed", name)
		}
	}
}

// lessCorrections leaves out what was corrected since: pre-pull's script, and its order after CRI-O.
func lessCorrections(manifest []byte) []byte {
	manifest = bytes.Replace(manifest, []byte("crio-wipe.service crio.service"), []byte("crio-wipe.service"), 1)
	return regexp.MustCompile(`source: .*(\s+mode: 493\s)`).ReplaceAll(manifest, []byte("$1"))
}

func TestARenderOverAReleasedFolderRemovesItsStaleFiles(t *testing.T) {
	rendered := func(dir string) []string {
		call(installArgs(t, "render", fixture.Assets("plain"), "--dest-dir", dir)...).want(t, exitDone)
		return slices.Sorted(maps.Keys(fixture.Load(dir)))
	}
	want := rendered(t.TempDir())
	for _, name := range releasedOutputs {
		got := rendered(fixture.Save(fixture.Load(fixture.Path("testdata", "released", name)), t.TempDir()))
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
