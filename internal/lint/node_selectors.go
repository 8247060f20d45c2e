package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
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
	slices.SortStableFunc(custom, func(a, b customPool) int { return cmp.Compare(a.Name, b.Name) })
	for i, pool := range custom {
		shares := func(other customPool) bool {
			return other.Name != pool.Name && (pool.givesNodesTo(other) || other.givesNodesTo(pool))
		}
		if j := slices.IndexFunc(custom[:i], shares); j >= 0 {
			subject := "nodes with " + shownSelector(pool.Spec.NodeSelector) + " are"
			c.reportShared(pool.MachineConfigPool, custom[j].Name, subject)
		}
	}
	c.checkNodes()
}

// checkNodes finds the overlaps that only the nodes' own labels show.
func (c *cluster) checkNodes() {
	reported := map[string]bool{}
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
	const message = "%s in the pool %s too, and upstream stops managing a node that is in two custom pools"
	c.log.Add(finding.CodeNodeSelector, pool.At(nodeSelectorField), fmt.Sprintf(message, subject, other),
		"give each pool a label that the other's nodes lack, or join the pools")
}

// isValidNodeSelector reports an invalid selector, with which upstream can place no node in any pool.
func (c *cluster) isValidNodeSelector(pool *manifests.MachineConfigPool) bool {
	var faults report.Log
	objects.CheckSelector(&pool.Object, nodeSelectorField, pool.Spec.NodeSelector, &faults)
	for _, f := range faults.Findings() {
		c.log.Add(finding.CodeNodeSelector, f.Place, f.Message+", so no pool's nodes are updated", f.Remedy)
	}
	return !faults.Refused()
}

func (p customPool) whyEmpty() (reason, remedy string) {
	ownLabel := fmt.Sprintf(`select a label of its own, such as node-role.kubernetes.io/%s: ""`, p.Name)
	if len(p.byLabel) == 0 {
		return "its nodeSelector is missing or empty, which selects none", ownLabel
	}
	if label := p.contradiction(); label != "" {
		return fmt.Sprintf("no value of %s meets all that is asked of it", label), "remove one of the requirements"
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

// Two states of a label that no selector can name, since they are not valid values.
const (
	absent   = "(absent)"
	anyOther = "(any other)"
)

// labelRule is all that a selector asks of one label.
type labelRule struct {
	label        string
	requirements []manifests.Requirement
}

func requirementsOf(selector *manifests.Selector) []manifests.Requirement {
	s := ignition.Value(selector)
	var all []manifests.Requirement
	for _, label := range slices.Sorted(maps.Keys(s.MatchLabels)) {
		all = append(all, manifests.Requirement{Key: label, Operator: "In", Values: []string{s.MatchLabels[label]}})
	}
	return append(all, s.MatchExpressions...)
}

func splitByLabel(selector *manifests.Selector) map[string]*labelRule {
	rules := map[string]*labelRule{}
	for _, r := range requirementsOf(selector) {
		if rules[r.Key] == nil {
			rules[r.Key] = &labelRule{label: r.Key}
		}
		rules[r.Key].requirements = append(rules[r.Key].requirements, r)
	}
	return rules
}

func (r *labelRule) allows(value string) bool {
	labels := map[string]string{}
	if value != absent {
		labels[r.label] = value
	}
	return (&manifests.Selector{MatchExpressions: r.requirements}).Matches(labels)
}

// telling returns one value for each case that the rule tells apart.
func (r *labelRule) telling() []string {
	values := []string{absent, anyOther}
	for _, requirement := range r.requirements {
		values = append(values, requirement.Values...)
	}
	return values
}

// leadsInto reports whether the other rule allows a value that r names, or all that r allows.
func (r *labelRule) leadsInto(other *labelRule) bool {
	if !r.allows(absent) && !r.allows(anyOther) {
		isShared := func(value string) bool { return r.allows(value) && other.allows(value) }
		return slices.ContainsFunc(r.telling(), isShared)
	}
	isOnlyOurs := func(value string) bool { return r.allows(value) && !other.allows(value) }
	return !slices.ContainsFunc(append(r.telling(), other.telling()...), isOnlyOurs)
}

func shownSelector(selector *manifests.Selector) string {
	var parts []string
	for _, r := range requirementsOf(selector) {
		part := r.Key + " " + r.Operator
		if len(r.Values) > 0 {
			part += fmt.Sprintf(" %q", r.Values)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " and ")
}
