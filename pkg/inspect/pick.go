package inspect

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func isRendered(mc manifests.MachineConfig) bool {
	return names.IsRendered(mc.Name, mc.Labels[manifests.RoleLabel])
}

// pick returns the result that has only the named MachineConfig.
func pick(objects manifests.Objects, name, source string) (*render.Result, error) {
	i := slices.IndexFunc(objects.MachineConfigs, func(mc manifests.MachineConfig) bool { return mc.Name == name })
	if i < 0 {
		return nil, notThere(objects, name, source)
	}
	// The other MachineConfigs say who wrote what only in the config that was last made of them.
	isCurrent := slices.ContainsFunc(objects.Pools, func(pool manifests.MachineConfigPool) bool {
		return pool.Spec.Configuration.Name == name
	})
	if !isCurrent {
		objects.MachineConfigs = objects.MachineConfigs[i : i+1]
		objects.Pools = slices.Clone(objects.Pools)
		for i := range objects.Pools {
			forgetConfigs(&objects.Pools[i])
		}
	}
	result, err := render.Assemble(objects)
	if err != nil {
		return nil, err
	}
	result.Pools = slices.DeleteFunc(result.Pools, func(pool render.Pool) bool { return pool.Config.Name != name })
	for i := range result.Pools {
		pool := &result.Pools[i]
		forgetConfigs(&pool.Object)
		pool.Running = nil
		for i := range pool.Nodes {
			pool.Nodes[i].CurrentConfig = name
		}
	}
	return result, nil
}

func forgetConfigs(pool *manifests.MachineConfigPool) {
	pool.Spec.Configuration = manifests.PoolConfiguration{}
	pool.Status.Configuration = manifests.PoolConfiguration{}
}

func notThere(objects manifests.Objects, name, source string) error {
	if slices.ContainsFunc(objects.Findings, report.Refuses) {
		return objects.Findings
	}
	var known []string
	for _, mc := range objects.MachineConfigs {
		if isRendered(mc) == names.IsRendered(name, "") {
			known = append(known, mc.Name)
		}
	}
	for _, old := range objects.OldRendered {
		known = append(known, old.Name)
	}
	message := fmt.Sprintf("there is no MachineConfig %q here", name)
	return refuse(finding.CodeMissingInput, source, message, suggest.Remedy(name, known))
}
