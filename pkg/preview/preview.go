// Package preview reviews a change to a git tree of manifests: whether it is
// sound, what changes on which nodes, and whether they reboot.
//
// For folders on disk, which may need kustomize or git, start at [Trees]. Otherwise read each state of the tree,
// and the cluster if there is one, into a [manifests.Collection], and call [Change].
package preview

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/clustersync"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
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
	// TuningAssets are those of [render.Options].
	TuningAssets *templates.TuningAssets
	// Release gives those two, in their place. If it also gives a payload that is not
	// the cluster's own, the change includes the update to that release.
	Release clustersync.Source
	// Version is the release to assume where there is no cluster.
	// Empty means the one that the tree's ClusterVersion names, or else 4.20.
	Version string
	// ShowSecrets prints what looks like a secret, and the files that others cannot read.
	ShowSecrets bool
	// Verbose has [Report.Text] print the notes too.
	Verbose bool
}

// Report is what a change does.
type Report struct {
	// Sound is set if all of the change was read, and it brings no error, renders, and is refused by no pool.
	Sound bool `json:"sound"`
	// Unknown is set if only what is in Unread keeps the change from being sound.
	Unknown bool `json:"unknown"`
	// Cost is the most that any node suffers: none, reload, restart, drain or reboot.
	Cost string `json:"cost"`
	// Partial is set if the cost may be higher, since part of the change was not read or cannot be rendered.
	Partial bool `json:"partial"`
	// Update is the release that the change takes the cluster to, or else empty.
	Update string `json:"update"`
	// Findings are those that the change brings, and any that keep the tree from being rendered or block the update.
	Findings finding.List `json:"findings"`
	// Unread are the parts of the change whose effect on nodes is not known, each with what would let it be read.
	Unread finding.List `json:"unread"`
	// Assumed is what the report rests on, with or without the change.
	Assumed finding.List `json:"assumed"`
	// Pools are those that the change reaches.
	Pools []Pool `json:"pools"`
	// IfEnforced is the report as it would be if the Policies that only inform were enforced.
	// It is nil unless the change touches one.
	IfEnforced *Report `json:"ifEnforced,omitempty"`

	// assumption is the one note that is always printed. It is empty if there is a cluster.
	assumption finding.Finding
	// isGo is set if the update was held against both the cluster and the release.
	isGo, isVerbose bool
	// isOneSided is set if the cost rests on a folder that only one side has. It is less if that was only moved.
	isOneSided bool
}

// Pool is what the change does to one pool. Its names are empty without a cluster,
// and To is empty where the cost is known and the new config is not.
type Pool struct {
	plan.Pool
	Changes []diff.Change `json:"changes"`
	// Empty is set if the cluster has no node in the pool. Its cost is then none.
	Empty bool `json:"empty"`
}

