package render

import (
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// mostNamed is how many files a message lists.
const mostNamed = 3

// proof is what a cluster's own MachineConfigs show of the build that made them.
type proof struct {
	// trial is the one by the rules that are taken.
	trial
	cluster *manifests.Cluster
	// possible are the builds, one for each side of a doubt, that the dump does not rule out. None means no evidence.
	possible []release.Rules
}

// proofIn takes the build that the input suggests, or else the nearest that gives the cluster's bytes.
// An install has no such evidence, and a cluster has none of the release that it is yet to update to.
func proofIn(in *manifests.Input, opts Options, rules release.Rules) proof {
	if in.Cluster == nil || in.Cluster.Upgrade || len(in.Cluster.Generated) == 0 {
		return proof{trial: trial{rules: rules}}
	}
	sides, assumed := []release.Rules{rules}, 0
	for i, doubt := range rules.Doubts() {
		sides[i] = rules.Taking(doubt.Before)
		sides = append(sides, rules.Taking(doubt.After))
		if rules.Has(doubt) {
			assumed = i + 1
		}
	}
	sides[assumed] = rules
	trials := make([]trial, len(sides))
	for i, side := range sides {
		trials[i] = remake(in, opts, side)
	}
	p, distance := proof{trial: trials[assumed], cluster: in.Cluster}, len(sides)
	for i, t := range trials {
		if isRuledOut(i, trials) {
			continue
		}
		p.possible = append(p.possible, t.rules)
		if d := max(i-assumed, assumed-i); d < distance {
			p.trial, distance = t, d
		}
	}
	return p
}

// isRuledOut reports whether another build gives a MachineConfig's bytes, and the i-th does not.
// What is made once outlasts the build that made it, and so rules out only earlier ones.
func isRuledOut(i int, trials []trial) bool {
	for _, other := range trials {
		for name, mc := range other.same {
			makers := trials[i : i+1]
			if familyOf(mc) == names.Once {
				makers = trials[:i+1]
			}
			if !slices.ContainsFunc(makers, func(t trial) bool { return t.same[name] != nil }) {
				return true
			}
		}
	}
	return false
}

// settles reports whether all the builds that remain are on one side of a change.
func (p proof) settles(doubt release.Doubt) bool {
	isOnOtherSide := func(build release.Rules) bool { return build.Has(doubt) != p.rules.Has(doubt) }
	return len(p.possible) > 0 && !slices.ContainsFunc(p.possible, isOnOtherSide)
}

// isWhole reports whether both a controller's MachineConfig and a pool's rendered one were made again.
func (p proof) isWhole() bool {
	isRendered := func(name string) bool { return names.IsRendered(name, "") }
	isGenerated := func(name string) bool { return !isRendered(name) }
	all := slices.Collect(maps.Keys(p.same))
	return slices.ContainsFunc(all, isRendered) && slices.ContainsFunc(all, isGenerated)
}

func (p proof) describeDiffering() string {
	return "from the cluster's own objects, bootstrap-render could not reproduce " +
		report.InWords(p.differing, mostNamed)
}

// untriedIn lists the files that a render generates anew, and of whose kind none was made again. It may be nil.
func (p proof) untriedIn(result *Result) []string {
	if p.cluster == nil {
		return nil
	}
	var untried []string
	for _, o := range p.cluster.Changed {
		if o.Kind == names.KindProfile {
			untried = append(untried, "the output of "+o.Kind+" "+o.Name) // that is another operator's work
		}
	}
	for _, mc := range optional.Value(result).Fragments {
		if familyOf(&mc) == names.NotGenerated {
			continue
		}
		held := optional.Value(configNamed(p.cluster.Generated, mc.Name))
		for _, part := range differingParts(&held, &mc) {
			if !p.hasTried(&mc, part) {
				untried = append(untried, part+" in MachineConfig "+mc.Name)
			}
		}
	}
	return untried
}

// hasTried reports whether the same controller's code wrote that part of a MachineConfig which was made again.
func (p proof) hasTried(mc *manifests.MachineConfig, part string) bool {
	for _, same := range p.same {
		isAlike := familyOf(same) == familyOf(mc) && isOfConfig(same) == isOfConfig(mc)
		hasPart := func() bool { return slices.Contains(differingParts(&manifests.MachineConfig{}, same), part) }
		if isAlike && (familyOf(mc) == names.Templates || hasPart()) {
			return true
		}
	}
	return false
}

func familyOf(mc *manifests.MachineConfig) names.Family {
	return names.FamilyOf(mc.Name, mc.Labels[manifests.RoleLabel])
}

// isOfConfig tells the MachineConfig of a KubeletConfig from the others of its controller.
func isOfConfig(mc *manifests.MachineConfig) bool {
	_, hasSuffix := names.SuffixOf(mc.Name, familyOf(mc), mc.Labels[manifests.RoleLabel])
	return hasSuffix
}
