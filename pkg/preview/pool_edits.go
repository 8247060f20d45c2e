package preview

import (
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
)

// judgePool deals with the edits of a pool whose cost only a dump can show.
func (o *outlook) judgePool(pool read.Document) {
	old := o.oldState(pool)
	selector, paused := []string{"spec", "nodeSelector"}, []string{"spec", "paused"}
	// The operator owns the selectors of its own pools, and a manifest with none keeps the stored one.
	setsSelector := old != nil && !names.IsBuiltIn(pool.Name) && valueOf(&pool, selector) != ""
	if setsSelector && o.differs(pool, selector...) && !o.renders[1].HasNodes {
		o.cannotTell(pool.At("spec.nodeSelector"),
			"nodes that enter or leave the pool may reboot, and no Nodes were given", giveDump)
	}
	if !o.cluster.isAssumed {
		return
	}
	if valueOf(old, paused) == "true" && valueOf(&pool, paused) != "true" {
		o.cannotTell(pool.At("spec.paused"),
			"the nodes now take any update that has waited for the pause to end", giveDump)
	}
	if o.differs(pool, "spec", "osImageStream") {
		o.cannotTell(pool.At("spec.osImageStream"), mayChangeOS, giveDump)
	}
}
