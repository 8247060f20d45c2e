package fragments_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func read(t *testing.T, documents ...string) []manifests.MachineConfig {
	t.Helper()
	var c manifests.Collection
	c.AddStream("in.yaml", strings.NewReader(strings.Join(documents, "---\n")))
	objects, err := c.Objects()
	if err != nil {
		t.Fatal(err)
	}
	return objects.MachineConfigs
}

func ofNoPool(mc manifests.MachineConfig) bool { return mc.Labels[manifests.RoleLabel] != "worker" }

func parse(configs []manifests.MachineConfig) ([]*merge.Fragment, *report.Log) {
	var log report.Log
	return fragments.Parse(configs, fragments.Options{Rules: release.Default(), Unselected: ofNoPool}, &log), &log
}

func TestEachItemHasItsLine(t *testing.T) {
	const spec = `config:
    ignition: {version: 3.2.0}
    storage:
      files:
      - {path: /etc/a}
      - {path: /etc/b}
    systemd:
      units:
      - name: c.service
        dropins:
        - {name: d.conf}`
	parsed, _ := parse(read(t, fixture.MachineConfig("50-a", "worker", spec)))
	for item, want := range map[merge.Item]int{
		{Kind: merge.File, Name: "/etc/b"}:               13,
		{Kind: merge.Unit, Name: "c.service"}:            16,
		{Kind: merge.Dropin, Name: "c.service.d/d.conf"}: 18,
	} {
		if got := parsed[0].SourcesOf(item); !slices.Equal(got, []merge.Source{{File: "in.yaml", Line: want}}) {
			t.Errorf("%s is at %v, want line %d", item.Name, got, want)
		}
	}
}

func TestAFaultStopsARenderOnlyIfAPoolSelectsIt(t *testing.T) {
	for role, want := range map[string]bool{"worker": true, "other": false} {
		_, log := parse(read(t, fixture.MachineConfig("50-a", role, fixture.OneFile("relative", "data:,"))))
		found := log.Findings()
		if len(found) != 1 || found[0].Code != finding.CodeInvalidIgnition || log.Refused() != want {
			t.Errorf("role %s: %v", role, found)
		}
	}
}

func TestANameIsTakenWhetherOrNotAPoolSelectsIt(t *testing.T) {
	_, log := parse(read(t, fixture.MachineConfig("50-a", "worker", "{}"),
		fixture.MachineConfig("50-a", "other", "{}")))
	if found := log.Findings(); len(found) != 1 || found[0].Code != finding.CodeNameConflict {
		t.Errorf("got %v", found)
	}
}
