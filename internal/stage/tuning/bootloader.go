package tuning

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// TuneD works out a pool's kernel arguments on one of its nodes, by that node's CPU, and the operator then writes
// them to a MachineConfig. We cannot know them, but we know what they follow from.

const argumentsPrefix = "50-nto-" //nolint:misspell // the Node Tuning Operator

// argumentSource is an object's share in a pool's kernel arguments.
type argumentSource struct {
	at   finding.Place
	text string
}

// argumentSources returns them by pool, and then by the object's kind and name.
func (o *operator) argumentSources(objects *manifests.Objects) map[string]map[string]argumentSource {
	byPool := map[string]map[string]argumentSource{}
	add := func(object *manifests.Object, labels map[string]string, text string) {
		for _, pool := range o.poolsTaking(labels) {
			if byPool[pool] == nil {
				byPool[pool] = map[string]argumentSource{}
			}
			key := object.Kind + " " + object.Name
			byPool[pool][key] = argumentSource{object.At(""), byPool[pool][key].text + text}
		}
	}
	for i, p := range objects.PerformanceProfiles {
		if !o.idle[p.Name] {
			add(&objects.PerformanceProfiles[i].Object, roleLabels(&p), bootSettings(&p.Spec))
		}
	}
	for i, tuned := range objects.Tuneds {
		if isOwnedByProfile(tuned.Object) {
			continue
		}
		for _, choice := range tuned.Spec.Recommend {
			lines := bootLines(objects.Tuneds, choice.Profile, map[string]bool{})
			if lines != "" && len(choice.MachineConfigLabels) > 0 {
				add(&objects.Tuneds[i].Object, choice.MachineConfigLabels, fmt.Sprintln(choice.Priority)+lines)
			}
		}
	}
	return byPool
}

// bootSettings spells what of a profile reaches the kernel's command line.
func bootSettings(spec *manifests.PerformanceProfileSpec) string {
	cpus, hints, pages := spec.CPU, spec.WorkloadHints, spec.HugePages
	pages.Pages = slices.Clone(pages.Pages)
	for i := range pages.Pages {
		if page := &pages.Pages[i]; page.Node != nil {
			page.Count = 0 // a unit allocates those
		}
	}
	isBalanced := cpus.BalanceIsolated == nil || *cpus.BalanceIsolated
	return fmt.Sprintln(
		cpusOf(cpus.Reserved), cpusOf(cpus.Isolated), cpusOf(cpus.Shared), cpusOf(cpus.OVSDPDK), isBalanced,
		wantsRealTime(spec), hints.HighPowerConsumption, hints.PerPodPowerManagement, spec.HardwareTuning != nil,
		string(doc.Encode(pages).JSON()), spec.AdditionalKernelArgs)
}

// bootLines returns the lines of a TuneD profile, and of those that it includes, that bear on kernel arguments.
// A profile that is not among the objects stands for its own, unless it is one of OpenShift's:
// those have none, or have a PerformanceProfile's.
func bootLines(all []manifests.Tuned, name string, seen map[string]bool) string {
	data, isGiven := profileData(all, name)
	switch {
	case seen[name] || strings.HasPrefix(name, "openshift-node-performance"):
		return ""
	case !isGiven && strings.HasPrefix(name, "openshift"):
		return ""
	case !isGiven:
		return name + "\n"
	}
	seen[name] = true
	var section, boot, variables string
	for line := range strings.Lines(data) {
		line = strings.TrimSpace(line)
		key, value, _ := strings.Cut(line, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			section = line
		case section == "[bootloader]":
			boot += key + "=" + value + "\n"
		case section == "[variables]":
			variables += key + "=" + value + "\n"
		case section == "[main]" && key == "include":
			for included := range strings.SplitSeq(value, ",") {
				boot += bootLines(all, strings.TrimSpace(included), seen)
			}
		}
	}
	if boot == "" {
		return ""
	}
	return variables + boot
}

func profileData(all []manifests.Tuned, name string) (string, bool) {
	for _, tuned := range all {
		for _, profile := range tuned.Spec.Profile {
			if profile.Name == name {
				return profile.Data, true
			}
		}
	}
	return "", false
}

