package generate

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Remake makes the controllers' MachineConfigs again from a cluster's objects, to be held against its own.
// It leaves out the templates' ones, those that the cluster lacks or had from another controller,
// and those whose sources the input lacks or has changed since.
func (g Generator) Remake(past Memory) []*merge.Fragment {
	var said report.Log
	bases := g.kubeletBases()
	made := g.installDefaults()
	for _, pool := range g.Pools {
		base, had := bases[pool.Name], optional.Value(past.held[names.FromNodeConfig(pool.Name)]).Spec.KernelArguments
		made = append(made, g.fromNodeConfig(pool.Name, base, had))
		if g.hasGatesConfig() {
			made = append(made, g.fromFeatureGates(pool.Name, base))
		}
	}
	if registries := g.registries(g.Input.Objects, &said); g.Input.Image != nil && !said.Refused() {
		made = append(made, registries.machineConfigs(&said)...)
	}
	for _, config := range slices.Concat(g.kubeletConfigs(bases, &said), g.runtimeConfigs(&said)) {
		made = append(made, g.remakeConfig(config, past)...)
	}
	return slices.DeleteFunc(made, func(f *merge.Fragment) bool {
		held := past.held[f.Name]
		return held == nil || (f.Family() != names.Once && stampOf(held) != g.Stamp)
	})
}

func (g Generator) remakeConfig(config *config, past Memory) []*merge.Fragment {
	var said report.Log
	config.validate(&said)
	if r := past.records[config.key()]; !r.observed || r.failure != "" || said.Refused() {
		return nil
	}
	var made []*merge.Fragment
	for _, held := range past.MachineConfigs() {
		pool := held.Role()
		isSelected := slices.ContainsFunc(g.poolsOf(config.selector), isPool(pool))
		if owner, _ := ownerOf(held); owner == config.key() && isSelected {
			made = append(made, fragment(held.Name, pool, config.Object, config.files(pool, &said)...))
		}
	}
	return made
}

func isPool(name string) func(manifests.MachineConfigPool) bool {
	return func(pool manifests.MachineConfigPool) bool { return pool.Name == name }
}
