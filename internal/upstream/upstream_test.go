package upstream

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func installOf(t *testing.T, assets fixture.Files) *Install {
	t.Helper()
	in, err := manifests.Read(fixture.Load(fixture.PayloadDir("4.20")), assets)
	if err != nil {
		t.Fatal(err)
	}
	install, err := NewInstall(assets, in, nil)
	if err != nil {
		t.Fatal(err)
	}
	return install
}

// Upstream's real programs give their cluster's names for the cases that have no words here, and for no others.
func TestWhatTheBootstrapMisreadsIsFound(t *testing.T) {
	for name, want := range map[string]string{
		"plain": "", "proxy-and-trust": "", "kubelet-tuned": "", "mc-octal-json-multidoc": "",
		"kubelet-indented-json": "protectKernelDefaults",
		"trust-binary-data":     "certificates",
		"trust-other-configmap": "certificates",
	} {
		_, misread := installOf(t, fixture.Assets(name)).AsTheClusterReads()
		var got string
		for _, m := range misread {
			got += m.What
		}
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestManifestsKeepTheirBytesAndButaneIsTranslated(t *testing.T) {
	plain := "# a comment\n" + fixture.MachineConfig("50-plain", "worker", "fips: false")
	const butane = "variant: openshift\nversion: 4.20.0\nopenshift: {kernel_arguments: [nosmt]}\n" +
		"metadata: {name: 50-butane, labels: {machineconfiguration.openshift.io/role: worker}}\n"
	files := installOf(t, fixture.With(fixture.Assets("plain"),
		"manifests/a.yaml", fixture.MachineConfig("50-lost", "worker", "fips: false"),
		"openshift/a.yaml", plain, "openshift/b.bu", butane)).manifestFiles()
	if got := string(files["a.yaml"].Data); got != plain {
		t.Errorf("a.yaml holds %s", got)
	}
	translated := fixture.Parse(files["b.bu"].Data)[0]
	if translated.Str("kind") != "MachineConfig" || translated.List("spec", "kernelArguments")[0] != "nosmt" {
		t.Errorf("b.bu holds %v", translated)
	}
}

func TestAProgramThatHangsIsStopped(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the program is a shell script")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, Operator), []byte("#!/bin/sh\nsleep 600\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	_, err := Programs{Dir: dir, Timeout: 50 * time.Millisecond}.Run(t.Context(), installOf(t, fixture.Assets("plain")))
	if err == nil || !strings.Contains(err.Error(), "was stopped after 50ms") {
		t.Errorf("got %v", err)
	}
}
