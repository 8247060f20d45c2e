package pools

import (
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// SpellSelector writes a selector as oc's --selector takes it.
func SpellSelector(s *manifests.Selector) string {
	var terms []string
	for _, key := range slices.Sorted(maps.Keys(s.MatchLabels)) {
		terms = append(terms, key+"="+s.MatchLabels[key])
	}
	for _, r := range s.MatchExpressions {
		switch r.Operator {
		case "Exists":
			terms = append(terms, r.Key)
		case "DoesNotExist":
			terms = append(terms, "!"+r.Key)
		default:
			terms = append(terms, r.Key+" "+strings.ToLower(r.Operator)+" ("+strings.Join(r.Values, ",")+")")
		}
	}
	return strings.Join(terms, ",")
}
