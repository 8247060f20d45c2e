// Package preview reviews a change to a git tree of manifests: whether it is
// sound, what changes on which nodes, and whether they reboot.
//
// Read each state of the tree, and the cluster if there is one, into a
// [manifests.Collection], and call [Change]. It is a pure function.
package preview

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// Options are a preview's settings. The zero value is usable.
type Options struct {
	// Cluster is the objects of the cluster that the tree is applied to.
	// Without it the report has no names and no nodes, and says what it assumes.
	Cluster *manifests.Collection
	// Templates should be the cluster's release's own. Without them its generated MachineConfigs are reused.
	Templates *templates.Set
	// Version is the release to assume where there is no cluster. Empty means 4.20.
	Version string
	// ShowSecrets prints what looks like a secret, and the files that others cannot read.
	ShowSecrets bool
}

// Report is what a change does.
type Report struct {
	// Sound is set if the change brings no error, renders, and is refused by no pool.
	Sound bool `json:"sound"`
	// Cost is the most that any node suffers: none, reload, restart, drain or reboot.
	Cost string `json:"cost"`
	// Findings are those that the change brings, and any that keep the tree from being rendered.
	Findings finding.List `json:"findings"`
	// Assumed is what the report rests on or could not see, with or without the change.
	Assumed finding.List `json:"assumed"`
	// Pools are those that the change reaches.
	Pools []Pool `json:"pools"`
}

// Pool is what the change does to one pool. Its names are empty without a cluster.
type Pool struct {
	plan.Pool
	Changes []diff.Change `json:"changes"`
}

// Change compares two states of a tree, and takes what left it as deleted. A tree's mistakes are in the report.
// The error is a [finding.List], for a path that cannot be read, a cluster that cannot be
// rendered or a Version that is none; there is then no report.
func Change(from, to *manifests.Collection, opts Options) (*Report, error) {
	from, to = cmp.Or(from, &manifests.Collection{}), cmp.Or(to, &manifests.Collection{})
	unreadable := slices.DeleteFunc(slices.Concat(from.Findings, to.Findings), func(f finding.Finding) bool {
		return f.Code != finding.CodeUnreadable && f.Code != finding.CodeLimit
	})
	if len(unreadable) > 0 {
		return nil, unreadable
	}
	target, err := newCluster(opts)
	if err != nil {
		return nil, err
	}
	checkedBefore, checkedAfter := target.check(from), target.check(to)
	r := &Report{Cost: plan.Costs()[0], Pools: []Pool{}}
	brought := without(checkedAfter, checkedBefore)

	before, fallback := target.renderBefore(from)
	after, refusals := target.render(from, to)
	assumed := slices.Concat(target.assumptions(), fallback)
	if after == nil {
		brought = append(brought, without(refusals, brought)...)
	} else {
		own := without(after.Findings, checkedAfter)
		added := without(own, before.Findings)
		brought = append(brought, added...)
		steps, err := plan.Between(before, after)
		if err != nil {
			return nil, err
		}
		r.Pools, err = reached(before, after, steps, opts)
		if err != nil {
			return nil, err
		}
		if opts.Cluster != nil {
			assumed = slices.Concat(assumed, without(own, added), steps.Findings)
		}
	}
	r.Findings, r.Assumed = inOrder(brought), inOrder(assumed)
	r.Sound = after != nil && !r.Findings.Has(finding.Error)
	for _, pool := range r.Pools {
		r.Sound = r.Sound && !pool.Refused
		r.Cost = dearer(r.Cost, pool.Cost)
	}
	return r, nil
}

// reached returns the pools whose config, nodes or refusals the change alters. A roll-out that is
// under way already counts towards a pool's cost, but is no reason to list it.
func reached(before, after *render.Result, steps *plan.Plan, opts Options) ([]Pool, error) {
	differences, err := diff.Results(before, after, diff.Options{ShowSecrets: opts.ShowSecrets})
	if err != nil {
		return nil, err
	}
	byName := map[string]Pool{}
	for _, d := range differences.Pools {
		byName[d.Name] = Pool{plan.Pool{Name: d.Name, Cost: plan.Costs()[0]}, d.Changes}
	}
	for _, planned := range steps.Pools {
		pool, differs := byName[planned.Name]
		if differs || altersRollOut(before.Pool(planned.Name), after.Pool(planned.Name)) {
			byName[planned.Name] = Pool{planned, append([]diff.Change{}, pool.Changes...)}
		}
	}
	pools := []Pool{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		pool := byName[name]
		pool.From, pool.To = "", ""
		if opts.Cluster != nil {
			pool.From, pool.To = renderedName(before, name), renderedName(after, name)
		}
		pools = append(pools, pool)
	}
	return pools, nil
}

func altersRollOut(before, after *render.Pool) bool {
	return before == nil || after == nil || before.Object.Spec.Paused != after.Object.Spec.Paused ||
		!slices.Equal(before.Nodes, after.Nodes) || !slices.Equal(before.Refusals, after.Refusals)
}

func renderedName(result *render.Result, pool string) string {
	if found := result.Pool(pool); found != nil {
		return found.Config.Name
	}
	return ""
}

func dearer(a, b string) string {
	costs := plan.Costs()
	return costs[max(slices.Index(costs, a), slices.Index(costs, b))]
}

func inOrder(findings finding.List) finding.List {
	var log report.Log
	log.Append(findings...)
	return append(finding.List{}, log.Findings()...)
}
