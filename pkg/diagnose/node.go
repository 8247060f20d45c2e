package diagnose

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/gathered"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const annotationPrefix = "machineconfiguration.openshift.io/"

// The daemon's states.
const (
	stateDone           = "Done"
	stateDegraded       = "Degraded"
	stateUnreconcilable = "Unreconcilable"
)

// node is what the daemon and the kubelet say of a machine.
type node struct {
	name   string
	labels map[string]string
	// pool is nil if none of the dump's manages the node. rivals are the custom pools that all select it.
	pool   *pool
	rivals []string

	current, desired string
	state, reason    string
	// changesImage is set while the node moves to an image that was built in the cluster.
	changesImage bool
	// requestedDrain and appliedDrain are "drain-" or "uncordon-", and a rendered name.
	requestedDrain, appliedDrain string
	cordoned                     bool
	// notReady words the condition by which upstream counts the node as not ready, if there is one.
	notReady string
	// overdue is set if the node has been down for longer than a reboot takes.
	overdue bool
	// isStarting is set for a Node that is minutes old, and not ready yet.
	isStarting bool
	// silent is set if its kubelet has stopped reporting, and awaitsCertificate if that is for want of a certificate.
	silent, awaitsCertificate bool
	// successor is the Node that reports from the address of this silent one, if any.
	address   string
	successor *node
	// notFinalized is why ostree could not finish the last update at shutdown.
	notFinalized string
	// cpus is 0 if the dump does not tell.
	cpus int

	// isListed is set if the dump has the Node. Otherwise its pool tells of it, or the log of this host.
	isListed bool
	host     *gathered.Host
}

// nodeOf reads a Node of a dump that was made at the given time.
func nodeOf(object *manifests.ClusterNode, now time.Time) *node {
	annotation := func(key string) string { return object.Annotations[annotationPrefix+key] }
	return &node{
		name: object.Name, labels: object.Labels, isListed: true,
		current: annotation("currentConfig"), desired: annotation("desiredConfig"),
		state: annotation("state"), reason: annotation("reason"),
		changesImage:   annotation("currentImage") != annotation("desiredImage"),
		requestedDrain: annotation("desiredDrain"), appliedDrain: annotation("lastAppliedDrain"),
		cordoned: object.Unschedulable, notReady: whyNotReady(object.Conditions),
		overdue: isOverdue(object.Conditions, now), silent: slices.ContainsFunc(object.Conditions, isSilence),
		notFinalized: annotation("ostree-finalize-staged-failure"), cpus: object.CPUs,
	}
}

func reportedNode(name string, p *pool, reason string) *node {
	return &node{name: name, pool: p, state: stateDegraded, reason: reason}
}

func isSilence(condition manifests.NodeCondition) bool {
	return condition.Type == "Ready" && condition.Status == "Unknown"
}

func whyNotReady(conditions []manifests.NodeCondition) string {
	// A silent kubelet leaves every condition Unknown, and Ready, which says most, is the last.
	for _, condition := range slices.Backward(conditions) {
		healthy := "False"
		if condition.Type == "Ready" {
			healthy = "True"
		}
		if condition.Status != healthy {
			text := fmt.Sprintf("%s is %s: %s", condition.Type, condition.Status, condition.Message)
			return strings.TrimSuffix(text, ": ")
		}
	}
	return ""
}

// longestReboot allows for a large bare-metal machine.
const longestReboot = 30 * time.Minute

func isOverdue(conditions []manifests.NodeCondition, now time.Time) bool {
	return slices.ContainsFunc(conditions, func(condition manifests.NodeCondition) bool {
		since, err := time.Parse(time.RFC3339, condition.LastTransitionTime)
		return condition.Type == "Ready" && condition.Status != "True" && err == nil && now.Sub(since) > longestReboot
	})
}

// longestStart allows for a new node to pull and start its network's pods.
const longestStart = 10 * time.Minute

// mayBeStarting is given the times at which the Node and the dump were made.
func (n *node) mayBeStarting(created string, now time.Time) bool {
	since, err := time.Parse(time.RFC3339, created)
	isNew := err == nil && now.Sub(since).Abs() < longestStart
	return isNew && strings.HasPrefix(n.notReady, "Ready is False")
}

