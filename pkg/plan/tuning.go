package plan

import (
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
)

// isRetuned reports whether the move has TuneD work out new kernel arguments, which neither config shows.
func isRetuned(pair pairs.Pair) bool {
	pending := pair.To.Config.Annotations[names.RetunedAnnotation]
	return pending != "" && (pair.From == nil || pair.From.Config.Annotations[names.RetunedAnnotation] != pending)
}

func (p *planner) warnIfRetuned(pair pairs.Pair) {
	if isRetuned(pair) {
		p.log.Add(finding.CodeKernelArgumentsPending, finding.Place{Object: "MachineConfigPool " + pair.Name},
			"TuneD works out new kernel arguments on a node, so the pool's final rendered name is not known",
			"allow time for a second reboot of each node")
	}
}
