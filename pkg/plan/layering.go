package plan

import "github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"

// layering says on which sides a pool's OS image is built in the cluster, as a MachineOSConfig asks.
type layering struct{ before, after bool }

func (l layering) switches() bool { return l.before != l.after }

func (p *planner) layeringOf(pair pairs.Pair) layering {
	l := layering{before: pair.From != nil && pair.From.Layered, after: pair.To.Layered}
	// A side without gates is only MachineConfigs and pools, which do not say that a MachineOSConfig is gone.
	if len(p.to.Gates) == 0 {
		l.after = l.after || l.before
	}
	return l
}

// addBuild adds a layered pool's build, and reports whether the nodes boot into another image.
func (p *planner) addBuild(pool *Pool, u update) bool {
	if !u.layering.after {
		return u.layering.before
	}
	const why = "the pool has on-cluster layering, so "
	if u.layering.before && p.cluster.rules.ReusesLayeredImages() && !u.mayChangeOS() {
		pool.addStep(Step{Action: "reuse-build", Reason: why +
			"its image is reused: the OS image, the kernel, its arguments and the extensions are unchanged"})
		return false
	}
	pool.addStep(Step{Action: "build", Reason: why + "the cluster builds and pushes its image before any node updates"})
	return true
}

func (u update) mayChangeOS() bool {
	for _, m := range u.moves {
		if len(m.changedOSFields()) > 0 {
			return true
		}
	}
	return len(u.unseen) > 0 || u.foreseesReboot()
}
