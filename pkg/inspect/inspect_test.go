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
	for form, c := range map[string]struct {
		at manifests.Location
		// writer is where the last writer of the kubelet's unit is known from, if it is known.
		writer string
	}{
		"output folder": {manifests.Location{FS: out, Name: "."}, "kubelet.service.yaml"},
		"server folder": {manifests.Location{FS: out, Name: "mcs"}, ""},
		"fragments":     {manifests.Location{FS: out, Name: "fragments"}, "00-worker"},
		"MachineConfig": {manifests.Location{FS: out, Name: "mcs/machine-configs/" + worker.Name + ".yaml"}, ""},
		"dump":          {manifests.Location{FS: fixture.With(nil, "dump", cluster.Dump()), Name: "dump"}, "00-worker"},
		"must-gather":   {manifests.Location{FS: cluster.MustGather(), Name: "."}, "00-worker"},
		"Ignition":      {manifests.Location{FS: fixture.With(nil, "worker.ign", string(worker.Spec.Config)), Name: "worker.ign"}, ""},
	} {
		opened, err := inspect.Open(c.at)
		if err != nil {
			t.Fatalf("%s: %v", form, err)
		}
		pool := cmp.Or(opened.Pool("worker"), &opened.Pools[0])
		items, err := inspect.Content(pool, "kubelet.service", inspect.Options{})
		if err != nil || !strings.Contains(string(items[0].Data), "ExecStart=") || !strings.Contains(fmt.Sprint(items[0].Writers), c.writer) {
			t.Errorf("%s: %v, %+v", form, err, items)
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
	if _, err := inspect.Open(manifests.Location{FS: fixture.With(out, ".bootstrap-render/origins.json", `{"format": 99}`), Name: "."}); err == nil {
		t.Error("a later format was read")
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
