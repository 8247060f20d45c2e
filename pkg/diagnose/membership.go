package diagnose

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const rolePrefix = "node-role.kubernetes.io/"

// joinsPool is what it costs when the node controller's getPoolsForNode finds a node's pool.
const joinsPool = " (a node drains and reboots if it lacks that pool's config)"

// membershipTroubles has the nodes that no pool manages, and that so never update.
func (c *cluster) membershipTroubles() []Trouble {
	unmanaged := where(c.nodes, func(n *node) bool {
		mayLackItsPool := len(c.pools) == 0 || (len(c.unparsed) > 0 && len(n.rivals) == 0) ||
			c.lacksPoolOf(n, names.Master) || c.lacksPoolOf(n, names.Worker)
		return n.isListed && n.pool == nil && !mayLackItsPool && n.labels["kubernetes.io/os"] != "windows"
	})
	var troubles []Trouble
	for _, nodes := range groupBy(unmanaged, func(n *node) string { return fmt.Sprint(n.rivals, n.roles()) }) {
		if len(nodes[0].rivals) > 0 {
			troubles = append(troubles, c.inSeveralPools(nodes))
		} else {
			troubles = append(troubles, c.inNoPool(nodes))
		}
	}
	for _, p := range c.pools {
		troubles = append(troubles, c.lostToMaster(p)...)
	}
	return troubles
}

// lostToMaster tells of a custom pool that selects only control plane nodes. Upstream's GetPoolsForNode leaves those in
// pool master, and the custom pool then calls itself updated.
func (c *cluster) lostToMaster(p *pool) []Trouble {
	if !c.hasOwnConfig(p) || len(p.nodes)+p.Status.MachineCount > 0 {
		return nil
	}
	nodes := c.poolOrStandIn(names.Master).where(func(n *node) bool {
		return n.isListed && !p.Spec.NodeSelector.Empty() && p.Spec.NodeSelector.Matches(n.labels)
	})
	if len(nodes) == 0 {
		return nil
	}
	summary := fmt.Sprintf("pool %s selects only control plane nodes, so its config reaches no node", p.Name)
	t := troubleOf(TwoPools, nodes, summary)
	t.notef("Pool %s selects %s, but a control plane node always stays in pool master.",
		p.Name, selectorText(p.Spec.NodeSelector))
	t.mend("If it is not meant for these nodes, narrow its nodeSelector"+joinsPool,
		oc("edit", "machineconfigpool", p.Name))
	t.mend("Otherwise give its MachineConfigs and kubelet configs to pool master; " + rollsOut + outage(nodes[0]))
	return []Trouble{t}
}

// hasOwnConfig knows a custom pool whose config is not just the workers'. Equal configs' names end in the same hash.
func (c *cluster) hasOwnConfig(p *pool) bool {
	hashOf := func(p *pool) string { return strings.TrimPrefix(p.target(), "rendered-"+p.Name) }
	return p.Name != names.Master && hashOf(p) != hashOf(c.poolOrStandIn(names.Worker))
}

// roles returns the node's role labels.
func (n *node) roles() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(n.labels)), func(key string) bool {
		return !strings.HasPrefix(key, rolePrefix)
	})
}

func (c *cluster) inSeveralPools(nodes []*node) Trouble {
	first := nodes[0]
	summary := fmt.Sprintf("the custom pools %s select the same nodes, so none manages them", inWords(first.rivals))
	t := Trouble{Kind: TwoPools, Summary: summary, Pools: first.rivals, Nodes: namesOf(nodes)}
	for _, name := range first.rivals {
		t.notef("Pool %s selects %s.", name, selectorText(c.pool(name).Spec.NodeSelector))
	}
	for _, kept := range first.rivals {
		if removals := c.labelsToRemove(first, kept); len(removals) > 0 {
			arguments := append([]string{"--"}, removals...)
			t.mendEach("To leave them in pool "+kept+joinsPool, oc("label", "node", first.name, arguments...))
		}
	}
	if len(t.Remedies) == 0 {
		t.mend("Narrow a pool's nodeSelector"+joinsPool, oc("edit", "machineconfigpool", first.rivals[0]))
	}
	return t
}

// labelsToRemove returns the arguments of "oc label" that leave a node in one of its pools, or none if there are none.
func (c *cluster) labelsToRemove(n *node, kept string) []string {
	labels := maps.Clone(n.labels)
	selects := func(name string) bool { return c.pool(name).Spec.NodeSelector.Matches(labels) }
	var removals []string
	for _, rival := range n.rivals {
		for _, key := range slices.Sorted(maps.Keys(labels)) {
			if rival == kept || !selects(rival) {
				break
			}
			delete(labels, key)
			isKubelets := strings.HasPrefix(key, "kubernetes.io/") // it would put the label back
			if selects(kept) && !selects(rival) && !isKubelets {
				removals = append(removals, key+"-")
			} else {
				labels[key] = n.labels[key]
			}
		}
		if rival != kept && selects(rival) {
			return nil
		}
	}
	return removals
}

func (c *cluster) inNoPool(nodes []*node) Trouble {
	first := nodes[0]
	summary := fmt.Sprintf("no pool selects %s, so no update is applied there", report.Count(len(nodes), "node"))
	t := Trouble{Kind: NoPool, Summary: summary, Nodes: namesOf(nodes)}
	t.notef("Role labels: %s.", cmp.Or(inWords(first.roles()), "none"))
	for _, p := range c.pools {
		t.notef("Pool %s selects %s.", p.Name, selectorText(p.Spec.NodeSelector))
	}
	// The pool whose config the node runs is the one that it came from.
	home := cmp.Or(c.pool(first.poolName()), c.poolOrStandIn(names.Worker))
	selector := cmp.Or(home.Spec.NodeSelector, &manifests.Selector{})
	if len(selector.MatchLabels) == 0 {
		t.mend("Have a pool select them"+joinsPool, oc("edit", "machineconfigpool", home.Name))
		return t
	}
	arguments := append([]string{"--overwrite", "--"}, labelPairs(selector.MatchLabels)...)
	t.mendEach("Label them for pool "+home.Name+joinsPool, oc("label", "node", first.name, arguments...))
	return t
}

func labelPairs(labels map[string]string) []string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		pairs = append(pairs, key+"="+labels[key])
	}
	return pairs
}

// selectorText spells a selector as oc's --selector takes it.
func selectorText(selector *manifests.Selector) string {
	if selector.Empty() {
		return "nothing"
	}
	return pools.SpellSelector(selector)
}
