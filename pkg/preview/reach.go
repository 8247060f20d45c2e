package preview

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/foresight"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// plan starts from what the nodes run. A cluster that lacks the tree may well have it by the
// time of the merge, so there a pool gets the dearer of that plan and the one from the tree.
func (t *transition) plan(foreseen foresight.Foresight) (*plan.Plan, error) {
	var opts plan.Options
	*hidden.In(&opts) = &foreseen
	steps, err := plan.With(t.before.result, t.after.result, opts)
	if err != nil || len(t.drifted) == 0 {
		return steps, err
	}
	foreseen.IsRolledOut = true
	fromTree, err := plan.With(t.before.result, t.after.result, opts)
	if err != nil {
		return nil, err
	}
	for _, pool := range fromTree.Pools {
		i := slices.IndexFunc(steps.Pools, func(p plan.Pool) bool { return p.Name == pool.Name })
		if i < 0 {
			steps.Pools = append(steps.Pools, pool)
		} else if !steps.Pools[i].Refused && (pool.Refused || rankOf(pool.Cost) > rankOf(steps.Pools[i].Cost)) {
			steps.Pools[i] = pool
		}
	}
	return steps, nil
}

func rankOf(cost string) int { return slices.Index(plan.Costs(), cost) }

func noCost() string { return plan.Costs()[0] }

// reached returns the pools whose config, nodes or refusals the change alters. A roll-out that is
// under way already counts towards a pool's cost, but is no reason to list it.
func (t *transition) reached(steps *plan.Plan, foreseen foresight.Foresight, opts Options) ([]Pool, error) {
	before, after := t.before.result, t.after.result
	changes, err := changesByPool(before, after, diff.Options{ShowSecrets: opts.ShowSecrets})
	if err != nil {
		return nil, err
	}
	isNameOpen := func(pool string) bool {
		return len(foreseen.In(pool)) > 0 || pendingArguments(before.Pool(pool)) != pendingArguments(after.Pool(pool))
	}
	byName := map[string]plan.Pool{}
	for name := range changes {
		byName[name] = plan.Pool{Name: name, Cost: noCost()}
	}
	for _, planned := range steps.Pools {
		name := planned.Name
		if changes[name] != nil || isNameOpen(name) || altersRollOut(before.Pool(name), after.Pool(name)) {
			byName[name] = planned
		}
	}
	pools := []Pool{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		pool := Pool{Pool: byName[name], Changes: append([]diff.Change{}, changes[name]...)}
		pool.From, pool.To = "", ""
		if opts.Cluster != nil {
			pool.From, pool.To = renderedName(before, name), renderedName(after, name)
			pool.Empty = hasNoNodes(before, name) && hasNoNodes(after, name)
		}
		if isNameOpen(name) {
			pool.To = ""
		}
		if pool.Empty {
			pool.Cost, pool.Steps, pool.Causes = noCost(), []plan.Step{}, []plan.Cause{}
		}
		pools = append(pools, pool)
	}
	return pools, nil
}

// hasNoNodes needs evidence: the cluster's Nodes, or for a pool that it has, its counts of machines.
// A dump in which no pool has a machine was not taken from a running cluster.
func hasNoNodes(result *render.Result, name string) bool {
	pool := result.Pool(name)
	if pool == nil {
		return true
	}
	hasMachines := func(p render.Pool) bool { return p.Object.Status.MachineCount > 0 }
	isCounted := pool.ClusterName != "" && slices.ContainsFunc(result.Pools, hasMachines)
	return (result.HasNodes || isCounted) && len(pool.Nodes) == 0 && !hasMachines(*pool)
}

// changesByPool takes the nodes of a pool that comes or goes to be worker's on the other side.
func changesByPool(before, after *render.Result, opts diff.Options) (map[string][]diff.Change, error) {
	differences, err := diff.Results(before, after, opts)
	if err != nil {
		return nil, err
	}
	changes := map[string][]diff.Change{}
	for _, pool := range differences.Pools {
		changes[pool.Name] = pool.Changes
		from, to := before.Pool(pool.Name), after.Pool(pool.Name)
		if from != nil && to != nil {
			continue
		}
		from, to = cmp.Or(from, before.Pool(names.Worker)), cmp.Or(to, after.Pool(names.Worker))
		if from == nil || to == nil {
			continue
		}
		onNodes, err := diff.Results(alone(from), alone(to), opts)
		if err != nil {
			return nil, err
		}
		for _, moved := range onNodes.Pools {
			changes[pool.Name] = append(changes[pool.Name], slices.DeleteFunc(moved.Changes, isOnlyInName)...)
		}
	}
	return changes, nil
}

// alone returns a render of one pool. Two such are compared whatever their pools' names.
func alone(pool *render.Pool) *render.Result { return &render.Result{Pools: []render.Pool{*pool}} }

// isOnlyInName knows a difference that no node sees. Two pools' names differ in any case.
func isOnlyInName(change diff.Change) bool {
	return change.Name == "metadata.name" || change.Action == "order"
}

func altersRollOut(before, after *render.Pool) bool {
	return before == nil || after == nil || before.Object.Spec.Paused != after.Object.Spec.Paused ||
		!slices.Equal(before.Nodes, after.Nodes) || !slices.Equal(before.Refusals, after.Refusals)
}
