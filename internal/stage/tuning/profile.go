package tuning

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/cpuset"
	"github.com/bootstrap-render/bootstrap-render/internal/format/quantity"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func machineConfigName(profile string) string { return names.ProfilePrefix + profile }

func kubeletConfigName(profile string) string { return "performance-" + profile }

// profile is a PerformanceProfile, with all else that the operator's work on it depends on.
type profile struct {
	*manifests.PerformanceProfile
	build release.Tuning
	// poolLabels are those of the pool that it tunes, and runtime is that pool's default one if a config sets it.
	poolLabels map[string]string
	runtime    string

	isPartitioned bool
	// mayShareCPUs is the feature gate MixedCPUsAllocation.
	mayShareCPUs bool
	// isReconciled is unset for what the operator's render command makes. That knows nothing of shared CPUs,
	// OVS-DPDK and DRA, and its controller adds those later.
	isReconciled bool
}

func annotationOf(p *manifests.PerformanceProfile, name string) string {
	return p.Annotations["performance.openshift.io/"+name]
}

func (p *profile) annotation(name string) string { return annotationOf(p.PerformanceProfile, name) }

func isPaused(p *manifests.PerformanceProfile) bool {
	return annotationOf(p, "pause-reconcile") == "true"
}

func wantsRealTime(spec *manifests.PerformanceProfileSpec) bool {
	return spec.WorkloadHints.RealTime == nil || *spec.WorkloadHints.RealTime
}

// steersPackets reports whether receive packet steering is set up.
func (p *profile) steersPackets() bool {
	switch asked := p.annotation("enable-rps"); {
	case !p.build.RealTimeEnablesRPS():
		return asked == "true" || asked == "enable"
	case asked == "false" && p.build.AnnotationDisablesRPS():
		return false
	default:
		return asked == "true" || wantsRealTime(&p.Spec)
	}
}

// sharedCPUs returns "" unless they take effect.
func (p *profile) sharedCPUs() string {
	if p.isReconciled && p.mayShareCPUs && p.Spec.WorkloadHints.MixedCPUs {
		return p.Spec.CPU.Shared
	}
	return ""
}

// dpdkCPUs returns "" unless they take effect in the MachineConfig.
func (p *profile) dpdkCPUs() string {
	if p.isReconciled && p.build.HasDPDKCPUs() {
		return p.Spec.CPU.OVSDPDK
	}
	return ""
}

func (p *profile) yieldsToDRA() bool {
	isAsked, _ := strconv.ParseBool(p.annotation("dra-resource-management")) // anything else is false
	return isAsked && p.isReconciled && p.build.YieldsToDRA()
}

func isOldVersion(p *manifests.PerformanceProfile) bool {
	return strings.HasPrefix(p.APIVersion, "performance.openshift.io/v1")
}

// isLikeCommand reports whether the operator's render command makes the same of the profile as its controller.
func (p *profile) isLikeCommand() bool {
	return !isOldVersion(p.PerformanceProfile) && p.sharedCPUs() == "" && p.dpdkCPUs() == "" && !p.yieldsToDRA()
}

// roleLabels returns the labels of a profile's MachineConfig.
func roleLabels(p *manifests.PerformanceProfile) map[string]string {
	if p.Spec.MachineConfigLabel != nil {
		return p.Spec.MachineConfigLabel
	}
	return map[string]string{manifests.RoleLabel: roleOf(p)}
}

// roleOf returns ROLE for a node selector with the key DOMAIN/ROLE, and "" for any other.
func roleOf(p *manifests.PerformanceProfile) string {
	keys := slices.Sorted(maps.Keys(p.Spec.NodeSelector))
	if len(keys) == 0 || strings.Count(keys[0], "/") != 1 {
		return ""
	}
	_, role, _ := strings.Cut(keys[0], "/")
	return role
}

// cpusOf returns the empty set for a list that does not parse, which has a finding of its own.
func cpusOf(list string) *cpuset.Set {
	cpus, _ := cpuset.Parse(list)
	return cpus
}

// kilobytes reads a page size, whose units are powers of 1024 in any spelling. It returns 0 for anything else.
func kilobytes(size string) int64 {
	unit := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(size), "B"), "I")
	amount, _ := quantity.Parse(unit + "i")
	return amount.Value >> 10
}
