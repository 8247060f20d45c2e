package preview

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// transition is the cluster's render on each side of the change.
type transition struct {
	// after is nil if the change cannot be rendered, and refusals then say why.
	before, after *render.Result
	refusals      finding.List
	// drifted are the pools that the cluster does not have as the tree before the change does.
	drifted []string
	// caveats say why the two renders are not simply those of the two trees.
	caveats finding.List
}

// follow applies each tree whole. Where the first cannot be, as one that serves several
// clusters, it applies only the objects that differ, so that an old fault hides no change.
func (c *cluster) follow(from, to *manifests.Collection) *transition {
	t := &transition{}
	if at, isFaulty := c.renderBefore(t, from, to); isFaulty {
		const message = "the tree before the change cannot be rendered whole, " +
			"so only the objects that the change touches are applied"
		t.caveat(at, message, "run check on it, and exclude what is not this cluster's")
		newlyUnread := without(to.Findings, from.Findings)
		stillUnread := refusalsIn(without(to.Findings, newlyUnread))
		t.caveats = append(t.caveats, report.AsWarnings(stillUnread)...)
		from, to = from.Without(to), to.Without(from)
		to.Findings = newlyUnread
		c.renderBefore(t, from, to)
	}
	if t.before == nil {
		nothing := &manifests.Collection{}
		bare, _ := c.render(nothing, nothing) // a fault here is among the refusals below
		t.before = cmp.Or(bare, c.asItIs)
	}
	t.after, t.refusals = c.render(from, to)
	for _, pool := range t.before.Pools {
		if !c.isAssumed && renderedName(c.asItIs, pool.Name) != pool.Config.Name {
			t.drifted = append(t.drifted, pool.Name)
		}
	}
	if len(t.drifted) > 0 {
		message := "the cluster does not hold the tree as it is before the change, which alone would update " +
			inWords(t.drifted) + "; the cost allows for that, and the differences do not"
		t.caveat(finding.Place{}, message, "apply the tree first, or take a newer dump")
	}
	return t
}

// renderBefore fills in the first render. It reports where the tree stops that, or stops a pool that was sound.
func (c *cluster) renderBefore(t *transition, from, to *manifests.Collection) (at finding.Place, isFaulty bool) {
	if c.isAssumed {
		c.assumedPools = guessPools(from, to)
	}
	var refusals finding.List
	t.before, refusals = c.render(from, from)
	if t.before == nil {
		return refusals[0].Place, true
	}
	for _, pool := range t.before.Pools {
		stored := c.asItIs.Pool(pool.Name)
		if isStuck(pool) && (stored == nil || !isStuck(*stored)) {
			return pool.Object.At(""), true
		}
	}
	return finding.Place{}, false
}

func isStuck(pool render.Pool) bool { return len(pool.Refusals) > 0 }

func (t *transition) caveat(at finding.Place, message, remedy string) {
	t.caveats = append(t.caveats, report.New(finding.CodeIncompleteInput, at, message, remedy))
}

// rolledOut returns a render as it is once every node runs its pool's config.
func rolledOut(result *render.Result) *render.Result {
	done := *result
	done.Pools = slices.Clone(result.Pools)
	for i := range done.Pools {
		pool := &done.Pools[i]
		pool.Running = nil
		pool.Object.Status.Configuration.Name = pool.Config.Name
		pool.Nodes = slices.Clone(pool.Nodes)
		for i := range pool.Nodes {
			pool.Nodes[i].CurrentConfig = pool.Config.Name
		}
	}
	return &done
}

func renderedName(result *render.Result, pool string) string {
	if found := result.Pool(pool); found != nil {
		return found.Config.Name
	}
	return ""
}
