package preview

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const poolLabelPrefix = "pools.operator.machineconfiguration.openshift.io/"

// laidOver returns a tree's pools, and the cluster's other ones. A pool that
// names no selector, as one that only pauses, keeps the cluster's.
func laidOver(own, stored []manifests.MachineConfigPool) []manifests.MachineConfigPool {
	all := slices.Clone(own)
	for _, pool := range stored {
		i := indexOf(all, pool.Name)
		if i < 0 {
			all = append(all, pool)
			continue
		}
		spec := &all[i].Spec
		spec.MachineConfigSelector = cmp.Or(spec.MachineConfigSelector, pool.Spec.MachineConfigSelector)
		spec.NodeSelector = cmp.Or(spec.NodeSelector, pool.Spec.NodeSelector)
	}
	return all
}

func indexOf(list []manifests.MachineConfigPool, name string) int {
	return slices.IndexFunc(list, func(pool manifests.MachineConfigPool) bool { return pool.Name == name })
}

// poolGuess works out the pools of a cluster that is not there to ask.
type poolGuess struct {
	// written are the trees' own.
	written, assumed []manifests.MachineConfigPool
}

// guessPools returns master and worker, and a pool for each object of the trees that would otherwise reach none.
func guessPools(trees ...[]read.Document) []manifests.MachineConfigPool {
	g := poolGuess{assumed: []manifests.MachineConfigPool{pools.BuiltIn(names.Master), pools.BuiltIn(names.Worker)}}
	var all []manifests.Objects
	for _, tree := range trees {
		objects := collections.Objects(collections.Of(tree))
		all = append(all, objects)
		g.written = append(g.written, objects.Pools...)
	}
	for _, objects := range all {
		for _, mc := range objects.MachineConfigs {
			g.addRole(mc)
		}
		for _, config := range objects.KubeletConfigs {
			g.addLabels(config.Spec.MachineConfigPoolSelector)
		}
		for _, config := range objects.RuntimeConfigs {
			g.addLabels(config.Spec.MachineConfigPoolSelector)
		}
		for _, profile := range objects.PerformanceProfiles {
			g.addProfile(profile.Spec)
		}
		for _, tuned := range objects.Tuneds {
			for _, choice := range tuned.Spec.Recommend {
				g.pool(choice.MachineConfigLabels[manifests.RoleLabel])
			}
		}
	}
	return g.assumed
}

// addProfile assumes the pool of the role that a PerformanceProfile's nodes have, with the labels that it asks for.
func (g *poolGuess) addProfile(spec manifests.PerformanceProfileSpec) {
	for _, key := range slices.Sorted(maps.Keys(spec.NodeSelector)) {
		_, role, _ := strings.Cut(key, "/")
		if pool := g.pool(role); pool != nil {
			maps.Copy(pool.Labels, spec.MachineConfigPoolSelector)
		}
	}
}

func (g *poolGuess) addRole(mc manifests.MachineConfig) {
	if pools.Unselected(slices.Concat(g.written, g.assumed))(mc) {
		g.pool(mc.Labels[manifests.RoleLabel])
	}
}

// addLabels gives a selector's labels to the pool that they name, or else to worker, as OpenShift's manual does.
func (g *poolGuess) addLabels(selector *manifests.Selector) {
	isSelected := func(pool manifests.MachineConfigPool) bool { return selector.Matches(pool.Labels) }
	if selector.Empty() || slices.ContainsFunc(slices.Concat(g.written, g.assumed), isSelected) {
		return
	}
	name := cmp.Or(selector.MatchLabels[manifests.RoleLabel], names.Worker)
	for _, key := range slices.Sorted(maps.Keys(selector.MatchLabels)) {
		if named, found := strings.CutPrefix(key, poolLabelPrefix); found {
			name = named
		}
	}
	if pool := g.pool(name); pool != nil {
		maps.Copy(pool.Labels, selector.MatchLabels)
	}
}

// pool returns the assumed pool of a name, which it adds if need be. It is nil where none can be assumed.
func (g *poolGuess) pool(name string) *manifests.MachineConfigPool {
	if indexOf(g.written, name) >= 0 {
		return nil
	}
	if i := indexOf(g.assumed, name); i >= 0 {
		return &g.assumed[i]
	}
	_, isTypo := suggest.Close(name, []string{names.Master, names.Worker})
	isVariant := strings.HasPrefix(name, names.Worker) && strings.Trim(name[len(names.Worker):], "-0123456789") == ""
	if !names.IsDNSLabel(name) || (isTypo && !isVariant) {
		return nil
	}
	g.assumed = append(g.assumed, usualPool(name))
	return &g.assumed[len(g.assumed)-1]
}

// usualPool is a built-in pool, or a custom one that adds its role to worker's.
func usualPool(name string) manifests.MachineConfigPool {
	pool := pools.BuiltIn(name)
	if !names.IsBuiltIn(name) {
		roles := manifests.Requirement{Key: manifests.RoleLabel, Operator: "In", Values: []string{names.Worker, name}}
		pool.Labels = map[string]string{poolLabelPrefix + name: ""}
		pool.Spec.MachineConfigSelector = &manifests.Selector{MatchExpressions: []manifests.Requirement{roles}}
	}
	return pool
}

// spellAssumed names a pool with the labels that were guessed for it.
func spellAssumed(pool manifests.MachineConfigPool) string {
	usual := usualPool(pool.Name).Labels
	var guessed []string
	for _, key := range slices.Sorted(maps.Keys(pool.Labels)) {
		if _, isUsual := usual[key]; !isUsual {
			guessed = append(guessed, key+"="+pool.Labels[key])
		}
	}
	if len(guessed) == 0 {
		return pool.Name
	}
	return pool.Name + " (labelled " + strings.Join(guessed, ", ") + ")"
}
