package check

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// selection is a pool and its MachineConfigs, in the order of merging.
type selection struct {
	pool      manifests.MachineConfigPool
	fragments []*merge.Fragment
}

// checkPools looks at what each pool's nodes would hold. A MachineConfig that no known pool selects is checked in a
// pool made up for it, since its real pool is often kept in another folder.
func checkPools(
	o manifests.Objects, known []manifests.MachineConfigPool, users []*merge.Fragment,
	rules release.Rules, log *report.Log,
) {
	var selections []selection
	for i := range known {
		selections = append(selections, selection{known[i], merge.Select(&known[i], users)})
	}
	assumed, unfilled := assumePools(known, users)
	lint.Pools(&manifests.Input{Objects: o}, mergeAll(append(selections, assumed...), rules, log), rules, log)

	// Another tool has yet to complete these, so nothing in them is sure to be an error.
	unsure := log.Waiving()
	lint.Pools(&manifests.Input{}, mergeAll(unfilled, rules, unsure), rules, unsure)
}

// assumePools makes up a custom pool for each unknown role, and one for each MachineConfig with no role yet.
func assumePools(known []manifests.MachineConfigPool, users []*merge.Fragment) (assumed, unfilled []selection) {
	isUnselected := pools.Unselected(known)
	byRole := map[string][]*merge.Fragment{}
	alone := func(f *merge.Fragment) selection { return selection{pools.BuiltIn(names.Worker), []*merge.Fragment{f}} }
	var workers []*merge.Fragment
	for _, f := range users {
		switch role := f.Role(); {
		case role == names.Worker:
			workers = append(workers, f)
		case !isUnselected(f.MachineConfig) || names.IsRendered(f.Name, role):
		case isUnfilled(f.MachineConfig):
			unfilled = append(unfilled, alone(f))
		case role == "":
			assumed = append(assumed, alone(f))
		default:
			byRole[role] = append(byRole[role], f)
		}
	}
	for role, own := range byRole {
		pool := pools.BuiltIn(role)
		pool.Spec.MachineConfigSelector = &manifests.Selector{MatchExpressions: []manifests.Requirement{
			{Key: manifests.RoleLabel, Operator: "In", Values: []string{names.Worker, role}},
		}}
		assumed = append(assumed, selection{pool, slices.Concat(workers, own)})
	}
	return assumed, unfilled
}

func mergeAll(selections []selection, rules release.Rules, log *report.Log) []*merge.Merged {
	merges := make([]*merge.Merged, len(selections))
	parallel.Each(len(selections), func(i int) {
		merges[i] = merge.Merge(&selections[i].pool, selections[i].fragments, manifests.OSImage{}, rules)
		merges[i].CheckName(log)
	})
	return merges
}
