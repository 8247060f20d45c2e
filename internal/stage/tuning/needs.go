package tuning

import (
	"slices"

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
