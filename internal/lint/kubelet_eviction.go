package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

func evictionSignals() []string {
	return []string{
		"memory.available", "allocatableMemory.available", "pid.available", "nodefs.available", "nodefs.inodesFree",
		"imagefs.available", "imagefs.inodesFree", "containerfs.available", "containerfs.inodesFree",
	}
}

func (k *kubeletSettings) checkEviction() {
	each := func(list string, check func(field, value string)) {
		for _, entry := range k.Each(list) {
			field := doc.Join(list, entry.Key)
			if k.checkChoice(field, "eviction signal", entry.Key, evictionSignals()) {
				check(field, entry.Text)
			}
		}
	}
	each("evictionHard", k.checkThreshold)
	each("evictionSoft", k.checkThreshold)
	each("evictionSoftGracePeriod", k.checkGracePeriod)
	each("evictionMinimumReclaim", k.checkReclaim)
}

func (k *kubeletSettings) checkThreshold(field, value string) {
	if strings.HasSuffix(value, "%") {
		if share, ok := parsePercentage(value); !ok || share < 0 || share > 100 {
			k.exit(field, fmt.Sprintf("%q is not a percentage from 0 to 100", value), `write it as "10%"`)
		}
		return
	}
	if amount, ok := k.quantityAt(field, value); ok && amount <= 0 {
		k.exit(field, fmt.Sprintf("the threshold %q is not above zero", value), `raise it, or turn it off with "0%"`)
	}
}

func (k *kubeletSettings) checkReclaim(field, value string) {
	if strings.HasSuffix(value, "%") {
		if share, ok := parsePercentage(value); !ok || share <= 0 {
			k.exit(field, fmt.Sprintf("%q is not a percentage above zero", value), `write it as "5%", or remove it`)
		}
		return
	}
	if amount, ok := k.quantityAt(field, value); ok && amount < 0 {
		k.exit(field, fmt.Sprintf("%q is negative", value), "use zero or more")
	}
}

func (k *kubeletSettings) checkGracePeriod(field, value string) {
	if period, err := time.ParseDuration(value); err != nil || period < 0 {
		k.exit(field, fmt.Sprintf("%q is not a duration of zero or more", value), `write it with a unit, as "1m30s"`)
	}
}

// checkGracePeriods reports the soft thresholds that have no grace period.
func (k *kubeletSettings) checkGracePeriods() {
	for _, entry := range k.Each("evictionSoft") {
		isInForce := slices.Contains(evictionSignals(), entry.Key) && !isThresholdOff(entry.Text)
		if isInForce && k.Get("evictionSoftGracePeriod", entry.Key) == nil {
			reason := fmt.Sprintf("the soft threshold %s: %s has no grace period", entry.Key, entry.Text)
			remedy := fmt.Sprintf("add %s: 1m30s, or the time that you want, to evictionSoftGracePeriod", entry.Key)
			k.exit(doc.Join("evictionSoft", entry.Key), reason, remedy)
		}
	}
}

func isThresholdOff(value string) bool { return value == "0%" || value == "100%" }

func parsePercentage(text string) (float64, bool) {
	share, err := strconv.ParseFloat(strings.TrimRight(text, "%"), 32)
	return share, err == nil
}

// hardMemoryThreshold returns the memory that the hard threshold keeps free, as it is written.
func (k *kubeletSettings) hardMemoryThreshold() string {
	const byDefault = "100Mi"
	value := k.text("evictionHard", "memory.available")
	switch {
	case isThresholdOff(value):
		return "0"
	case value != "":
		return value
	case len(k.Each("evictionHard")) == 0 || k.text("mergeDefaultEvictionSettings") == "true":
		return byDefault
	}
	return "0" // setting any threshold drops the defaults of the others
}
