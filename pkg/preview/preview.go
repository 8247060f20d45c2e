// Package preview reviews a change to a git tree of manifests: whether it is
// sound, what changes on which nodes, and whether they reboot.
//
// Read each state of the tree, and the cluster if there is one, into a
// [manifests.Collection], and call [Change]. It is a pure function.
package preview

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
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
	// Partial is set if the cost may be higher, since part of the change may be out of sight. The findings say why.
	Partial bool `json:"partial"`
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
	t := target.follow(from, to)
	r := &Report{Cost: noCost(), Pools: []Pool{}}
	r.Findings = without(checkedAfter, checkedBefore)
	if t.after == nil {
		r.Findings = append(r.Findings, without(t.refusals, r.Findings)...)
	} else if err := r.addEffects(t, checkedAfter, opts); err != nil {
		return nil, err
	}
	r.Findings = append(r.Findings, unseenChanges(from, to, r.Findings)...)
	unread := without(unreadParts(checkedBefore, checkedAfter), r.Findings)
	r.Findings = inOrder(r.Findings)
	r.Assumed = inOrder(slices.Concat(r.Assumed, target.assumptions(), t.caveats, unread))
	r.conclude(t, unread)
	return r, nil
}

// addEffects adds the pools, and the findings that only a render has.
func (r *Report) addEffects(t *transition, checked finding.List, opts Options) error {
	steps, err := t.plan()
	if err != nil {
		return err
	}
	own := without(t.after.Findings, checked)
	added := without(own, t.before.Findings)
	r.Findings = append(r.Findings, added...)
	if opts.Cluster != nil {
		r.Assumed = slices.Concat(without(own, added), steps.Findings)
	}
	r.Pools, err = t.reached(steps, opts)
	return err
}

// conclude sums the findings and the pools up.
func (r *Report) conclude(t *transition, unread finding.List) {
	r.Sound = t.after != nil && !r.Findings.Has(finding.Error)
	for _, pool := range r.Pools {
		r.Sound = r.Sound && !pool.Refused
		if rankOf(pool.Cost) > rankOf(r.Cost) {
			r.Cost = pool.Cost
		}
	}
	r.Partial = t.after == nil || slices.ContainsFunc(t.after.Pools, isStuck) ||
		slices.ContainsFunc(slices.Concat(r.Findings, t.caveats, unread), isBlindSpot)
}
