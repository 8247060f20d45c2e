package lint

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/quantity"
)

// checkAgreement reports the settings of a whole config that are each valid, but not together.
func (k *kubeletSettings) checkAgreement() {
	k.checkGracePeriods()
	k.checkMemorySum()
	k.checkImageCollection()
	k.checkShutdown()
	k.checkCPUManager()
	k.checkEnforcement()
	if pulls := k.number("maxParallelImagePulls", 1); pulls > 1 && k.text("serializeImagePulls") == "true" {
		reason := fmt.Sprintf("maxParallelImagePulls %d cannot be combined with serializeImagePulls: true", pulls)
		k.exit("maxParallelImagePulls", reason, "set serializeImagePulls: false")
	}
}

func (k *kubeletSettings) checkImageCollection() {
	const (
		highField, lowField     = "imageGCHighThresholdPercent", "imageGCLowThresholdPercent"
		defaultHigh, defaultLow = 85, 80
		defaultMinimumAge       = 2 * time.Minute
	)
	if high, low := k.number(highField, defaultHigh), k.number(lowField, defaultLow); low >= high {
		field := highField
		if k.Get(lowField) != nil {
			field = lowField
		}
		reason := fmt.Sprintf("%s is %d, which is not below %s, %d", lowField, low, highField, high)
		k.exit(field, reason, "set both, the low one below the high one")
	}
	minimum := cmp.Or(k.duration("imageMinimumGCAge"), defaultMinimumAge)
	if maximum := k.duration("imageMaximumGCAge"); maximum != 0 && maximum <= minimum {
		reason := fmt.Sprintf("imageMaximumGCAge is %s, which is not above imageMinimumGCAge, %s", maximum, minimum)
		k.exit("imageMaximumGCAge", reason, "raise it, or remove it")
	}
}

func (k *kubeletSettings) checkShutdown() {
	const criticalField, byPriorityField = "shutdownGracePeriodCriticalPods", "shutdownGracePeriodByPodPriority"
	whole, critical := k.duration("shutdownGracePeriod"), k.duration(criticalField)
	if critical > whole {
		reason := fmt.Sprintf("%s is %s, which is above shutdownGracePeriod, %s", criticalField, critical, whole)
		k.exit(criticalField, reason, "make shutdownGracePeriod the longer, since it includes the other")
	}
	if whole > 0 && len(k.Each(byPriorityField)) > 0 {
		k.exit(byPriorityField, fmt.Sprintf("it cannot be combined with shutdownGracePeriod %s", whole),
			"keep one of the two")
	}
}

func (k *kubeletSettings) checkCPUManager() {
	policy := cmp.Or(k.text("cpuManagerPolicy"), "none")
	if options := k.Each("cpuManagerPolicyOptions"); policy == "none" && len(options) > 0 {
		reason := fmt.Sprintf("the option %q needs a CPU manager, and the policy is none", options[0].Key)
		k.exit("cpuManagerPolicyOptions", reason, "set cpuManagerPolicy: static, or remove the options")
	}
	if policy != "static" || k.text("reservedSystemCPUs") != "" {
		return
	}
	isZero := func(text string) bool {
		q, err := quantity.Parse(text)
		return err == nil && q.Value == 0
	}
	if system := k.text("systemReserved", "cpu"); isZero(system) && isZero(cmp.Or(k.text("kubeReserved", "cpu"), "0")) {
		reason := fmt.Sprintf("cpuManagerPolicy static needs some CPU reserved, and this is %q", system)
		k.exit("systemReserved.cpu", reason, "reserve 500m or more, or set reservedSystemCPUs")
	}
}

func (k *kubeletSettings) checkEnforcement() {
	valid := []string{
		"pods", "none", "system-reserved", "kube-reserved", "system-reserved-compressible",
		"kube-reserved-compressible",
	}
	entries := k.Each("enforceNodeAllocatable")
	for i, entry := range entries {
		field := doc.Index("enforceNodeAllocatable", i)
		if k.checkChoice(field, "enforcement", entry.Text, valid) && entry.Text == "none" && len(entries) > 1 {
			k.exit(field, `"none" cannot be combined with other entries`, "remove it, or the others")
		}
	}
	k.checkReserveCgroup("kube")
	// Where upstream reconciles the system's cgroup, it always agrees with the rest.
	if !k.isMerged || !k.rules.ReconcilesReservedCgroup() {
		k.checkReserveCgroup("system")
	}
}

// checkReserveCgroup looks at the cgroup of the reserve "system" or "kube".
func (k *kubeletSettings) checkReserveCgroup(reserve string) {
	cgroupField, enforcement := reserve+"ReservedCgroup", reserve+"-reserved"
	cgroup, cpus := k.text(cgroupField), k.text("reservedSystemCPUs")
	if cgroup != "" && cpus != "" {
		reason := fmt.Sprintf("%s %q cannot be combined with reservedSystemCPUs %q", cgroupField, cgroup, cpus)
		k.exit(cgroupField, reason, "keep one of the two")
	}
	for i, entry := range k.Each("enforceNodeAllocatable") {
		if cgroup == "" && strings.TrimSuffix(entry.Text, "-compressible") == enforcement {
			reason := fmt.Sprintf("%q needs %s", entry.Text, cgroupField)
			k.exit(doc.Index("enforceNodeAllocatable", i), reason, "set "+cgroupField+", or remove the entry")
		}
	}
}
