package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const nodeSelectorField = "spec.nodeSelector"

// customPool is a pool with its node selector split by label.
type customPool struct {
	*manifests.MachineConfigPool
	byLabel map[string]*labelRule
}

// checkNodeSelectors reports the custom pools that can have no node, and those that share nodes.
func (c *cluster) checkNodeSelectors() {
	var custom []customPool
	for i := range c.in.Pools {
		pool := &c.in.Pools[i]
		// A pool that selects no MachineConfig has its finding, and is most often a patch.
		if !c.isValidNodeSelector(pool) || names.IsBuiltIn(pool.Name) || pool.Spec.MachineConfigSelector.Empty() {
			continue
		}
		p := customPool{pool, splitByLabel(pool.Spec.NodeSelector)}
		if reason, remedy := p.whyEmpty(); reason != "" {
			c.log.Add(finding.CodeEmptyPool, pool.At(nodeSelectorField), "the pool can have no node: "+reason, remedy)
		}
		if len(p.byLabel) > 0 && p.contradiction() == "" {
			custom = append(custom, p)
		}
	}
	reported := map[string]bool{}
	c.checkOverlaps(custom, reported)
	c.checkNodes(reported)
}

// checkOverlaps reports each pool whose nodes are sure to be another's too, and notes both in reported.
func (c *cluster) checkOverlaps(custom []customPool, reported map[string]bool) {
	slices.SortStableFunc(custom, func(a, b customPool) int { return cmp.Compare(b.Name, a.Name) })
	index := indexPools(custom)
	for _, pool := range custom {
		if reported[pool.Name] {
			continue
		}
		if other, found := index.sharerOf(pool); found {
			reported[pool.Name], reported[other.Name] = true, true
			subject := "nodes with " + shownSelector(pool.Spec.NodeSelector) + " are"
			c.reportShared(pool.MachineConfigPool, other.Name, subject)
		}
	}
}

// checkNodes finds the overlaps that only the nodes' own labels show.
func (c *cluster) checkNodes(reported map[string]bool) {
	for _, member := range c.in.Nodes {
		_, rivals := pools.OfNode(member.Labels, c.in.Pools)
		slices.Sort(rivals)
		rivals = slices.Compact(rivals)
		if len(rivals) < 2 || reported[rivals[1]] {
			continue
		}
		reported[rivals[1]] = true
		i := slices.IndexFunc(c.in.Pools, func(p manifests.MachineConfigPool) bool { return p.Name == rivals[1] })
		c.reportShared(&c.in.Pools[i], rivals[0], "the node "+member.Name+" is")
	}
}

func (c *cluster) reportShared(pool *manifests.MachineConfigPool, other, subject string) {
	const message = "%s in the pool %s too, and the Machine Config Operator stops managing a node that is in two " +
		"custom pools"
	c.log.Add(finding.CodeNodeSelector, pool.At(nodeSelectorField), fmt.Sprintf(message, subject, other),
		"give each pool a label that the other's nodes lack, or join the pools")
}

// isValidNodeSelector reports an invalid selector, with which upstream can place no node in any pool.
func (c *cluster) isValidNodeSelector(pool *manifests.MachineConfigPool) bool {
	var faults report.Log
	objects.CheckSelector(&pool.Object, nodeSelectorField, pool.Spec.NodeSelector, &faults)
	for _, f := range faults.Findings() {
		code := unlessPlaceholder(finding.CodeNodeSelector, shownSelector(pool.Spec.NodeSelector))
		c.log.Add(code, f.Place, f.Message+", so no pool's nodes are updated", f.Remedy)
	}
	return !faults.Refused()
}

func (p customPool) whyEmpty() (reason, remedy string) {
	ownLabel := fmt.Sprintf(`select a label of its own, such as node-role.kubernetes.io/%s: ""`, p.Name)
	if len(p.byLabel) == 0 {
		return "its nodeSelector is missing or empty, which selects none", ownLabel
	}
	if label := p.contradiction(); label != "" {
		return fmt.Sprintf("no value of %s meets all of the selector's requirements", label),
			"remove one of the requirements"
	}
	for _, label := range []string{"node-role.kubernetes.io/master", "node-role.kubernetes.io/control-plane"} {
		if rule := p.byLabel[label]; rule != nil && !rule.allows(absent) {
			return "it asks for " + label + ", and a master always stays in the master pool",
				"give the MachineConfigs the role master, and remove the pool"
		}
	}
	if rule := p.byLabel["kubernetes.io/os"]; rule != nil && rule.allows("windows") && !rule.allows("linux") {
		return "it asks for Windows nodes, which no pool manages", "remove the pool"
	}
	return "", ""
}

// contradiction returns a label whose requirements no node can meet, or "".
func (p customPool) contradiction() string {
	for _, label := range slices.Sorted(maps.Keys(p.byLabel)) {
		if rule := p.byLabel[label]; !slices.ContainsFunc(rule.telling(), rule.allows) {
			return label
		}
	}
	return ""
}

// givesNodesTo reports whether nodes that p is written for are the other's too, whatever further labels they have.
// Selectors on different labels may or may not meet in a node, and count as apart.
func (p customPool) givesNodesTo(other customPool) bool {
	for label, theirs := range other.byLabel {
		if ours := p.byLabel[label]; ours == nil || !ours.leadsInto(theirs) {
			return false
		}
	}
	return true
}

// nodeLabel is a label with its value.
type nodeLabel struct{ key, value string }

// poolIndex files each pool under the rarest label that its nodes must have, or under the zero label if they need
// none, so that not every pair of pools is compared.
type poolIndex map[nodeLabel][]customPool

func (p customPool) listedLabels() []nodeLabel {
	var labels []nodeLabel
	for _, key := range slices.Sorted(maps.Keys(p.byLabel)) {
		for _, value := range p.byLabel[key].listed() {
			labels = append(labels, nodeLabel{key, value})
		}
	}
	return labels
}

func indexPools(custom []customPool) poolIndex {
	uses := map[nodeLabel]int{}
	for _, pool := range custom {
		for _, label := range pool.listedLabels() {
			uses[label]++
		}
	}
	index := poolIndex{}
	for _, pool := range custom {
		labels := pool.listedLabels()
		if len(labels) == 0 {
			labels = []nodeLabel{{}}
		}
		rarest := slices.MinFunc(labels, func(a, b nodeLabel) int { return uses[a] - uses[b] })
		for _, label := range labels {
			if label.key == rarest.key {
				index[label] = append(index[label], pool)
			}
		}
	}
	return index
}

// sharerOf returns a pool to which p gives nodes.
func (index poolIndex) sharerOf(p customPool) (customPool, bool) {
	for _, label := range append(p.listedLabels(), nodeLabel{}) {
		for _, other := range index[label] {
			if other.Name != p.Name && p.givesNodesTo(other) {
				return other, true
			}
		}
	}
	return customPool{}, false
}
