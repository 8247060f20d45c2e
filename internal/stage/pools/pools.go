// Package pools works out which pools there are, and what each selects.
package pools

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// BuiltIn returns master, worker or arbiter as upstream makes it.
func BuiltIn(name string) manifests.MachineConfigPool {
	pool := manifests.MachineConfigPool{Object: merge.Header("MachineConfigPool", name)}
	pool.Labels = map[string]string{names.BuiltInLabel: "", "pools.operator.machineconfiguration.openshift.io/" + name: ""}
	if name != names.Worker {
		pool.Labels["operator.machineconfiguration.openshift.io/required-for-upgrade"] = ""
	}
	pool.Spec.MachineConfigSelector = &manifests.Selector{MatchLabels: map[string]string{manifests.RoleLabel: name}}
	pool.Spec.NodeSelector = &manifests.Selector{MatchLabels: map[string]string{"node-role.kubernetes.io/" + name: ""}}
	return pool
}

// List returns the given pools and the built-in ones that they do not replace, in order of name.
// Where upstream's operator runs, it puts its own labels back on a built-in pool.
func List(given []manifests.MachineConfigPool, builtIn []string, operated bool, log *report.Log) []manifests.MachineConfigPool {
	// A pool as the first bootstrap step wrote it gives way to a user's of that name.
	var own []manifests.MachineConfigPool
	for _, pool := range given {
		if stock := BuiltIn(pool.Name); names.IsBuiltIn(pool.Name) && pool.Spec.Configuration.Name == "" && objects.SameContent(&pool, &stock) {
			builtIn = append(slices.Clip(builtIn), pool.Name)
		} else {
			own = append(own, pool)
		}
	}
	pools := objects.Distinct(own, log)
	for i := range pools {
		checkPool(&pools[i], operated, log)
	}
	for _, name := range builtIn {
		if !slices.ContainsFunc(pools, func(p manifests.MachineConfigPool) bool { return p.Name == name }) {
			pools = append(pools, BuiltIn(name))
		}
	}
	slices.SortStableFunc(pools, func(a, b manifests.MachineConfigPool) int { return strings.Compare(a.Name, b.Name) })
	return pools
}

func checkPool(pool *manifests.MachineConfigPool, operated bool, log *report.Log) {
	const field = "spec.machineConfigSelector"
	selector := pool.Spec.MachineConfigSelector
	objects.CheckSelector(&pool.Object, field, selector, log)
	takes := func(role string) bool { return selector.Matches(map[string]string{manifests.RoleLabel: role}) }
	switch {
	case selector.Empty():
		log.Add(finding.CodeMissingInput, pool.At(field), "the pool selects no MachineConfig", fmt.Sprintf("select %s In [worker, %s]", manifests.RoleLabel, pool.Name))
	case !names.IsBuiltIn(pool.Name) && !takes(names.Worker) && !takes(names.Master):
		log.Add(finding.CodePoolWithoutWorker, pool.At(field), "the pool leaves out the worker role, so its nodes get no kubelet and no container runtime",
			fmt.Sprintf("select %s In [worker, %s]", manifests.RoleLabel, pool.Name))
	}
	if text := string(pool.Spec.MaxUnavailable); text != "" {
		if n, err := strconv.Atoi(strings.TrimSuffix(text, "%")); err != nil || n < 0 {
			log.Add(finding.CodeOddContent, pool.At("spec.maxUnavailable"), "this is neither a count nor a percentage, so the pool will not update", `write 2 or "25%"`)
		}
	}
	if !operated || !names.IsBuiltIn(pool.Name) {
		return
	}
	stock := BuiltIn(pool.Name)
	if !selector.Empty() && !doc.Equal(selector, stock.Spec.MachineConfigSelector) {
		log.Add(finding.CodeChangesAfterInstall, pool.At(field), "unless the control plane is hosted, the operator puts back its own selector", "make a custom pool instead")
	}
	labels := stock.Labels
	maps.Copy(labels, pool.Labels)
	pool.Labels = labels
}

// Unselected tells the MachineConfigs that none of the pools takes. Upstream never looks into those.
func Unselected(pools []manifests.MachineConfigPool) func(manifests.MachineConfig) bool {
	return func(mc manifests.MachineConfig) bool {
		return !slices.ContainsFunc(pools, func(p manifests.MachineConfigPool) bool { return p.Spec.MachineConfigSelector.Matches(mc.Labels) })
	}
}
