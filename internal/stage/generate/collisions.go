package generate

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// warnOfSharedName speaks of a MachineConfig that two configs claim, as they do once one has moved with its suffix.
func (c *controllers) warnOfSharedName(held *merge.Fragment, config *config, forced bool) {
	if held == nil {
		return
	}
	if rival := c.writers[held.Name]; rival != nil && !forced {
		message := fmt.Sprintf("%s writes %s too, and the name depends on which the cluster sees first",
			rival.Name, held.Name)
		c.log.Add(finding.CodeCompetingConfigs, config.At("metadata.name"), message,
			"delete one of the two, and create it again")
	}
}

// warnOfPoolOrder speaks of a new config whose pools would number it differently. The first one decides for all,
// and the controller takes them in no fixed order.
func (c *controllers) warnOfPoolOrder(config *config, siblings []*config, pools []manifests.MachineConfigPool) {
	var suffixes []string
	for _, pool := range pools {
		suffixes = append(suffixes, c.suffixIn(&pool, config, siblings, new(report.Log)))
	}
	if len(slices.Compact(suffixes)) > 1 {
		c.log.Add(finding.CodeCompetingConfigs, config.At(poolSelectorField),
			"the rendered names depend on which of its pools the controller takes first; "+
				"assuming "+pools[0].Name,
			"give each pool a config of its own")
	}
}

// warnOfStop speaks of a config that is up to date in only some of its pools.
func (c *controllers) warnOfStop(config *config) {
	c.log.Add(finding.CodeIncompleteInput, config.At(poolSelectorField),
		"it may not reach all of its pools: the controller takes them in any order, and stops at the first that is "+
			"up to date; assuming that it starts with the oldest",
		"edit the object, so that it is applied to all of them")
}

// takeovers names each MachineConfig that has passed from one config to another, which still claims it.
func (c *controllers) takeovers() map[string]bool {
	taken := map[string]bool{}
	for claimant, r := range c.records {
		for _, name := range r.outputs {
			held := c.held[name]
			if held == nil {
				continue
			}
			if owner, isOwned := ownerOf(held); isOwned && owner != claimant {
				taken[name] = true
			}
		}
	}
	return taken
}

// rewrites names each MachineConfig that is new, or has another spec than it had, and has not changed its owner.
func (c *controllers) rewrites(past Memory) map[string]bool {
	rewritten := map[string]bool{}
	for name, f := range c.held {
		before := past.held[name]
		if before == nil {
			rewritten[name] = true
			continue
		}
		owner, _ := ownerOf(f)
		ownerBefore, wasOwned := ownerOf(before)
		isSame := sameFiles(f, before) && slices.Equal(f.Spec.KernelArguments, before.Spec.KernelArguments)
		rewritten[name] = !isSame && (!wasOwned || owner == ownerBefore)
	}
	return rewritten
}
