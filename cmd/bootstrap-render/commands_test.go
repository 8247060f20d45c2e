package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestBadInputWritesNothing(t *testing.T) {
	out, good := filepath.Join(t.TempDir(), "out"), fixture.Assets("plain")
	bad := fixture.With(good, "openshift/a.yaml", fixture.MachineConfig("50-a", "worker", "fips: maybe"))
	call(installArgs(t, "render", bad, "--dest-dir", out)...).want(t, exitBadInput, "openshift/a.yaml:8:", "spec.fips")
	if _, err := os.Stat(out); err == nil {
		t.Error("a refused run made the folder")
	}
	call(installArgs(t, "render", good, "--dest-dir", out)...).want(t, exitDone)
	before := fixture.Load(out)
	odd := fixture.With(good, "openshift/a.yaml",
		fixture.MachineConfig("50-a", "worker", "extensions: [usbguard]\n  fipps: true"))
	call(installArgs(t, "render", bad, "--dest-dir", out)...).want(t, exitBadInput)
	call(installArgs(t, "render", odd, "--dest-dir", out, "--strict")...).want(t, exitDiffers, "fipps")
	if !reflect.DeepEqual(fixture.Load(out), before) {
		t.Error("a refused run changed the folder")
	}
	call(installArgs(t, "render", odd, "--dest-dir", out)...).want(t, exitDone, "fipps")
	if names := fixture.RenderedNames(filepath.Join(out, "mcs")); len(names) != 2 {
		t.Errorf("a second run left %v", names)
	}
}

// TestStatusesAndJSON pins what scripts rely on: the exit status, and the report's keys.
func TestStatusesAndJSON(t *testing.T) {
	assets, a, b := fixture.Assets("plain"), t.TempDir(), t.TempDir()
	cluster := fixture.Install(assets, "4.20")
	call(installArgs(t, "render", assets, "--dest-dir", a)...).want(t, exitDone)
	cluster.AddResults(fixture.Load(a))
	same := cluster.Dump()
	cluster.Add(fixture.Parse([]byte(fixture.Text("examples", "50-worker-chrony.yaml")))...)
	drifted, mistakes := cluster.Dump(), fixture.Path("testdata", "mistakes", "inputs")
	for _, c := range []struct {
		stdin  string
		args   []string
		status int
		keys   string
	}{
		{"", []string{"version"}, 0, "version releases"},
		{"", installArgs(t, "render", assets, "--dest-dir", a), 0, "version pools name rendered findings"},
		{"", installArgs(t, "render", nil, "--dest-dir", a), 2,
			"findings code severity file line field message remedy"},
		{same, []string{"sync", "--cluster", "-"}, 0, "pools rendered cluster"},
		{drifted, []string{"sync", "--cluster", "-", "--dest-dir", b}, 1, "pools rendered cluster"},
		{same, installArgs(t, "verify", assets, "--cluster", "-"), 0,
			"match pools install sync cluster causes findings"},
		{drifted, installArgs(t, "verify", assets, "--cluster", "-"), 1, "object change changes"},
		{same, []string{"diff", a, "-"}, 0, "pools"},
		{"", []string{"diff", a, b}, 1, "from to changes kind name action patch"},
		{"", []string{"plan", a, a}, 0, "pools"},
		{"", []string{"plan", a, b}, 1, "steps action reason cost causes errors atATime"},
		{"", []string{"show", b}, 0, "pools rendered items kind writers machineConfig file"},
		{"", []string{"show", b, "/etc/chrony.conf"}, 0, "content"},
		{"", []string{"check", fixture.Path("examples", "50-worker-chrony.yaml"), "--strict"}, 0, "findings"},
		{"", []string{"check", mistakes}, 1, "findings code"},
		{fixture.MachineConfig("a", "nobody", "fips: true"), []string{"check", "-"}, 0, "remedy"},
		{fixture.MachineConfig("a", "nobody", "fips: true"), []string{"check", "-", "--strict"}, 1, "remedy"},
	} {
		callWith(c.stdin, c.args...).want(t, c.status)
		got := callWith(c.stdin, append(c.args, "-o", "json")...).want(t, c.status).stdout
		if !json.Valid([]byte(got)) || strings.Contains(got, ": null") {
			t.Errorf("%v printed %s", c.args, got)
		}
		for key := range strings.FieldsSeq(c.keys) {
			if !strings.Contains(got, `"`+key+`": `) {
				t.Errorf("%v has no key %s", c.args, key)
			}
		}
	}
}

func TestSARIF(t *testing.T) {
	t.Chdir(fixture.Save(fixture.With(nil, "my configs/a.yaml",
		fixture.MachineConfig("a", "worker", "extensions: [none]")), t.TempDir()))
	log := fixture.Parse([]byte(call("check", "my configs", "-o", "sarif").want(t, exitDiffers).stdout))[0]
	first := func(o fixture.Object, key string) fixture.Object { return o.List(key)[0].(map[string]any) }
	result := first(first(log, "runs"), "results")
	place := first(result, "locations")
	got := fmt.Sprintln(log.Str("version"), result.Str("ruleId"), result.Str("level"),
		place.Str("physicalLocation", "artifactLocation", "uri"), place.Get("physicalLocation", "region", "startLine"))
	if got != "2.1.0 unknown-extension error my%20configs/a.yaml 8\n" {
		t.Errorf("got %s", got)
	}
}
