package inspect_test

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/inspect"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestOpensEveryFormOfARender(t *testing.T) {
	in, _ := manifests.Read(manifests.Dir(fixture.PayloadDir("4.20")), fixture.Assets("plain"))
	result, err := render.Render(in, render.Options{})
	if err != nil {
		t.Fatal(err)
	}
	written, err := result.Files()
	if err != nil {
		t.Fatal(err)
	}
	out := fixture.Files{}
	for _, f := range written {
		out = fixture.With(out, f.Path, string(f.Data))
	}
	cluster, worker := fixture.Install(fixture.Assets("plain"), "4.20"), result.Pool("worker").Config
	cluster.AddResults(out)
	alone := func(text string) manifests.Location {
		return manifests.Location{FS: fixture.With(nil, "file", text), Name: "file"}
	}
	for form, c := range map[string]struct {
		at manifests.Location
		// writer is where the last writer of the kubelet's unit is known from, if it is known.
		writer string
	}{
		"output folder": {manifests.Location{FS: out, Name: "."}, "kubelet.service.yaml"},
		"server folder": {manifests.Location{FS: out, Name: "mcs"}, ""},
		"fragments":     {manifests.Location{FS: out, Name: "fragments"}, "00-worker"},
		"MachineConfig": {manifests.Location{FS: out, Name: "mcs/machine-configs/" + worker.Name + ".yaml"}, ""},
		"dump":          {alone(cluster.Dump()), "00-worker"},
		"must-gather":   {manifests.Location{FS: cluster.MustGather(), Name: "."}, "00-worker"},
		"Ignition":      {alone(string(worker.Spec.Config)), ""},
	} {
		opened, err := inspect.Open(c.at)
		if err != nil {
			t.Fatalf("%s: %v", form, err)
		}
		pool := cmp.Or(opened.Pool("worker"), &opened.Pools[0])
		items, err := inspect.Content(pool, "kubelet.service", inspect.Options{})
		if err != nil {
			t.Fatalf("%s: %v", form, err)
		}
		unit, writers := string(items[0].Data), fmt.Sprint(items[0].Writers)
		if !strings.Contains(unit, "ExecStart=") || !strings.Contains(writers, c.writer) {
			t.Errorf("%s: %s wrote %s", form, writers, unit)
		}
		for _, show := range []bool{false, true} {
			items, err := inspect.Content(pool, "/var/lib/kubelet/config.json", inspect.Options{ShowSecrets: show})
			if err != nil || items[0].Hidden == show || strings.Contains(string(items[0].Data), "auths") != show {
				t.Errorf("%s: with ShowSecrets %t: %v, %+v", form, show, err, items)
			}
		}
		if _, err := inspect.Content(pool, "/etc/none", inspect.Options{}); !errors.Is(err, inspect.ErrNotFound) {
			t.Errorf("%s: %v", form, err)
		}
	}
	later := fixture.With(out, ".bootstrap-render/origins.json", `{"format": 99}`)
	if _, err := inspect.Open(manifests.Location{FS: later, Name: "."}); err == nil {
		t.Error("a later format was read")
	}
}

func TestReadsTheSpecsOfTheReleaseThatIsNamed(t *testing.T) {
	for _, c := range []struct {
		release, spec string
		reads         bool
	}{{"", "3.5.0", true}, {"4.20.1", "3.5.0", true}, {"4.18.1", "3.4.0", true}, {"4.18.1", "3.5.0", false}} {
		config := fixture.New("machineconfiguration.openshift.io/v1", "MachineConfig", "rendered-worker-a").
			Set(c.release, "metadata", "annotations", "machineconfiguration.openshift.io/release-image-version").
			Set(c.spec, "spec", "config", "ignition", "version")
		if _, err := inspect.Read("dump", strings.NewReader(config.YAML())); (err == nil) != c.reads {
			t.Errorf("spec %s in release %q: %v", c.spec, c.release, err)
		}
	}
}

func TestARenderedConfigIsShownAsItIsAndNotAsItsPiecesAreNow(t *testing.T) {
	dump := fixture.MachineConfig("rendered-worker-a", "''", "kernelArguments: [old]") + "---\n" +
		fixture.MachineConfig("50-new", "worker", "kernelArguments: [new]") + "---\n" +
		fixture.MachineConfig("50-broken", "worker", fixture.OneFile("relative", "data:,"))
	result, err := inspect.Read("dump", strings.NewReader(dump))
	if err != nil {
		t.Fatal(err)
	}
	origins := inspect.Origins(result.Pool("worker"), inspect.Options{})
	if len(origins) != 1 || origins[0].Name != "old" || origins[0].Writers[0].MachineConfig != "rendered-worker-a" {
		t.Errorf("got %+v", origins)
	}
	if !strings.Contains(result.Findings.Error(), "warning: MachineConfig 50-broken") {
		t.Errorf("got %v", result.Findings)
	}
}

func ExampleContent() {
	opened, err := inspect.Open(manifests.Locate("../../examples/50-worker-chrony.yaml"))
	if err != nil {
		log.Fatal(err)
	}
	items, err := inspect.Content(opened.Pool("worker"), "/etc/chrony.conf", inspect.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %s", items[0].Writers[0].MachineConfig, items[0].Data)
	// Output: 50-worker-chrony: server ntp.example.com iburst
}
