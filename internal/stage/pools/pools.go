// Package pools works out which pools there are, and what each selects.
package pools

import (
	"fmt"
	"maps"
	"slices"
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
	ownLabel := "pools.operator.machineconfiguration.openshift.io/" + name
	pool.Labels = map[string]string{names.BuiltInLabel: "", ownLabel: ""}
	if name != names.Worker {
		pool.Labels["operator.machineconfiguration.openshift.io/required-for-upgrade"] = ""
	}
	pool.Spec.MachineConfigSelector = &manifests.Selector{MatchLabels: map[string]string{manifests.RoleLabel: name}}
	pool.Spec.NodeSelector = &manifests.Selector{MatchLabels: map[string]string{"node-role.kubernetes.io/" + name: ""}}
	return pool
}

// List returns the given pools and the built-in ones that they do not replace, in order of name.
// Where upstream's operator runs, it puts its own labels back on a built-in pool.
func List(
	given []manifests.MachineConfigPool, builtIn []string, operated bool, log *report.Log,
) []manifests.MachineConfigPool {
	// A pool as the first bootstrap step wrote it gives way to a user's of that name.
	var own []manifests.MachineConfigPool
	for _, pool := range given {
		if isStock(&pool) {
			builtIn = append(slices.Clip(builtIn), pool.Name)
		} else {
			own = append(own, pool)
		}
	}
	pools := objects.Distinct(own, log)
	for i := range pools {
		checkPool(&pools[i], log)
		if operated && names.IsBuiltIn(pools[i].Name) {
			pools[i] = asOperated(pools[i], log)
		}
	}
	for _, name := range builtIn {
		if !slices.ContainsFunc(pools, func(p manifests.MachineConfigPool) bool { return p.Name == name }) {
			pools = append(pools, BuiltIn(name))
		}
	}
	slices.SortStableFunc(pools, func(a, b manifests.MachineConfigPool) int { return strings.Compare(a.Name, b.Name) })
	return pools
}

func isStock(pool *manifests.MachineConfigPool) bool {
	stock := BuiltIn(pool.Name)
	return names.IsBuiltIn(pool.Name) && pool.Spec.Configuration.Name == "" && objects.SameContent(pool, &stock)
}

const selectorField = "spec.machineConfigSelector"

func checkPool(pool *manifests.MachineConfigPool, log *report.Log) {
	selector := pool.Spec.MachineConfigSelector
	objects.CheckSelector(&pool.Object, selectorField, selector, log)
	takes := func(role string) bool { return selector.Matches(map[string]string{manifests.RoleLabel: role}) }
	remedy := fmt.Sprintf("select %s In [worker, %s]", manifests.RoleLabel, pool.Name)
	if names.IsBuiltIn(pool.Name) {
		remedy = fmt.Sprintf("select %s: %s", manifests.RoleLabel, pool.Name)
	}
	switch {
	case selector.Empty():
		log.Add(finding.CodeMissingInput, pool.At(selectorField), "the pool selects no MachineConfig", remedy)
	case !names.IsBuiltIn(pool.Name) && !takes(names.Worker) && !takes(names.Master):
		log.Add(finding.CodePoolWithoutWorker, pool.At(selectorField),
			"the pool leaves out the worker role, so its nodes get no kubelet and no container runtime", remedy)
	}
	if _, ok := MaxUnavailable(pool, 0); !ok {
		log.Add(finding.CodeOddContent, pool.At("spec.maxUnavailable"),
			"this is neither a count nor a percentage, so the pool will not update", `write 2 or "25%"`)
	}
}

// asOperated returns a built-in pool with the operator's labels, and warns of a selector that is not the operator's.
func asOperated(pool manifests.MachineConfigPool, log *report.Log) manifests.MachineConfigPool {
	stock, selector := BuiltIn(pool.Name), pool.Spec.MachineConfigSelector
	if !selector.Empty() && !doc.Equal(selector, stock.Spec.MachineConfigSelector) {
		log.Add(finding.CodeChangesAfterInstall, pool.At(selectorField),
			"unless the control plane is hosted, the Machine Config Operator undoes a change to this selector",
			"make a custom pool instead")
	}
	maps.Copy(stock.Labels, pool.Labels)
	pool.Labels = stock.Labels
	return pool
}

// Unselected tells the MachineConfigs that none of the pools takes. Upstream never looks into those.
func Unselected(pools []manifests.MachineConfigPool) func(manifests.MachineConfig) bool {
	return func(mc manifests.MachineConfig) bool {
		selectsIt := func(p manifests.MachineConfigPool) bool { return p.Spec.MachineConfigSelector.Matches(mc.Labels) }
		return !slices.ContainsFunc(pools, selectsIt)
	}
}
