package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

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
	s := optional.Value(selector)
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

// listed returns the values that the rule allows, or none if it allows more than it names.
func (r *labelRule) listed() []string {
	if r.allows(absent) || r.allows(anyOther) {
		return nil
	}
	return slices.DeleteFunc(r.telling(), func(value string) bool { return !r.allows(value) })
}

// leadsInto reports whether the other rule allows a value that r names, or all that r allows.
func (r *labelRule) leadsInto(other *labelRule) bool {
	if values := r.listed(); values != nil {
		return slices.ContainsFunc(values, other.allows)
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
