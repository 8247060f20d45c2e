package main

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestWhatASourceLosesIsNamed(t *testing.T) {
	kept := fixture.MachineConfig("50-kept", "worker", "kernelArguments: [kept]")
	lost := fixture.MachineConfig("50-lost", "worker", "kernelArguments: [lost]")
	whole := fixture.Save(fixture.With(nil, "kept.yaml", kept), t.TempDir())
	if said := call("diff", whole, whole).want(t, exitDone); said.stdout+said.stderr != "no difference\n" {
		t.Errorf("got %+v", said)
	}
	for code, files := range map[string]fixture.Files{
		"[skipped-file]": fixture.With(nil, "kept.yaml", kept, "lost.yaml.txt", lost),
		"[unknown-kind]": fixture.With(nil, "kept.yaml", kept,
			"lost.yaml", strings.Replace(lost, "kind: MachineConfig", "kind: Machineconfig", 1)),
		"[api-version]": fixture.With(nil, "kept.yaml", kept,
			"lost.yaml", strings.Replace(lost, "openshift.io/v1", "openshift.io/v2", 1)),
		"[out-of-sight]": fixture.With(nil, "kept.yaml", kept, "lost.yaml",
			"{apiVersion: machineconfiguration.openshift.io/v1, kind: KubeletConfig, metadata: {name: a}}"),
		"[missing-separator]": fixture.With(nil, "lost.yaml",
			strings.ReplaceAll(lost+"\n"+kept, "---\n", "")),
	} {
		source := fixture.Save(files, t.TempDir())
		call("diff", whole, source).want(t, exitDone, "no difference in what was read", "lost.yaml", code)
		call("show", source).want(t, exitDone, "lost.yaml", code)
		call("plan", whole, source).want(t, exitDone, "lost.yaml", code)
	}
	alone := savedAs(t, "lost.yaml", strings.Replace(lost, "kind: MachineConfig", "kind: Machineconfig", 1))
	call("show", alone).want(t, exitBadInput, `did you mean "MachineConfig"`)
}
