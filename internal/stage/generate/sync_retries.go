package generate

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// Retries says how far a controller has got with what it tries again, after a back-off, because it once failed.
type Retries int

const (
	// RetriesIfMended takes a retry to be done where the events may have mended its cause, and else to be pending.
	RetriesIfMended Retries = iota
	// RetriesPending takes none to be done.
	RetriesPending
	// RetriesDone takes all to be done.
	RetriesDone
)

// isRetried reports whether the controller has tried a failed sync again, and notes that this is open.
func (c *controllers) isRetried(what string, mayBeMended bool) bool {
	if !slices.Contains(c.retriable, what) {
		c.retriable = append(c.retriable, what)
	}
	return c.events.Retries == RetriesDone || (c.events.Retries == RetriesIfMended && mayBeMended)
}

// mayMend reports whether the events can remove the cause for which a config of the family has failed.
func (c *controllers) mayMend(family names.Family) bool {
	return c.events.touch(ofKind(kindOf(family))) || c.events.touch(ofKind("MachineConfigPool"))
}

// nodeConfigIsRetried follows a sync of the Node config that stopped half way, at a failed KubeletConfig.
func (c *controllers) nodeConfigIsRetried() bool {
	isHalfDone := func(pool string) bool {
		isEdited := c.events.changed("MachineConfig", names.FromNodeConfig(pool)) ||
			c.events.changed("MachineConfig", names.FromFeatureGates(pool))
		return c.disagree(pool) && !isEdited
	}
	if !isHalfDone(names.Worker) && !isHalfDone(names.Master) {
		return false
	}
	return c.isRetried("the cluster's kubelet settings", c.anyFailed(names.Kubelet) && c.mayMend(names.Kubelet))
}
