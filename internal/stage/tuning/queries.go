package tuning

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// NeedsAssets reports whether the operator's assets may bear on an input's names.
// They do not where an install holds the operator's output, as it does inside bootkube.sh.
func NeedsAssets(in *manifests.Input) bool {
	if in.Cluster != nil {
		return len(in.PerformanceProfiles) > 0
	}
	for _, p := range in.PerformanceProfiles {
		hasOwnFiles := p.Spec.WorkloadHints.MixedCPUs || p.Spec.CPU.OVSDPDK != ""
		if hasOwnFiles || find(in.MachineConfigs, machineConfigName(p.Name)) == nil {
			return true
		}
	}
	return partitioner(in) != nil && !slices.ContainsFunc(in.MachineConfigs, isPartitioning)
}

// AssetsIn returns the assets as far as the operator's MachineConfigs in a cluster show them.
func AssetsIn(cluster *manifests.Input) *Assets {
	o := operator{Sources: Sources{Input: cluster, Rules: facts.Rules(cluster)}}
	return &Assets{made: o.madeFiles("")}
}

// OutputsOf returns the kind and name of each object that is made from a profile.
func OutputsOf(profile string) []string {
	return []string{
		names.KindMachineConfig + " " + machineConfigName(profile),
		names.KindKubeletConfig + " " + kubeletConfigName(profile),
	}
}

// PartitioningOf returns the kind and name of each MachineConfig that workload partitioning gives an install.
func PartitioningOf(install *manifests.Input) (objects []string) {
	o := newOperator(Sources{Input: install, Rules: facts.Rules(install)}, nil)
	for _, pool := range o.partitionedPools() {
		objects = append(objects, names.KindMachineConfig+" "+partitioningName(pool))
	}
	return objects
}
