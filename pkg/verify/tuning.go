package verify

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/tuning"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// tuningAssetsIn returns what a cluster shows of its release's tuning assets, or nil if the install is of another.
func tuningAssetsIn(cluster, install *input) *templates.TuningAssets {
	if own := cluster.Payload.Version; own != "" && own != install.Payload.Version {
		return nil
	}
	return (*templates.TuningAssets)(tuning.AssetsIn(cluster))
}

// profiles compares the PerformanceProfiles. What the operator made of one goes with it, and is no cause of its own.
// Nor is workload partitioning's MachineConfig, where the install only has yet to make it.
func (c *comparison) profiles() {
	isMade := func(d difference) bool {
		return d.change == onlyInCluster && slices.Contains(tuning.PartitioningOf(c.install), d.object)
	}
	own := comparison{install: c.install, cluster: c.cluster}
	list(&own, func(in *input) *[]manifests.PerformanceProfile { return &in.PerformanceProfiles })
	outputs := map[string][]difference{}
	for _, p := range slices.Concat(c.install.PerformanceProfiles, c.cluster.PerformanceProfiles) {
		key := p.At("").Object
		c.found = slices.DeleteFunc(c.found, func(d difference) bool {
			isOutput := slices.Contains(tuning.OutputsOf(p.Name), d.object)
			if isOutput {
				outputs[key] = append(outputs[key], d)
			}
			return isOutput
		})
	}
	c.found = slices.DeleteFunc(c.found, isMade)
	for _, d := range own.found {
		parts := slices.Concat(outputs[d.object], []difference{d})
		c.add(d.object, d.change, func(into, from *input) {
			for _, part := range parts {
				part.swap(into, from)
			}
		})
	}
}

// holdsProfileOutput reports whether a cluster has a MachineConfig that was made from a PerformanceProfile.
func holdsProfileOutput(cluster *input) bool {
	return slices.ContainsFunc(cluster.MachineConfigs, func(mc manifests.MachineConfig) bool {
		return strings.HasPrefix(mc.Name, names.ProfilePrefix)
	})
}
