package generate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// syncConfigs follows the controller of kubelet or runtime configs, and returns those that remain.
// It looks at a config that changes or has failed, and at all of them in a resync.
func (c *controllers) syncConfigs(family names.Family, configs []*config, resync bool) []*config {
	configs = c.finishDeletions(family, configs)
	c.sortByArrival(configs)
	c.warnOfRivals(configs, c.log)
	if c.events.Upgrade {
		c.carryOverUnseen(family, configs)
	}
	cleansUp := false
	for i, config := range configs {
		r := c.records[config.key()]
		var said report.Log
		c.checkConfig(config, &said)
		isRetried := func() bool { return resync || c.isRetried(kindOf(family)+" "+config.Name, c.mayMend(family)) }
		switch {
		case c.isNew(config) || (r.failure != "" && isRetried()):
			cleansUp = c.syncConfig(config, c.knownAt(i, configs), true, &said) || cleansUp
		case r.failure == "" && resync:
			cleansUp = c.syncConfig(config, configs, false, &said) || cleansUp
		case r.failure != "":
			c.accept(&said)
		default:
			c.log.Waiving().Append(said.Findings()...)
		}
	}
	if cleansUp {
		c.deleteOutdated(family, "99-")
	}
	return configs
}

// isNew reports whether the controller has yet to see a config as it is now.
func (c *controllers) isNew(config *config) bool {
	return !c.records[config.key()].observed || c.events.changed(kindOf(config.family), config.Name)
}

// finishDeletions removes each deleted config with all that it ever wrote, in whichever pool.
func (c *controllers) finishDeletions(family names.Family, configs []*config) []*config {
	for key, r := range c.records {
		isDeleted := r.deleting || slices.ContainsFunc(c.events.Deleted, named(kindOf(family), key.name))
		if key.family != family || !isDeleted {
			continue
		}
		for _, name := range r.outputs {
			delete(c.held, name)
		}
		c.records[key] = record{deleting: r.deleting}
	}
	return slices.DeleteFunc(configs, func(config *config) bool { return c.records[config.key()].deleting })
}

// sortByArrival puts the stored configs first, oldest first, and then the new ones in the order of their applying.
func (c *controllers) sortByArrival(configs []*config) {
	applied := func(config *config) int {
		return slices.IndexFunc(c.events.Changed, named(kindOf(config.family), config.Name))
	}
	slices.SortStableFunc(configs, func(a, b *config) int {
		return cmp.Or(cmp.Compare(applied(a), applied(b)), cmp.Compare(a.CreationTimestamp, b.CreationTimestamp))
	})
}

// knownAt returns the configs that exist when the controller comes to one of them: later new ones have not arrived.
func (c *controllers) knownAt(i int, configs []*config) []*config {
	known := slices.Clone(configs[:i+1])
	for _, later := range configs[i+1:] {
		_, isAnnotated := later.Annotations[names.SuffixAnnotation]
		if r := c.records[later.key()]; r.observed || r.hasSuffix || (isAnnotated && later.CreationTimestamp != "") {
			known = append(known, later)
		}
	}
	return known
}

// syncConfig writes a config's MachineConfigs, and reports whether it wrote any and did not fail.
// Unless it is forced, it leaves alone those that this version of the controller has made.
func (c *controllers) syncConfig(config *config, siblings []*config, forced bool, said *report.Log) bool {
	selected := c.poolsOf(config.selector)
	slices.SortStableFunc(selected, byAge)
	c.warnOfPoolOrder(config, siblings, selected)
	var wrote, stopped, skipped bool
	for _, pool := range selected {
		if said.Refused() {
			break
		}
		suffix := c.suffixIn(&pool, config, siblings, said)
		held := c.held[names.FromConfig(config.family, pool.Name, suffix)]
		c.warnOfSharedName(held, config, forced)
		if !forced && c.isCurrent(held, config, pool.Name) {
			stopped = !c.visitsEveryPool(config.family)
			continue
		}
		skipped = skipped || stopped
		if stopped {
			continue
		}
		f := config.machineConfig(pool.Name, suffix, said)
		if !said.Refused() {
			c.write(f, config, suffix)
			wrote = true
		}
	}
	if stopped && (wrote || skipped) {
		c.warnOfStop(config)
	}
	r := c.records[config.key()]
	r.observed, r.failure = true, failureOf(said, len(selected))
	c.records[config.key()] = r
	return c.accept(said) && wrote
}

// byAge is the order in which a controller most often takes the pools. One that is being applied has no age yet.
func byAge(a, b manifests.MachineConfigPool) int {
	const newest = "9999"
	return cmp.Compare(cmp.Or(a.CreationTimestamp, newest), cmp.Or(b.CreationTimestamp, newest))
}

func (c *controllers) visitsEveryPool(family names.Family) bool {
	if family == names.Runtime {
		return c.Rules.RuntimeConfigsVisitEveryPool()
	}
	return c.Rules.KubeletConfigsVisitEveryPool()
}

func failureOf(said *report.Log, pools int) string {
	if refusals := said.Refusals(); len(refusals) > 0 {
		return refusals[0].Field + ": " + refusals[0].Message
	}
	if pools == 0 {
		return "it selects no pool"
	}
	return ""
}

// isCurrent is the controller's test, which looks at neither the latency profile nor the TLS profile.
func (c *controllers) isCurrent(held *merge.Fragment, config *config, pool string) bool {
	if held == nil || stampOf(held) != c.Stamp {
		return false
	}
	if config.family == names.Kubelet && !c.Rules.WaitsForConfigs() {
		return false // the test came with the waiting
	}
	if config.family != names.Kubelet || !c.Rules.KubeletConfigsFollowGates() {
		return true
	}
	fresh := merge.WithFiles(c.bases[pool].file)
	return maps.Equal(gatesIn(held.Config), gatesIn(&fresh))
}

func (c *controllers) write(f *merge.Fragment, config *config, suffix string) {
	f.OwnerReferences = []manifests.OwnerReference{{
		APIVersion: names.MachineAPI, Kind: kindOf(config.family), Name: config.Name,
		Controller: true, BlockOwnerDeletion: true,
	}}
	c.update(f)
	c.writers[f.Name] = config
	r := c.records[config.key()]
	r.suffix, r.hasSuffix = suffix, true
	c.records[config.key()] = r.withOutput(f.Name)
}

// unseenOutputs returns the MachineConfigs whose configs the dump lacks.
func (c *controllers) unseenOutputs(family names.Family, configs []*config) []*merge.Fragment {
	return slices.DeleteFunc(c.MachineConfigs(), func(f *merge.Fragment) bool {
		owner, isOwned := ownerOf(f)
		isSeen := slices.ContainsFunc(configs, func(config *config) bool { return config.key() == owner })
		return !isOwned || owner.family != family || isSeen
	})
}

func (c *controllers) carryOverUnseen(family names.Family, configs []*config) {
	for _, f := range c.unseenOutputs(family, configs) {
		c.carryOver(f, "add that object to the dump")
	}
}
