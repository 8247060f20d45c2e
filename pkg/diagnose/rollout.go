package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
)

// rolloutTroubles says of each pool whether its update goes on, and what holds it if not.
func (c *cluster) rolloutTroubles() []Trouble {
	var troubles []Trouble
	for _, p := range c.pools {
		troubles = append(troubles, c.rollout(p)...)
	}
	return troubles
}

func (c *cluster) rollout(p *pool) []Trouble {
	// The nodes that are down for a known reason have a trouble of their own.
	held := p.where(func(n *node) bool {
		return n.isHeld() && !n.isLostToUpdate() && !n.hasKnownOutage() && !n.hasStrayDrain()
	})
	var troubles []Trouble
	switch {
	case p.Spec.Paused && c.isOutdated(p):
		troubles = append(troubles, c.paused(p))
	case p.isBlocked() && len(held) > 0:
		return []Trouble{c.blocked(p, held)}
	case p.isBlocked() && !p.hasValidLimit():
		troubles = append(troubles, invalidLimit(p))
	case p.isRollingOut():
		troubles = append(troubles, c.updating(p))
	}
	return append(troubles, c.unavailable(held)...)
}

func (p *pool) hasListedNodes() bool {
	return slices.ContainsFunc(p.nodes, func(n *node) bool { return n.isListed })
}

// isRollingOut goes by the pool's own status where the dump has no nodes.
func (p *pool) isRollingOut() bool {
	if !p.hasListedNodes() {
		return p.Status.MachineCount > 0 && p.Status.Configuration.Name != p.target()
	}
	return slices.ContainsFunc(p.nodes, func(n *node) bool { return n.isPending() || n.isUpdating() || n.isJoining() })
}

// isOutdated also counts an upgrade for which the pool has no new config yet.
func (c *cluster) isOutdated(p *pool) bool {
	if !p.hasListedNodes() && p.isRollingOut() {
		return true
	}
	return c.awaitsUpgrade(p) || slices.ContainsFunc(p.nodes, (*node).isPending)
}

func (p *pool) hasValidLimit() bool {
	_, valid := pools.MaxUnavailable(p.MachineConfigPool, len(p.nodes))
	return valid
}

// isBlocked reports whether nodes wait for a turn that cannot come, even once those that are updating are done.
func (p *pool) isBlocked() bool {
	pending := p.where((*node).isPending)
	limit, _ := pools.MaxUnavailable(p.MachineConfigPool, len(p.nodes))
	noneIsReady := !slices.ContainsFunc(pending, func(n *node) bool { return !n.isUnavailable() })
	return len(pending) > 0 && (len(p.where(takesAPlace)) >= limit || noneIsReady)
}

// takesAPlace reports whether a node counts against maxUnavailable, and will until someone mends it.
func takesAPlace(n *node) bool { return n.isDegraded() || n.isHeld() }

func (c *cluster) paused(p *pool) Trouble {
	t := Trouble{Kind: Paused, Pools: []string{p.Name}, Nodes: namesOf(p.where((*node).isPending))}
	t.Summary = fmt.Sprintf("pool %s is paused, so its outdated nodes will not update", p.Name)
	if c.awaitsUpgrade(p) {
		t.Nodes = namesOf(p.nodes)
		t.notef("They run %s, and the cluster is updating to %s.", c.versionOf(p), c.wantedVersion())
	} else {
		t.notef("They should run %s.", p.target())
	}
	t.mend("Unless the pause is meant to last, unpause the pool; the nodes then drain and reboot",
		patchPool(p, `"paused":false`))
	return t
}

func (c *cluster) blocked(p *pool, held []*node) Trouble {
	limit, _ := pools.MaxUnavailable(p.MachineConfigPool, len(p.nodes))
	taken := len(p.where(takesAPlace))
	why := "the nodes left to update are unavailable"
	if taken >= limit {
		why = fmt.Sprintf("unavailable nodes use up its maxUnavailable of %d", limit)
	}
	t := troubleOf(MaxUnavailable, held, fmt.Sprintf("pool %s is stuck: %s", p.Name, why))
	t.notef("Waiting for %s: %s.", p.target(), report.Count(len(p.where((*node).isPending)), "node"))
	c.explainUnavailable(&t, held)
	// A second master down would cost etcd its quorum, and an update that took one node down would take another.
	mayBeTheUpdate := func(n *node) bool { return n.isDegraded() || (n.notReady != "" && n.desired == p.target()) }
	if taken >= limit && p.Name != names.Master && !slices.ContainsFunc(p.nodes, mayBeTheUpdate) {
		t.mend("Or, if the pool can spare it, let one more node be out of service; it drains and reboots at once",
			patchPool(p, fmt.Sprintf(`"maxUnavailable":%d`, taken+1)))
	}
	return t
}

