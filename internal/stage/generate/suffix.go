package generate

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// lastSuffix is the highest that a controller gives.
const lastSuffix = 9

// recordedSuffix returns the suffix that a config has been given, which is the same in all of its pools.
func (c *controllers) recordedSuffix(config *config) (string, bool) {
	if suffix, ok := config.Annotations[names.SuffixAnnotation]; ok {
		return suffix, true
	}
	r := c.records[config.key()]
	return r.suffix, r.hasSuffix
}

// suffixIn numbers a config: alone in its pool it gets no suffix, and otherwise one more than the highest there.
func (c *controllers) suffixIn(
	pool *manifests.MachineConfigPool, config *config, siblings []*config, said *report.Log,
) string {
	if suffix, ok := c.recordedSuffix(config); ok {
		return suffix
	}
	var taken []string
	for _, sibling := range selecting(siblings, pool) {
		if sibling != config {
			suffix, _ := c.recordedSuffix(sibling) // one that has none yet counts as the first
			taken = append(taken, suffix)
		}
	}
	for _, f := range c.unseenOutputs(config.family, siblings) {
		if suffix, ok := names.SuffixOf(f.Name, config.family, pool.Name); ok {
			taken = append(taken, suffix)
			said.Add(finding.CodeIncompleteInput, config.At(poolSelectorField),
				"its suffix depends on the config behind "+f.Name+" still selecting the pool, and the dump lacks that",
				"add the "+kindOf(config.family)+"s to the dump")
		}
	}
	if len(taken) == 0 {
		return ""
	}
	highest := 0
	for _, suffix := range taken {
		n, err := strconv.Atoi(cmp.Or(suffix, "0"))
		if err != nil {
			said.Add(finding.CodeInvalidValue, config.At(poolSelectorField),
				fmt.Sprintf("another config of the pool %s has the suffix %q, which is not a number", pool.Name,
					suffix),
				"correct its annotation "+names.SuffixAnnotation)
		}
		highest = max(highest, n)
	}
	if highest >= lastSuffix {
		said.Add(finding.CodeNameConflict, config.At(poolSelectorField),
			fmt.Sprintf("the pool %s already has a config with the suffix %d, the highest allowed", pool.Name, highest),
			"delete that config first, or edit an existing one")
	}
	return strconv.Itoa(highest + 1)
}
