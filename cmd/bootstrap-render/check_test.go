package main

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestACleanCheckSaysHowMuchItRead(t *testing.T) {
	input := fixture.MachineConfig("50-a", "worker", "fips: true") + "---\n" + fixture.New("v1", "Pod", "a").YAML()
	got := callWith(input, "check", "--strict", "-").want(t, exitDone)
	const summary = "no mistakes found: 1 object checked in 1 file, and 1 other object ignored\n"
	if got.stdout != "" || got.stderr != summary {
		t.Errorf("got %+v", got)
	}
}

func TestCheckWarnsWhenItReadsNothing(t *testing.T) {
	call("check", "-").want(t, exitDone, "warning: nothing was checked")
	call("check", "--strict", t.TempDir()).want(t, exitDiffers, "[nothing-read]")
}

func TestCheckRefusesAVersionThatIsNone(t *testing.T) {
	call("check", "--payload-version", "banana", "-").want(t, exitBadInput, `"banana" is not a version`)
}

func TestCheckPassesOverWhatIsExcluded(t *testing.T) {
	dir := fixture.Save(fixture.With(nil,
		"a.yaml", fixture.MachineConfig("50-a", "worker", "fips: true"),
		"old/b.yaml", fixture.MachineConfig("50-b", "worker", fixture.OneFile("/usr/b", "data:,"))), t.TempDir())
	call("check", dir).want(t, exitDiffers, "/usr/b")
	call("check", dir, "--exclude", "old").want(t, exitDone, "1 object checked")
}

func TestSARIFHasAURIForStandardInput(t *testing.T) {
	input := fixture.MachineConfig("50-a", "worker", fixture.OneFile("/usr/a", "data:,"))
	callWith(input, "check", "-", "-o", "sarif").want(t, exitDiffers, `"uri": "stdin"`)
}

func TestARenderOnlyWarnsOfWhatBreaksANode(t *testing.T) {
	c := fixture.ReaderCase{
		Files:   map[string]string{"/usr/a": "", "/etc/kubernetes/kubelet.conf": "maxPods: 9"},
		Kubelet: fixture.Object{"imageGCHighThresholdPercent": 75},
	}
	assets := fixture.With(fixture.Assets("plain"), "openshift/mistakes.yaml", c.Manifests())
	got := call(installArgs(t, "render", assets, "--dest-dir", t.TempDir())...).
		want(t, exitDone, "[read-only-path]", "[kubelet-setting]", "99-worker-generated-kubelet writes")
	if strings.Contains(got.stderr, "error:") {
		t.Error(got.stderr)
	}
}