// Change compares two states of a tree, and takes what left it as deleted. A tree's mistakes are in the report.
// The error is that of [Options.Release], or else a [finding.List]: for a path that cannot be read, a cluster that
// cannot be rendered or a Version that is none. There is then no report. It changes no collection.
func Change(from, to *manifests.Collection, opts Options) (*Report, error) {
	from, to = cmp.Or(from, &manifests.Collection{}), cmp.Or(to, &manifests.Collection{})
	unreadable := slices.DeleteFunc(slices.Concat(from.Findings, to.Findings), func(f finding.Finding) bool {
		return f.Code != finding.CodeUnreadable && f.Code != finding.CodeLimit
	})
	if len(unreadable) > 0 {
		return nil, unreadable
	}
	whole := newChange(from, to)
	enforced := whole.enforced()
	r, err := review(enforced, opts)
	if err != nil {
		return nil, err
	}
	if whole.size() > enforced.size() {
		r.IfEnforced, err = review(whole, opts)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func review(c change, opts Options) (*Report, error) {
	target, err := newCluster(c, opts)
	if err != nil {
		return nil, err
	}
	r := &Report{Cost: noCost(), Pools: []Pool{}, isVerbose: opts.Verbose}
	if c.isEmpty && target.release != nil && !target.isAssumed && !target.isUpdated &&
		len(c.faults)+len(c.unseen) == 0 {
		message := "the cluster runs release " + target.version + " already, and there are no manifests to compare"
		return nil, finding.List{report.New(finding.CodeMissingInput, finding.Place{}, message,
			"give a later release with --release, or a change to compare with --from and --to")}
	}
	c.isEmpty = c.isEmpty && !target.isUpdated
	r.Findings, r.Unread = c.faults, slices.Concat(c.unread(), gapsInDump(opts.Cluster))
	isRendered := !c.isUnbuilt
	if !c.isUnbuilt && (len(c.came)+len(c.went) > 0 || !target.isAssumed) {
		isRendered, err = r.addEffects(c, target, opts)
	}
	if err != nil {
		return nil, err
	}
	r.conclude(isRendered)
	return r, nil
}

// addEffects adds all that takes a check or a render, and reports whether the tree after the change renders.
func (r *Report) addEffects(c change, target *cluster, opts Options) (isRendered bool, err error) {
	t, err := target.follow(c)
	if err != nil {
		return false, err
	}
	update := target.updateIn(c)
	checked := target.check(c.to, cmp.Or(update.version, target.version))
	r.Update, r.isGo = update.name(), target.isUpdated
	r.addFindings(update.blockers(t, target))
	if len(checked) > 0 {
		r.addFindings(without(checked, target.check(c.from, target.version)))
	}
	r.assumption = target.assumption()
	r.Assumed = t.caveats
	if target.isAssumed {
		r.Assumed = append(r.Assumed, r.assumption)
	}
	if t.after.result == nil {
		brought := without(t.refusals, t.oldFaults)
		r.addFindings(brought)
		r.Unread = append(r.Unread, report.AsWarnings(without(t.refusals, slices.Concat(brought, r.Findings)))...)
		return false, nil
	}
	outlook := foresee(c, t, target, update)
	r.Unread = append(r.Unread, outlook.unread...)
	steps, err := t.plan(outlook.Foresight)
	if err != nil {
		return true, err
	}
	r.addFindings(without(t.after.result.Rejected, slices.Concat(t.before.result.Rejected, checked)))
	own := outlook.withoutJudged(without(t.after.result.Findings, checked))
	added := without(own, t.before.result.Findings)
	r.addFindings(added)
	r.addFindings(c.editsInVain(t.after.result.Findings))
	if !target.isAssumed {
		r.Assumed = slices.Concat(r.Assumed, without(own, added), withoutRetuning(steps.Findings, own))
	}
	r.Pools, err = t.reached(steps, outlook.Foresight, opts)
	return true, err
}

// withoutRetuning drops a plan's warnings of TuneD's reboot if the render has its own, which name the cause.
func withoutRetuning(ofPlan, ofRender finding.List) finding.List {
	isRetuning := func(f finding.Finding) bool { return f.Code == finding.CodeKernelArgumentsPending }
	if !slices.ContainsFunc(ofRender, isRetuning) {
		return ofPlan
	}
	return slices.DeleteFunc(slices.Clone(ofPlan), isRetuning)
}

// addFindings leaves out what the report says already.
func (r *Report) addFindings(found finding.List) {
	r.Findings = slices.Concat(r.Findings, without(found, r.Findings))
}

// gapsInDump returns what may be missing from the cluster's objects.
func gapsInDump(dump *manifests.Collection) finding.List {
	var account read.Account
	if dump != nil {
		account = collections.Account(dump)
	}
	return slices.DeleteFunc(account.Gaps(), func(f finding.Finding) bool { return f.Severity == finding.Note })
}

// conclude sums the findings and the pools up.
func (r *Report) conclude(isRendered bool) {
	r.Findings, r.Unread, r.Assumed = inOrder(r.Findings), inOrder(r.Unread), inOrder(r.Assumed)
	isFaulty := r.Findings.Has(finding.Error)
	for _, pool := range r.Pools {
		isFaulty = isFaulty || pool.Refused
		if rankOf(pool.Cost) > rankOf(r.Cost) {
			r.Cost = pool.Cost
		}
	}
	r.Partial = !isRendered || len(r.Unread) > 0
	r.Sound, r.Unknown = !isFaulty && !r.Partial, !isFaulty && r.Partial
}
