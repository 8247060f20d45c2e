package verify

import (
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// maxExperiments bounds the time: each takes up to two renders, and those grow with the number of inputs.
const maxExperiments = 500

// experiment returns the inputs that are proven to change a render, and then those that could not be tried.
func (v *verifier) experiment(cluster side) []Cause {
	all := differences(&v.install.in, &cluster.in)
	causes, rendered := make([]Cause, len(all)), make([]bool, len(all))
	for i, d := range all {
		causes[i] = newCause(d.object, d.change)
	}
	parallel.Each(min(len(all), maxExperiments), func(i int) {
		rendered[i] = v.install.try(all[i], &cluster, v.opts, &causes[i])
		// An input may matter only beside another that differs, so try both ways.
		if len(causes[i].Pools) == 0 && cluster.try(all[i], &v.install, v.opts, &causes[i]) {
			rendered[i] = true
		}
	})
	if len(all) > maxExperiments {
		message := fmt.Sprintf("%d inputs differ, and only the first %d are tried", len(all), maxExperiments)
		v.log.Add(finding.CodeIncompleteInput, finding.Place{}, message, "fix the proven causes, and verify again")
	}
	var proven, untried []Cause
	for i, cause := range causes {
		switch {
		case len(cause.Pools) > 0:
			proven = append(proven, cause)
		case !rendered[i]:
			cause.Change += " (not tried, so it may not be a cause)"
			untried = append(untried, cause)
		}
	}
	return append(proven, untried...)
}

// try renders the side with one input taken from the other, and fills in what that changes.
func (s *side) try(d difference, other *side, opts render.Options, cause *Cause) (rendered bool) {
	in := s.in
	d.swap(&in, &other.in)
	result, err := render.Render(&in, opts)
	if err != nil {
		return false
	}
	cause.addEffects(s.result, result)
	return true
}
