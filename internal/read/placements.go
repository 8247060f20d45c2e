package read

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// A hub takes a Policy to clusters through a PlacementBinding, which names a placement, and Policies or PolicySets.
// Namespaces are ignored here, since a kustomization often sets them: objects of one name count together.

const (
	kindPolicy    = "Policy"
	kindPolicySet = "PolicySet"
	kindBinding   = "PlacementBinding"
	// kindPlacement stands for a PlacementRule too.
	kindPlacement = "Placement"
)

// hubObject names an object on a hub.
type hubObject struct{ kind, name string }

// placer is a Policy, a PolicySet or a PlacementBinding, with what it takes to tell whether it bears on nodes.
type placer struct {
	hubObject
	// members are a set's Policies, or a binding's subjects.
	members []hubObject
	// placement is a binding's.
	placement string
	// hasNodeConfig is set for a Policy that holds something for nodes.
	hasNodeConfig bool
	// enforces is set for a Policy that applies that, and for a binding that has its subjects enforced.
	enforces bool
}

// unwrapPolicy takes a Policy's objects, and notes whether any is for nodes.
func (res *result) unwrapPolicy(policy Document) {
	documents, unseen := len(res.documents), len(res.Unseen)
	for _, template := range policy.Root.Each("spec", "policy-templates") {
		if definition := template.Get("objectDefinition"); definition != nil {
			res.unwrap(inner(policy, definition))
		}
	}
	p := placer{hubObject: hubObject{kindPolicy, policy.Name}}
	for _, d := range res.documents[min(documents, len(res.documents)):] {
		p.hasNodeConfig, p.enforces = true, p.enforces || !d.OnlyInforms()
	}
	for _, u := range res.Unseen[min(unseen, len(res.Unseen)):] {
		if u.feeds == 0 {
			p.hasNodeConfig, p.enforces = true, p.enforces || !u.Informs
		}
	}
	if p.enforces {
		res.takes |= placements
	}
	res.placers = append(res.placers, p)
}

// notePlacing notes a placement, a PlacementBinding or a PolicySet.
func (res *result) notePlacing(d Document) {
	p := placer{hubObject: hubObject{d.Kind, d.Name}}
	switch d.Kind {
	case kindPolicySet:
		for _, policy := range d.Root.Each("spec", "policies") {
			p.members = append(p.members, hubObject{kindPolicy, policy.Text})
		}
	case kindBinding:
		p.placement = d.Root.Str("placementRef", "name")
		p.enforces = strings.EqualFold(d.Root.Str("bindingOverrides", "remediationAction"), "enforce")
		for _, subject := range d.Root.Each("subjects") {
			p.members = append(p.members, hubObject{subject.Str("kind"), subject.Str("name")})
		}
	default:
		p.kind = kindPlacement
	}
	if p.kind != kindPlacement {
		res.placers = append(res.placers, p)
	}
	unseen := res.noteUnseen(d, missed("this may take a Policy for nodes to other clusters", byHand))
	unseen.places, unseen.feeds = p.hubObject, placements
}

// hub is the placers of one or two states of a tree. A placement's name has the bindings that refer to it.
type hub struct {
	placers map[hubObject][]placer
	// hasPolicyForNodes is the answer for an object whose Policies are not in the tree.
	hasPolicyForNodes bool
}

func hubOf(accounts ...Account) hub {
	h := hub{placers: map[hubObject][]placer{}}
	for _, line := range slices.Concat(accounts...) {
		h.hasPolicyForNodes = h.hasPolicyForNodes || line.takes&placements != 0
		for _, p := range line.placers {
			h.placers[p.hubObject] = append(h.placers[p.hubObject], p)
			if p.kind == kindBinding {
				placement := hubObject{kindPlacement, p.placement}
				h.placers[placement] = append(h.placers[placement], p)
			}
		}
	}
	return h
}

// policiesOf returns the Policies that a binding names, by themselves or through a set.
// A set that is not in the tree is returned as it is.
func (h hub) policiesOf(p placer) []hubObject {
	var policies []hubObject
	for _, member := range p.members {
		if member.kind != kindPolicySet || h.placers[member] == nil {
			policies = append(policies, member)
			continue
		}
		for _, set := range h.placers[member] {
			policies = append(policies, set.members...)
		}
	}
	return policies
}

// overridden returns the names of the Policies that a binding has enforced, whatever they say.
func (h hub) overridden() map[string]bool {
	names := map[string]bool{}
	for object, placers := range h.placers {
		for _, p := range placers {
			if object.kind == kindBinding && p.enforces {
				for _, policy := range h.policiesOf(p) {
					names[policy.name] = true
				}
			}
		}
	}
	return names
}

// forNodes returns the placements, bindings and sets that are known to bear on nodes, as true, or not to, as false.
func (h hub) forNodes() map[hubObject]bool {
	overridden := h.overridden()
	applies := func(p placer) bool { return p.hasNodeConfig && (p.enforces || overridden[p.name]) }
	mayApply := func(policy hubObject) bool {
		if policy.kind != kindPolicy || h.placers[policy] == nil {
			return h.hasPolicyForNodes
		}
		return slices.ContainsFunc(h.placers[policy], applies)
	}
	bears := map[hubObject]bool{}
	for object, placers := range h.placers {
		bears[object] = slices.ContainsFunc(placers, func(p placer) bool {
			isOpen := len(p.members) == 0 && h.hasPolicyForNodes // a patch may fill them in
			return isOpen || slices.ContainsFunc(h.policiesOf(p), mayApply)
		})
	}
	return bears
}

// WithOverrides returns a tree's documents as its PlacementBindings have them applied: one may enforce a Policy.
func (a Account) WithOverrides(documents []Document) []Document {
	overridden := hubOf(a).overridden()
	if len(overridden) == 0 {
		return documents
	}
	documents = slices.Clone(documents)
	for i := range documents {
		if d := &documents[i]; overridden[d.policyName()] && d.policyName() != "" {
			d.Wrappers = slices.Clone(d.Wrappers)
			root := d.Wrappers[0].Root.With(doc.Node{Kind: doc.String, Text: "enforce"}, "spec", "remediationAction")
			d.Wrappers[0].Root = &root
		}
	}
	return documents
}

// policyName is that of the Policy that holds the document, or "".
func (d *Document) policyName() string {
	if len(d.Wrappers) == 0 || !d.Wrappers[0].isPolicy() || d.Wrappers[0].Kind != kindPolicy {
		return ""
	}
	return d.Wrappers[0].Name
}