// lastHeartbeat tells when a dump was made, to within a few minutes.
func lastHeartbeat(nodes []manifests.ClusterNode) time.Time {
	var last time.Time
	for _, n := range nodes {
		for _, condition := range n.Conditions {
			if beat, err := time.Parse(time.RFC3339, condition.LastHeartbeatTime); err == nil && beat.After(last) {
				last = beat
			}
		}
	}
	return last
}

// hasHostname allows for one of the two names being qualified.
func (n *node) hasHostname(hostname string) bool {
	return n.name == hostname || strings.HasPrefix(n.name, hostname+".") || strings.HasPrefix(hostname, n.name+".")
}

// poolName falls back on the name of the node's config, where the dump lacks its pool.
func (n *node) poolName() string {
	switch {
	case n.pool != nil:
		return n.pool.Name
	case n.host != nil:
		return names.Master
	}
	return names.PoolOf(cmp.Or(n.current, n.desired))
}

func (n *node) isDegraded() bool { return n.state == stateDegraded || n.state == stateUnreconcilable }

// isDone reports whether the daemon has done all that it was asked to.
func (n *node) isDone() bool {
	return n.state == stateDone && n.current != "" && n.current == n.desired && !n.changesImage
}

// isJoining reports whether the node's daemon has yet to say which config it runs, or the node is still starting.
func (n *node) isJoining() bool { return (n.current == "" || n.isStarting) && !n.isDegraded() }

func (n *node) isUpdating() bool {
	return !n.isDone() && !n.isDegraded() && !n.isJoining() && !n.overdue
}

// isHeld reports whether a node is out of service for a reason of its own.
// One that updates is cordoned too, and not ready while it reboots.
func (n *node) isHeld() bool {
	return !n.isUpdating() && !n.isDegraded() && !n.isStarting && (n.notReady != "" || n.cordoned)
}

// hasKnownOutage reports whether a node is down for a reason that has a trouble of its own.
func (n *node) hasKnownOutage() bool { return n.awaitsCertificate || n.successor != nil }

func (n *node) isUpdated() bool { return n.isDone() && n.current == n.pool.target() }

// isPending reports whether the node waits for its turn to update.
func (n *node) isPending() bool { return n.isDone() && n.pool.target() != "" && !n.isUpdated() }

func (n *node) isDraining() bool {
	return strings.HasPrefix(n.requestedDrain, "drain-") && n.requestedDrain != n.appliedDrain
}

// hasStrayDrain reports whether a drain is asked for that no update needs. The daemon's completeUpdate withdraws
// its request before it says Done, so this is left by annotations that were set by hand.
func (n *node) hasStrayDrain() bool { return n.isDone() && n.isDraining() && n.notReady == "" }

func (n *node) isDrained() bool {
	return n.cordoned && strings.HasPrefix(n.appliedDrain, "drain-")
}

// failsFirstPull reports whether a machine has yet to get the daemon's image.
func (n *node) failsFirstPull() bool { return n.host != nil && n.host.Failure.Text == "" }

// isUnavailable is the node controller's rule. A node that failed on its way to
// another config is spared, so that the controller can send it to a third.
func (n *node) isUnavailable() bool {
	failedOnItsWay := n.isDegraded() && n.current != n.desired
	return n.notReady != "" || n.cordoned || (!n.isDone() && !failedOnItsWay)
}

func where(nodes []*node, test func(*node) bool) []*node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return !test(n) })
}

func namesOf(nodes []*node) []string {
	var list []string
	for _, n := range nodes {
		list = append(list, n.name)
	}
	return list
}

// groupBy keeps the order of the nodes, and of each group's first.
func groupBy[Key comparable](nodes []*node, keyOf func(*node) Key) [][]*node {
	var groups [][]*node
	index := map[Key]int{}
	for _, n := range nodes {
		key := keyOf(n)
		if _, seen := index[key]; !seen {
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], n)
	}
	return groups
}

// troubleOf starts a trouble that some nodes share.
func troubleOf(kind Kind, nodes []*node, summary string) Trouble {
	inPools := map[string]bool{}
	for _, n := range nodes {
		inPools[n.poolName()] = true
	}
	delete(inPools, "")
	return Trouble{Kind: kind, Summary: summary, Nodes: namesOf(nodes), Pools: slices.Sorted(maps.Keys(inPools))}
}