// noteReboots says which pools of an install get their kernel arguments only later.
func (o *operator) noteReboots() {
	pools := map[finding.Place][]string{}
	for pool, sources := range o.argumentSources(&o.Input.Objects) {
		for _, source := range sources {
			if find(o.Input.MachineConfigs, argumentsPrefix+pool) == nil {
				pools[source.at] = append(pools[source.at], pool)
			}
		}
	}
	for at, affected := range pools {
		o.log.Add(finding.CodeRebootAfterInstall, at,
			"after the install, TuneD adds kernel arguments for "+inWords(affected)+
				", whose nodes then reboot once more into a new rendered config", "")
	}
}

// retune finds the pools of a cluster whose kernel arguments the changes reach.
func (o *operator) retune() {
	cluster := o.Input.Cluster
	now := o.argumentSources(&o.Input.Objects)
	past := *cmp.Or(cluster.Before, &o.Input.Objects)
	past.PerformanceProfiles = slices.DeleteFunc(slices.Clone(past.PerformanceProfiles), o.wasNeverApplied)
	before := o.argumentSources(&past)
	o.out.Retuned = map[string]string{}
	changed, upgraded := map[finding.Place][]string{}, map[finding.Place][]string{}
	for _, pool := range o.Pools {
		was, is := before[pool.Name], now[pool.Name]
		if len(is) == 0 && len(was) > 0 && o.pruneArguments(pool.Name) {
			continue
		}
		either := map[string]argumentSource{}
		maps.Copy(either, was)
		maps.Copy(either, is)
		for key, source := range either {
			if was[key].text != is[key].text {
				changed[source.at] = append(changed[source.at], pool.Name)
				o.out.Retuned[pool.Name] = digest(is)
			} else if cluster.Upgrade {
				upgraded[source.at] = append(upgraded[source.at], pool.Name)
			}
		}
	}
	const remedy = "read the final name from oc get machineconfigpools once the update is done"
	for at, pools := range changed {
		o.log.Add(finding.CodeKernelArgumentsPending, at, "this changes the kernel arguments that TuneD works out on "+
			"a node, so the nodes of "+inWords(pools)+" reboot, and the final rendered name is not known", remedy)
	}
	for at, pools := range upgraded {
		o.log.Add(finding.CodeKernelArgumentsPending, at, "the new release's TuneD may work out other kernel "+
			"arguments from this, so the final rendered name is not known for "+inWords(pools), remedy)
	}
	for _, p := range o.Input.PerformanceProfiles {
		was := find(past.PerformanceProfiles, p.Name)
		isResumed := was != nil && isPaused(was) && !o.idle[p.Name]
		if isResumed && changed[p.At("")] == nil {
			o.log.Add(finding.CodeKernelArgumentsPending, p.At(""), "edits made while this profile was paused now "+
				"take effect; if they change the kernel arguments that TuneD works out, the nodes of "+
				inWords(o.poolsTaking(roleLabels(&p)))+" reboot into another rendered name than the one shown", remedy)
		}
	}
}

// wasNeverApplied knows a cluster's profile of which the operator has made nothing yet, as when it had no pool.
func (o *operator) wasNeverApplied(p manifests.PerformanceProfile) bool {
	name := machineConfigName(p.Name)
	return find(o.Input.MachineConfigs, name) == nil && !o.isEdited(name)
}

// pruneArguments deletes that MachineConfig if no Tuned selects the pool any more, and reports whether it did.
func (o *operator) pruneArguments(pool string) bool {
	for _, tuned := range o.Input.Tuneds {
		for _, choice := range tuned.Spec.Recommend {
			selectsPool := slices.Contains(o.poolsTaking(choice.MachineConfigLabels), pool)
			if selectsPool && !isOwnedByProfile(tuned.Object) {
				return false
			}
		}
	}
	isHeld := find(o.Input.MachineConfigs, argumentsPrefix+pool) != nil
	o.deleteMachineConfig(argumentsPrefix + pool)
	return isHeld
}

func digest(sources map[string]argumentSource) string {
	var all []byte
	for _, key := range slices.Sorted(maps.Keys(sources)) {
		all = append(all, sources[key].text...)
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(all))
}
