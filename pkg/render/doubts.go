package render

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// namesUnder renders the same input by other rules. It returns the rendered names, or none if the input is refused.
type namesUnder func(release.Rules) []string

// warnOfDoubts reports each change of upstream's that the build may or may not have, if the names depend on it.
// It renders nothing where the build's commit is known.
func warnOfDoubts(rules release.Rules, payload finding.Place, under namesUnder, log *report.Log) {
	doubts := rules.Doubts()
	if len(doubts) == 0 {
		return
	}
	before := under(doubts[0].Before)
	for _, doubt := range doubts {
		after := under(doubt.After)
		if !slices.Equal(before, after) {
			const remedy = "give the payload's image-references, which names upstream's commit, or --controller-version"
			message := fmt.Sprintf("the input does not say which build of %s this is, and the result depends on %s",
				rules.Name(), doubt)
			log.Add(finding.CodeUnsettledBuild, payload, message, remedy)
		}
		before = after
	}
}
