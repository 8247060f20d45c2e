package crosscheck

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/upstream"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// customPoolsIn returns the pools that differ only by what upstream's bootstrap adds to a custom pool.
// No way of writing the input avoids that, so we add the same, and must then get the same.
func (c *check) customPoolsIn(differences *diff.Report, theirs *render.Result) []upstream.Misreading {
	in := *c.in
	in.MachineConfigs = slices.Clone(in.MachineConfigs)
	for _, pool := range c.ours.Pools {
		if !names.IsBuiltIn(pool.Name) {
			in.MachineConfigs = append(in.MachineConfigs, c.bootstrapExtras(pool.Name)...)
		}
	}
	if len(differences.Pools) == 0 || len(in.MachineConfigs) == len(c.in.MachineConfigs) {
		return nil
	}
	imitation, err := render.Render(&in, c.opts)
	if err != nil {
		return nil
	}
	remaining, err := diff.Results(theirs, imitation, diff.Options{})
	if err != nil {
		return nil
	}
	var explained []upstream.Misreading
	for _, pool := range differences.Pools {
		if !slices.ContainsFunc(remaining.Pools, func(p diff.Pool) bool { return p.Name == pool.Name }) {
			explained = append(explained, upstream.Misreading{
				At:     poolPlace(pool.Name),
				What:   "gives this custom pool cgroup arguments and a registries config of its own",
				Remedy: "boot no node into this pool until the install has finished",
			})
		}
	}
	return explained
}

// bootstrapExtras copies them from worker's. Each name sorts just after the one that upstream gives it.
func (c *check) bootstrapExtras(pool string) []manifests.MachineConfig {
	var extras []manifests.MachineConfig
	for _, mc := range c.ours.Fragments {
		extra := manifests.MachineConfig{Object: manifests.Object{APIVersion: mc.APIVersion, Kind: mc.Kind}}
		extra.Labels = map[string]string{manifests.RoleLabel: pool}
		switch mc.Name {
		case names.FromNodeConfig(names.Worker):
			extra.Name, extra.Spec.KernelArguments = names.FromNodeConfig(pool)+"0", mc.Spec.KernelArguments
		case names.FromRegistries(names.Worker):
			extra.Name, extra.Spec = names.FromRegistries(pool)+"0", mc.Spec
		default:
			continue
		}
		extras = append(extras, extra)
	}
	return extras
}