func invalidLimit(p *pool) Trouble {
	t := Trouble{Kind: MaxUnavailable, Pools: []string{p.Name}}
	t.Summary = fmt.Sprintf("pool %s is stuck: its maxUnavailable is neither a count nor a percentage", p.Name)
	t.notef("It is %q.", p.Spec.MaxUnavailable)
	t.mend("Correct it; the nodes then drain and reboot, one at a time", patchPool(p, `"maxUnavailable":1`))
	return t
}

// unavailable tells of nodes that hold up no update yet.
func (c *cluster) unavailable(held []*node) []Trouble {
	var troubles []Trouble
	for _, nodes := range groupBy(held, func(n *node) bool { return n.notReady != "" }) {
		kind, state := Cordoned, "cordoned"
		if nodes[0].notReady != "" {
			kind, state = NotReady, "not ready"
		}
		summary := fmt.Sprintf("pool %s has %s %s, which counts against its maxUnavailable",
			nodes[0].poolName(), report.Count(len(nodes), "node"), state)
		t := troubleOf(kind, nodes, summary)
		c.explainUnavailable(&t, nodes)
		troubles = append(troubles, t)
	}
	return troubles
}

func (c *cluster) explainUnavailable(t *Trouble, held []*node) {
	for _, nodes := range groupBy(held, func(n *node) string { return n.notReady }) {
		if why := nodes[0].notReady; why != "" {
			t.notef("Not ready: %s (%s).", inWords(namesOf(nodes)), c.quote(why))
		} else {
			t.notef("Cordoned: %s.", inWords(namesOf(nodes)))
		}
	}
	isFull := func(n *node) bool { return strings.HasPrefix(n.notReady, "DiskPressure is True") }
	if full := where(held, isFull); len(full) > 0 {
		freeSpace(t, full[0])
	}
	if down := where(held, func(n *node) bool { return n.notReady != "" && !isFull(n) }); len(down) > 0 {
		t.mend("Bring back each node that is not ready, or delete its Node if the machine is gone",
			oc("describe", "node", down[0].name))
		if down[0].silent && len(c.certificateRequests) == 0 {
			t.mend("If the machine runs, its kubelet's certificate may have expired: look for pending requests",
				command("oc", "get", "csr"))
		}
	}
	if cordoned := where(held, func(n *node) bool { return n.notReady == "" }); len(cordoned) > 0 {
		t.mend("Uncordon each node whose maintenance is over; it then takes pods, and any update that waits",
			uncordon(cordoned[0]))
	}
}

func (c *cluster) updating(p *pool) Trouble {
	active := p.where(func(n *node) bool { return n.isUpdating() || n.isJoining() })
	t := Trouble{Kind: Updating, Pools: []string{p.Name}, Nodes: namesOf(active)}
	t.Summary = fmt.Sprintf("pool %s is updating to %s", p.Name, p.target())
	if p.hasListedNodes() {
		t.notef("Updated: %d of %s.", len(p.where((*node).isUpdated)), report.Count(len(p.nodes), "node"))
	}
	for _, nodes := range groupBy(active, (*node).phase) {
		t.notef("%s: %s.", nodes[0].phase(), inWords(namesOf(nodes)))
	}
	if p.isBlocked() {
		t.notef("No other node starts until the failed ones are fixed.")
	}
	return t
}

func (n *node) phase() string {
	switch {
	case n.isStarting:
		return "New, and not ready yet"
	case n.isJoining():
		return "Joining, with no config yet"
	case n.isDraining():
		return "Draining"
	case n.notReady != "":
		return "Not ready, as in a reboot (look at the machine's console if that lasts)"
	}
	return "Applying the config"
}
