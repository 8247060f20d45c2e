package pools_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// custom returns a pool that selects the given roles, and the nodes that have its name as theirs.
func custom(name string, roles ...string) manifests.MachineConfigPool {
	pool := pools.BuiltIn(name)
	pool.Labels = nil
	takes := manifests.Requirement{Key: manifests.RoleLabel, Operator: "In", Values: roles}
	pool.Spec.MachineConfigSelector = &manifests.Selector{MatchExpressions: []manifests.Requirement{takes}}
	return pool
}

func TestListAddsTheBuiltInPoolsAndPutsTheirLabelsBack(t *testing.T) {
	worker := pools.BuiltIn("worker")
	worker.Labels = map[string]string{"own": "label"}
	given := []manifests.MachineConfigPool{worker, custom("infra", "worker", "infra")}
	for _, operated := range []bool{true, false} {
		var log report.Log
		listed := pools.List(given, []string{"master", "worker"}, operated, &log)
		if len(listed) != 3 || listed[0].Name != "infra" || listed[1].Name != "master" || len(log.Findings()) > 0 {
			t.Fatalf("listed %v, with %v", listed, log.Findings())
		}
		_, isPutBack := listed[2].Labels["pools.operator.machineconfiguration.openshift.io/worker"]
		if isPutBack != operated || listed[2].Labels["own"] != "label" {
			t.Errorf("operated is %t, and worker has %v", operated, listed[2].Labels)
		}
	}
	if len(worker.Labels) != 1 {
		t.Error("the given pool was edited")
	}
}

func TestListReportsMistakes(t *testing.T) {
	unselecting, halting := custom("a"), custom("a", "worker")
	unselecting.Spec.MachineConfigSelector = nil
	halting.Spec.MaxUnavailable = "half"
	for want, pool := range map[string]manifests.MachineConfigPool{
		finding.CodeMissingInput:        unselecting,
		finding.CodeOddContent:          halting,
		finding.CodePoolWithoutWorker:   custom("a", "a"),
		finding.CodeChangesAfterInstall: custom("worker", "worker", "a"),
	} {
		var log report.Log
		pools.List([]manifests.MachineConfigPool{pool}, nil, true, &log)
		if found := log.Findings(); len(found) != 1 || found[0].Code != want {
			t.Errorf("want %s, got %v", want, found)
		}
	}
}

func TestOfNode(t *testing.T) {
	all := []manifests.MachineConfigPool{
		custom("gpu"), custom("infra"), pools.BuiltIn("master"), pools.BuiltIn("worker"),
	}
	for roles, want := range map[string]string{
		"worker": "worker", "master worker": "master", "infra worker": "infra", "infra master": "master",
		"gpu infra worker": "", "other": "",
	} {
		labels := map[string]string{}
		for role := range strings.FieldsSeq(roles) {
			labels["node-role.kubernetes.io/"+role] = ""
		}
		got, rivals := pools.OfNode(labels, all)
		if got != want || (len(rivals) == 2) != strings.HasPrefix(roles, "gpu") {
			t.Errorf("a node that is %s is in %q, with the rivals %v", roles, got, rivals)
		}
		labels["kubernetes.io/os"] = "windows"
		if got, _ := pools.OfNode(labels, all); got != "" {
			t.Errorf("a Windows node is in %q", got)
		}
	}
}

func TestMaxUnavailableOfTenNodes(t *testing.T) {
	for setting, want := range map[manifests.Amount]int{"": 1, "0": 1, "3": 3, "25%": 2, "5%": 1, "-1": 0, "half": 0} {
		var pool manifests.MachineConfigPool
		pool.Spec.MaxUnavailable = setting
		if got, ok := pools.MaxUnavailable(&pool, 10); got != want || ok != (want > 0) {
			t.Errorf("%q gives %d, %t", setting, got, ok)
		}
	}
}
