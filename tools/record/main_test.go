//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/releases"
)

const commit = "afed09939d80d86cafd38e9f733cc49ed16af092"

// programsGiving returns two programs that give one pool one name for any install, and refuse one with a KubeletConfig.
func programsGiving(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	for program, script := range map[string]string{
		"machine-config-operator": "mkdir -p first-step/bootstrap/manifests",
		"machine-config-controller": `if grep -rq KubeletConfig manifests; then echo no kubelets >&2; exit 1; fi
mkdir -p second-step/machine-pools second-step/machine-configs
echo 'spec: {configuration: {name: ` + name + `}}' > second-step/machine-pools/worker.yaml
echo 'kind: MachineConfig' > second-step/machine-configs/` + name + ".yaml",
	} {
		if err := os.WriteFile(filepath.Join(dir, program), []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestThePointHasTheProgramsNamesAndNotOurs(t *testing.T) {
	var out strings.Builder
	points := t.TempDir()
	const cases = "^(plain|kubelet-basic|refuse-kubelet-cluster-dns)$"
	err := run([]string{"-points", points, "-cases", cases, programsGiving(t, "rendered-worker-0"), commit}, &out)
	if err == nil || !strings.Contains(err.Error(), "we differ in 2 of the 3 cases") {
		t.Errorf("got %v", err)
	}
	for _, want := range []string{"plain DIFFERS", "kubelet-basic DIFFERS", "no kubelets"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is not in:\n%s", want, out.String())
		}
	}
	written := fixture.Load(filepath.Join(points, "4.20-afed09939"))
	const want = "case\tnames\nkubelet-basic\trefused\nplain\trendered-worker-0\nrefuse-kubelet-cluster-dns\trefused\n"
	if got := string(written["expected.tsv"].Data); got != want {
		t.Errorf("got:\n%s", got)
	}
	if build := fixture.Parse(written["build.yaml"].Data)[0]; build.Str("commit") != commit {
		t.Errorf("got %v", build)
	}
}

func TestProgramsThatRenderNothingGiveNoPoint(t *testing.T) {
	points := t.TempDir()
	err := run([]string{"-points", points, t.TempDir(), commit}, new(strings.Builder))
	if err == nil || len(fixture.Load(points)) > 0 {
		t.Errorf("got %v, and the files %v", err, fixture.Load(points))
	}
}

func TestCasesThatAreAllLeftOutGiveNoPoint(t *testing.T) {
	r, err := newRecorder(programsGiving(t, "rendered-worker-0"), releases.Point{Release: "4.20", Commit: commit})
	if err != nil {
		t.Fatal(err)
	}
	points := t.TempDir()
	r.point.OSImages = true
	err = r.record(t.Context(), []string{"proxy"}, points, new(strings.Builder))
	if err == nil || !strings.Contains(err.Error(), "every case was left out") || len(fixture.Load(points)) > 0 {
		t.Errorf("got %v, and the files %v", err, fixture.Load(points))
	}
}

// Upstream sends even a request for loopback through the proxy, and its failure there is no refusal of the install.
func TestAProxyIsLeftOutWhereOSImagesAreServed(t *testing.T) {
	r, err := newRecorder(programsGiving(t, "rendered-worker-0"), releases.Point{Release: "4.20", Commit: commit})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name              string
		isServed, leftOut bool
	}{{"proxy", true, true}, {"proxy", false, false}, {"plain", true, false}} {
		r.point.OSImages = c.isServed
		if got, err := r.try(t.Context(), c.name); err != nil || (got.leftOut != "") != c.leftOut {
			t.Errorf("%+v: got %+v, %v", c, got, err)
		}
	}
}
