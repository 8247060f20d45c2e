package lint

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/format/cpuset"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
)

// checkValues reports each setting that is wrong whatever the others are.
func (k *kubeletSettings) checkValues() {
	k.checkChoices()
	k.checkRanges()
	k.checkEviction()
	k.checkReserves()
	k.checkReservedMemory()
	k.checkUnsafeSysctls()
	cpus := k.text("reservedSystemCPUs")
	if _, err := cpuset.Parse(cpus); err != nil {
		k.exit("reservedSystemCPUs", fmt.Sprintf("%q is not a list of CPUs", cpus), `write it as "0-1,4"`)
	}
	if size := k.text("containerLogMaxSize"); size != "" {
		k.quantityAt("containerLogMaxSize", size)
	}
}

// checkChoice reports a value that is none of the valid ones, and returns whether it is valid.
func (k *kubeletSettings) checkChoice(field, what, value string, valid []string) bool {
	if !slices.Contains(valid, value) {
		k.exit(field, fmt.Sprintf("there is no %s %q", what, value), suggest.Remedy(value, valid))
	}
	return slices.Contains(valid, value)
}

func (k *kubeletSettings) checkChoices() {
	for field, valid := range map[string][]string{
		"cpuManagerPolicy":      {"none", "static"},
		"memoryManagerPolicy":   {"None", "Static"},
		"topologyManagerPolicy": {"none", "best-effort", "restricted", "single-numa-node"},
		"topologyManagerScope":  {"container", "pod"},
		"hairpinMode":           {"none", "hairpin-veth", "promiscuous-bridge"},

		"configMapAndSecretChangeDetectionStrategy": {"Get", "Cache", "Watch"},
	} {
		if value := k.text(field); value != "" {
			k.checkChoice(field, field, value, valid)
		}
	}
	if behavior := k.text("memorySwap", "swapBehavior"); behavior != "" {
		// Kubernetes 1.29 still has UnlimitedSwap.
		k.checkChoice("memorySwap.swapBehavior", "swapBehavior", behavior,
			[]string{"NoSwap", "LimitedSwap", "UnlimitedSwap"})
	}
}

func (k *kubeletSettings) checkRanges() {
	const noLimit, maxPort = math.MaxInt64, 65535
	for _, r := range [...]struct {
		field     string
		low, high int64
	}{
		{"containerLogMaxFiles", 2, noLimit}, {"containerLogMaxWorkers", 1, noLimit},
		{"eventBurst", 0, noLimit}, {"eventRecordQPS", 0, noLimit},
		{"kubeAPIBurst", 0, noLimit}, {"kubeAPIQPS", 0, noLimit},
		{"registryBurst", 0, noLimit}, {"registryPullQPS", 0, noLimit},
		{"maxOpenFiles", 0, noLimit}, {"maxPods", 0, noLimit}, {"podsPerCore", 0, noLimit},
		{"maxParallelImagePulls", 1, noLimit}, {"nodeLeaseDurationSeconds", 0, noLimit},
		{"nodeStatusMaxImages", -1, noLimit}, {"oomScoreAdj", -1000, 1000},
		{"imageGCHighThresholdPercent", 0, 100}, {"imageGCLowThresholdPercent", 0, 100},
		{"healthzPort", 0, maxPort}, {"port", 0, maxPort}, {"readOnlyPort", 0, maxPort},
	} {
		value := k.number(r.field, r.low)
		if r.low <= value && value <= r.high {
			continue
		}
		remedy := fmt.Sprintf("use %d to %d", r.low, r.high)
		if r.high == noLimit {
			remedy = fmt.Sprintf("use %d or more", r.low)
		}
		k.exit(r.field, fmt.Sprintf("%d is out of range", value), remedy)
	}
}

// number returns a field's value, or byDefault if it is not set.
func (k *kubeletSettings) number(field string, byDefault int64) int64 {
	value, err := strconv.ParseInt(k.text(field), 10, 64)
	if err != nil {
		return byDefault
	}
	return value
}

// duration returns a field's value, or 0 if it is not set.
func (k *kubeletSettings) duration(field string) time.Duration {
	value, _ := time.ParseDuration(k.text(field)) // anything but a duration has a finding of its own
	return value
}

// checkUnsafeSysctls knows that a pod can be given only the sysctls of its own namespaces.
func (k *kubeletSettings) checkUnsafeSysctls() {
	namespaced := []string{
		"kernel.shm", "kernel.msg", "kernel.sem", "kernel.domainname", "fs.mqueue.", "net.", "user.",
	}
	for i, entry := range k.Each("allowedUnsafeSysctls") {
		name := strings.ReplaceAll(entry.Text, "/", ".")
		if !slices.ContainsFunc(namespaced, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			k.exit(doc.Index("allowedUnsafeSysctls", i), fmt.Sprintf("%q is not a namespaced sysctl", entry.Text),
				"remove it here, and set it for the whole node from a file in /etc/sysctl.d")
		}
	}
}
