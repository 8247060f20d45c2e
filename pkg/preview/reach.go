package preview

import (
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// plan starts from what the nodes run. A cluster that lacks the tree may well have it by the
// time of the merge, so there a pool gets the dearer of that plan and the one from the tree.
func (t *transition) plan() (*plan.Plan, error) {
	steps, err := plan.Between(t.before, t.after)
	if err != nil || len(t.drifted) == 0 {
		return steps, err
	}
	fromTree, err := plan.Between(rolledOut(t.before), t.after)
	if err != nil {
		return nil, err
	}
	for _, pool := range fromTree.Pools {
		i := slices.IndexFunc(steps.Pools, func(p plan.Pool) bool { return p.Name == pool.Name })
		if i < 0 {
			steps.Pools = append(steps.Pools, pool)
		} else if !steps.Pools[i].Refused && rankOf(pool.Cost) > rankOf(steps.Pools[i].Cost) {
			steps.Pools[i] = pool
		}
	}
	return steps, nil
}

func rankOf(cost string) int { return slices.Index(plan.Costs(), cost) }

func noCost() string { return plan.Costs()[0] }

// reached returns the pools whose config, nodes or refusals the change alters. A roll-out that is
// under way already counts towards a pool's cost, but is no reason to list it.
func (t *transition) reached(steps *plan.Plan, opts Options) ([]Pool, error) {
	changes, err := t.changes(diff.Options{ShowSecrets: opts.ShowSecrets})
	if err != nil {
		return nil, err
	}
	byName := map[string]plan.Pool{}
	for name := range changes {
		byName[name] = plan.Pool{Name: name, Cost: noCost()}
	}
	for _, planned := range steps.Pools {
		if changes[planned.Name] != nil || altersRollOut(t.before.Pool(planned.Name), t.after.Pool(planned.Name)) {
			byName[planned.Name] = planned
		}
	}
	pools := []Pool{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		pool := Pool{byName[name], append([]diff.Change{}, changes[name]...)}
		pool.From, pool.To = "", ""
		if opts.Cluster != nil {
			pool.From, pool.To = renderedName(t.before, name), renderedName(t.after, name)
		}
		pools = append(pools, pool)
	}
	return pools, nil
}

// changes returns the differences by pool. The nodes of a pool that comes or goes are worker's on the other side.
func (t *transition) changes(opts diff.Options) (map[string][]diff.Change, error) {
	differences, err := diff.Results(t.before, t.after, opts)
	if err != nil {
		return nil, err
	}
	changes := map[string][]diff.Change{}
	for _, pool := range differences.Pools {
		changes[pool.Name] = pool.Changes
		if t.before.Pool(pool.Name) != nil && t.after.Pool(pool.Name) != nil {
			continue
		}
		onNodes, err := diff.Results(poolOrWorker(t.before, pool.Name), poolOrWorker(t.after, pool.Name), opts)
		if err != nil {
			return nil, err
		}
		for _, moved := range onNodes.Pools {
			changes[pool.Name] = append(changes[pool.Name], slices.DeleteFunc(moved.Changes, isOnlyInName)...)
		}
	}
	return changes, nil
}

// isOnlyInName knows a difference that no node sees. Two pools' names differ in any case.
func isOnlyInName(change diff.Change) bool {
	return change.Name == "metadata.name" || change.Action == "order" || change.Kind == "pool"
}

func poolOrWorker(result *render.Result, name string) *render.Result {
	if result.Pool(name) == nil {
		name = names.Worker
	}
	isOther := func(pool render.Pool) bool { return pool.Name != name }
	return &render.Result{Pools: slices.DeleteFunc(slices.Clone(result.Pools), isOther)}
}

func altersRollOut(before, after *render.Pool) bool {
	return before == nil || after == nil || before.Object.Spec.Paused != after.Object.Spec.Paused ||
		!slices.Equal(before.Nodes, after.Nodes) || !slices.Equal(before.Refusals, after.Refusals)
}
