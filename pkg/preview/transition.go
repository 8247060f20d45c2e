package preview

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/apply"
	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// transition is the cluster on each side of the change.
type transition struct {
	// after has no result if the change cannot be rendered, and refusals then say why.
	before, after side
	refusals      finding.List
	// oldFaults are why the objects that the change touches could not be rendered before it either.
	oldFaults finding.List
	// drifted are the pools that the cluster does not have as the tree before the change does.
	drifted []string
	// caveats say why the two renders are not simply those of the two trees.
	caveats finding.List
}

// follow applies each tree. It fails if the cluster cannot be rendered even without one.
func (c *cluster) follow(change change) (*transition, error) {
	t := &transition{}
	*hidden.In(&c.opts) = c.isAssumed // its names are not printed
	var bare side
	if !c.isAssumed {
		var refusals finding.List
		if bare, refusals = c.render(nil, nil, false); bare.result == nil {
			return nil, refusals
		}
	}
	change = c.renderBefore(t, change, bare.result)
	if t.before.result == nil {
		var refusals finding.List
		if t.before, refusals = c.render(nil, nil, false); t.before.result == nil {
			return nil, refusals
		}
	}
	t.after, t.refusals = c.render(change.from, change.to, true)
	if slices.ContainsFunc(change.faults, report.Refuses) {
		t.after.result = nil // a file that does not parse must not pass for a deletion
	}
	for _, pool := range t.before.result.Pools {
		if !c.isAssumed && renderedName(bare.result, pool.Name) != pool.Config.Name {
			t.drifted = append(t.drifted, pool.Name)
		}
	}
	if len(t.drifted) > 0 {
		message := "the cluster is behind the base branch. Catching up will also update " + inWords(t.drifted) +
			", which is not in the diff below"
		const remedy = "apply the base branch first, or take a newer must-gather"
		t.caveats = append(t.caveats, report.New(finding.CodeIncompleteInput, finding.Place{}, message, remedy))
	}
	return t, nil
}

// renderBefore fills in the first side, and returns the change as it was applied. So that an old fault hides no
// change, it leaves out the untouched objects that are at fault, then the old states of changed objects that fail by
// themselves, or else all that the change does not touch.
func (c *cluster) renderBefore(t *transition, change change, bare *render.Result) change {
	const triesByObject = 3 // each render stops at the first stage with a fault
	var unapplied []read.Document
	for tries := 0; ; {
		var faults finding.List
		if t.before, faults = c.renderOld(change, unapplied, bare); len(faults) == 0 {
			return change
		}
		rest, isLess := change.leavingOut(func(d read.Document) bool { return isBlamed(d, faults) })
		if isLess && tries < triesByObject {
			t.addCaveat("the preview leaves out this unchanged object, which cannot be rendered: ", faults[0])
			change, tries = rest, tries+1
			continue
		}
		rest, isLess = change.leavingOut(func(read.Document) bool { return true })
		_, own := c.renderOld(rest, unapplied, bare)
		t.oldFaults = append(t.oldFaults, own...)
		blamed := slices.DeleteFunc(slices.Clone(change.went), func(d read.Document) bool {
			return !isBlamed(d, t.oldFaults)
		})
		switch {
		case len(blamed) > len(unapplied):
			t.addCaveat("the preview takes it that no node got this object before the change: ", own[0])
			unapplied = blamed
		case isLess:
			const what = "the preview applies only the changed objects, since the old manifests cannot be rendered: "
			t.addCaveat(what, faults[0])
			change = rest
		default:
			return change
		}
	}
}

// renderOld renders the tree before the change without some of its objects, and says what fails.
func (c *cluster) renderOld(change change, leftOut []read.Document, bare *render.Result) (side, finding.List) {
	if c.isAssumed {
		c.assumedPools = guessPools(change.from, change.to)
	}
	old := apply.Without(change.from, leftOut)
	before, faults := c.render(old, old, false)
	if before.result != nil {
		faults = newlyStuck(before.result, bare)
	}
	return before, faults
}

func (t *transition) addCaveat(what string, fault finding.Finding) {
	t.caveats = append(t.caveats, report.New(finding.CodeAssumed, fault.Place, what+fault.Message, ""))
}

func isBlamed(d read.Document, faults finding.List) bool {
	object := d.At("").Object
	return slices.ContainsFunc(faults, func(f finding.Finding) bool { return f.Object == object })
}

// newlyStuck returns why a tree stops a pool that renders without it. Bare is nil for an assumed cluster.
func newlyStuck(result, bare *render.Result) finding.List {
	for _, pool := range result.Pools {
		if isStuck(&pool) && (bare == nil || !isStuck(bare.Pool(pool.Name))) {
			refusal := report.New(finding.CodeRefusedChange, finding.Place{}, pool.Refusals[0], "")
			return append(slices.Clone(result.Rejected), refusal)
		}
	}
	return nil
}

func isStuck(pool *render.Pool) bool { return pool != nil && len(pool.Refusals) > 0 }

func renderedName(result *render.Result, pool string) string {
	if found := result.Pool(pool); found != nil {
		return found.Config.Name
	}
	return ""
}
