package generate

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/kubelet"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// syncKubelet follows the kubelet controller, and returns the KubeletConfigs that remain.
//
// Its sync of the Node config makes each pool's 97 MachineConfig, then looks at each KubeletConfig, and then,
// unless one has failed, makes each pool's 98. Nothing sets it to work when a pool is created.
func (c *controllers) syncKubelet() []*config {
	var said report.Log
	kubelet.ValidateNode(c.Input.Node, c.Rules, &said)
	isValid := c.accept(&said)
	syncs := isValid && c.nodeConfigIsDue()
	mayRefresh := isValid && c.events.Refresh && !c.latencyIsSkipped()

	configs := c.syncConfigs(names.Kubelet, c.kubeletConfigs(c.bases, c.log), syncs || c.events.Restart)
	getsThrough := !c.anyFailed(names.Kubelet)
	for _, pool := range c.Pools {
		base, fromNode := c.bases[pool.Name], c.held[names.FromNodeConfig(pool.Name)]
		refreshes := mayRefresh && !c.disagree(pool.Name)
		if syncs || (refreshes && fromNode != nil) {
			base.report(pool.Name, c.log)
			had := optional.Value(fromNode).Spec.KernelArguments
			made := c.fromNodeConfig(pool.Name, base, had)
			if !syncs && !slices.ContainsFunc(had, c.isOfOtherCgroupMode) {
				made.Spec.KernelArguments = had // no sync is owed, so one that is missing was removed by hand
			}
			c.update(made)
		}
		isHeld := c.held[names.FromFeatureGates(pool.Name)] != nil
		isDue := c.events.Restart || (getsThrough && (syncs || (refreshes && isHeld)))
		if isDue && c.hasGatesConfig() {
			base.report(pool.Name, c.log)
			c.update(c.fromFeatureGates(pool.Name, base))
		}
	}
	if syncs {
		c.deleteOutdated(names.Kubelet, "97-")
	}
	if c.events.Restart {
		c.deleteOutdated(names.Kubelet, "98-")
	}
	return configs
}

func (c *controllers) anyFailed(family names.Family) bool {
	for key, r := range c.records {
		if key.family == family && r.failure != "" {
			return true
		}
	}
	return false
}

func (c *controllers) nodeConfigIsDue() bool {
	switch {
	case c.events.Restart:
		return true
	case c.events.changed("Node", "cluster") && !c.latencyIsSkipped():
		return true
	case c.events.touch(ofKind("APIServer")) && c.Rules.KubeletWatchesAPIServer():
		return true
	}
	return c.nodeConfigIsRetried()
}

// disagree reports whether a pool's 97 and 98 MachineConfigs differ: a sync stopped half way, or one was edited.
func (c *controllers) disagree(pool string) bool {
	fromNode, fromGates := c.held[names.FromNodeConfig(pool)], c.held[names.FromFeatureGates(pool)]
	return fromNode != nil && fromGates != nil && !sameFiles(fromNode, fromGates)
}

// The worker latency profiles.
const (
	defaultLatency = "Default"
	mediumLatency  = "MediumUpdateAverageReaction"
	highLatency    = "LowUpdateSlowReaction"
)

func profileOf(node *manifests.Node) string {
	return cmp.Or(optional.Value(node).Spec.WorkerLatencyProfile, defaultLatency)
}

// latencyIsSkipped reports a step between the default profile and the slowest, which the controller does not act on.
func (c *controllers) latencyIsSkipped() bool {
	held := c.held[names.FromNodeConfig(names.Worker)]
	if held == nil {
		return false
	}
	from, to := latencyIn(held.Config), profileOf(c.Input.Node)
	if before := optional.Value(c.events.Before).Node; before != nil && c.events.changed("Node", "cluster") {
		from = profileOf(before)
	}
	return from != to && from != mediumLatency && to != mediumLatency
}
