package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func leftoversIn(t *testing.T, dump string) (leftovers finding.List) {
	t.Helper()
	var report findingsReport
	if err := json.Unmarshal([]byte(syncOf(dump, "-o", "json").stdout), &report); err != nil {
		t.Fatal(err)
	}
	for _, f := range report.Findings {
		if f.Code == finding.CodeLeftover {
			leftovers = append(leftovers, f)
		}
	}
	return leftovers
}

func TestEachLeftoversRemedySaysWhatItCosts(t *testing.T) {
	for history, step := range map[string]int{
		"upgrade-4.20-to-4.21": 1, "upgrade-4.17-to-4.18": 1, "kubelet-then-cluster-settings": 2,
		"kubelet-moves-or-fails": 2, "defaults-deleted": 1, "pool-comes-later": 1,
	} {
		leftovers := leftoversIn(t, fixture.Dumps(history)[step])
		if len(leftovers) == 0 {
			t.Errorf("%s has no leftover", history)
		}
		for _, f := range leftovers {
			isRuncPin := strings.HasSuffix(f.Object, "container-runtime")
			if !strings.Contains(f.Remedy, "drains and reboots") || isRuncPin != strings.Contains(f.Remedy, "crun") {
				t.Errorf("%s: %s", history, f)
			}
		}
	}
}

func TestALeftoversCommandIsForVerbose(t *testing.T) {
	dump := fixture.Dumps("upgrade-4.17-to-4.18")[1]
	if got := syncOf(dump).want(t, exitDone, "[leftover]", "--verbose shows"); strings.Contains(got.stderr, "oc ") {
		t.Errorf("got:\n%s", got.stderr)
	}
	syncOf(dump, "--verbose").want(t, exitDone, "oc delete machineconfig", "crun", "reboots")
}

// The commands are run by a real bash, with an oc that prints its arguments.
func TestALeftoversCommandHandsAHostileNameToOcAsItIs(t *testing.T) {
	hostile := []string{"a b", "$(echo x)", "`echo x`", "a';echo x;'", `a"\`, "*", "a\necho x", "\x1b[2J", "-h"}
	for _, name := range hostile {
		quoted, _ := json.Marshal(name)
		inner := strings.TrimSuffix(string(quoted[1:]), `"`)
		dump := fixture.Dumps("pool-comes-later")[0] + "\n---\n" + `{"kind": "MachineConfig",
			"apiVersion": "machineconfiguration.openshift.io/v1",
			"metadata": {"name": "97-` + inner + `-generated-kubelet",
				"labels": {"machineconfiguration.openshift.io/role": "` + inner + `"}}}`
		leftovers := leftoversIn(t, strings.ReplaceAll(dump, "\n\t", " "))
		if len(leftovers) != 1 {
			t.Fatalf("%q: got %v", name, leftovers)
		}
		line := strings.TrimSuffix(leftovers[0].String(), " [leftover]")
		_, command, _ := strings.Cut(line, "as no pool uses it: ")
		got := script(t, t.TempDir(), `oc() { printf '%s\0' "$@"; }`+"\n"+command)
		if want := "delete\x00machineconfig\x0097-" + name + "-generated-kubelet\x00"; got != want {
			t.Errorf("%s gave %q", line, got)
		}
	}
}
