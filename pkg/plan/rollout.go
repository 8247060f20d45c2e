package plan

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// settingsOf returns the pool's object for the roll-out. A render of an install, or a
// lone config, knows less of the pool than a cluster does, and so yields to the other side.
func (p *planner) settingsOf(pair pairs.Pair) manifests.MachineConfigPool {
	next := pair.To.Object
	if pair.From == nil || p.to.HasNodes || hasStatus(&next) {
		return next
	}
	now := pair.From.Object
	now.Spec.Paused = now.Spec.Paused || next.Spec.Paused
	now.Spec.MaxUnavailable = cmp.Or(next.Spec.MaxUnavailable, now.Spec.MaxUnavailable)
	return now
}

// hasStatus reports whether a cluster has counted the pool's nodes.
func hasStatus(pool *manifests.MachineConfigPool) bool {
	return pool.Status.MachineCount > 0 || pool.Status.Other["observedGeneration"] != nil
}

func (p *planner) addRollOut(pool *Pool, pair pairs.Pair) {
	settings := p.settingsOf(pair)
	size, isCounted := settings.Status.MachineCount, hasStatus(&settings)
	updating := size
	if nodes, known := p.nodesOf(pair); known {
		size, updating, isCounted = len(nodes), len(pool.Nodes), true
	}
	var reason string
	pool.AtATime, reason = paceOf(&settings, size, isCounted)
	switch {
	case isCounted && size == 0:
		reason = "this pool has no nodes"
	case isCounted:
		reason = countNodes(updating, size) + ", " + reason
	}
	pool.Paused = settings.Spec.Paused
	if pool.Paused {
		reason += "; the pool is paused, so nothing happens until it is resumed"
	}
	pool.addStep(Step{Action: "roll-out", Reason: reason})
}

func paceOf(pool *manifests.MachineConfigPool, size int, isCounted bool) (atATime, reason string) {
	limit := cmp.Or(string(pool.Spec.MaxUnavailable), "1")
	count, isValid := pools.MaxUnavailable(pool, size)
	switch {
	case !isValid:
		return "0", fmt.Sprintf("none at a time, until maxUnavailable is a count or a percentage and not %q", limit)
	case pool.Name == names.Master || pool.Name == names.Arbiter:
		reason = "1 at a time, to keep etcd's quorum"
		if limit != "1" {
			reason += "; first set the pool's maxUnavailable from " + limit + " to 1"
		}
		return "1", reason
	case !isCounted && strings.HasSuffix(limit, "%"):
		return limit, limit + " of the nodes at a time, rounded down, and at least 1"
	}
	return strconv.Itoa(count), fmt.Sprintf("%d at a time", count)
}

func countNodes(updating, size int) string {
	switch {
	case size == 1:
		return "1 node"
	case updating < size:
		return fmt.Sprintf("%d of %d nodes", updating, size)
	}
	return fmt.Sprintf("%d nodes", size)
}
