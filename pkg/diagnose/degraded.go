package diagnose

import (
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/gathered"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
)

// cause is what nodes must share to be told of together.
type cause struct {
	message.Message
	// pool is set where the remedy depends on it, and detail where the message alone does not tell causes apart.
	pool, detail string
}

// causesOf returns why a node has failed, or is bound to.
func (c *cluster) causesOf(n *node) []cause {
	var causes []cause
	// A daemon notices that a config has gone at its next sync, whatever it says until then.
	for _, name := range slices.Compact([]string{n.current, n.desired}) {
		if c.lacks(name) && len(causes) == 0 {
			causes = append(causes, cause{Message: message.Message{Kind: message.MissingConfig, Subject: name}})
		}
	}
	switch {
	case n.isDegraded():
		said := c.causeInError(n)
		if said.Kind == message.MissingConfig || said.Kind == message.BootstrapMismatch {
			return []cause{said}
		}
		if said.Kind != message.Unknown || len(causes) == 0 {
			causes = append(causes, said)
		}
	// The daemon gives up on a drain after an hour, and the controller's log tells of one that is failing.
	case n.isDraining() && !n.hasStrayDrain() && strings.Contains(c.files.Drains[n.name].Text, "has been failing"):
		causes = append(causes, cause{Message: message.Message{Kind: message.DrainFailed}})
	}
	return causes
}

// lacks reports whether a rendered config is gone from the cluster, and not just left out of the dump.
func (c *cluster) lacks(name string) bool {
	_, dumped := c.rendered[name]
	hasConfigs := len(c.rendered) > 0 && len(c.unparsed) == 0 && !c.lostObjects
	return names.IsRendered(name, "") && !dumped && hasConfigs
}

// errorOf returns a node's reason, completed from the places where some releases leave the cause.
func (c *cluster) errorOf(n *node) string {
	if logged := c.loggedError(n); logged.Text != "" {
		return logged.Text
	}
	isOldOS := message.Parse(n.reason).Kind == message.WrongOSImage
	if isOldOS && n.notFinalized != "" && message.RootCause(n.reason) == "" {
		return n.reason + "; possible root cause: " + n.notFinalized
	}
	return n.reason
}

// loggedError returns what a daemon's log has of the failed OS update that its node reports.
func (c *cluster) loggedError(n *node) gathered.Line {
	said := message.Parse(n.reason)
	if said.Kind != message.RebaseFailed {
		return gathered.Line{}
	}
	var unnamed gathered.Line
	for _, pod := range slices.Sorted(maps.Keys(c.files.Pods)) {
		switch daemon := c.files.Pods[pod]; {
		case !strings.Contains(daemon.FailedRebase.Text, said.Subject):
		case daemon.Node == n.name:
			return daemon.FailedRebase
		case daemon.Node == "":
			unnamed = daemon.FailedRebase
		}
	}
	return unnamed
}

func (c *cluster) noteLoggedError(t *Trouble, n *node) {
	if logged := c.loggedError(n); logged.Text != "" {
		t.notef("The daemon's log says: %s (%s)", c.quote(message.Innermost(logged.Text)), logged.File)
	} else if c.errorOf(n) != n.reason {
		t.notef("At its last shutdown, ostree said: %s", c.quote(n.notFinalized))
	}
}

// causeInError goes by the innermost error. Kind Unknown leaves the cause to be found in the node's update.
func (c *cluster) causeInError(n *node) cause {
	text := c.errorOf(n)
	found := cause{Message: message.Parse(text)}
	obstacle, _ := message.ObstacleIn(text)
	whyNotPulled := message.WhyPullFailed(text)
	switch {
	case n.state == stateUnreconcilable && found.Kind == message.Unknown:
		found.Kind = message.Unreconcilable
	case n.failsFirstPull():
		found.Message = message.Message{Kind: message.PullFailed, Subject: message.PulledImage(text)}
	case found.Kind == message.RebaseFailed && whyNotPulled != "" && obstacle == "":
		found.Kind = message.PullFailed
	case found.Kind == message.RebaseFailed, found.Kind == message.VersionSkew, message.RootCause(text) != "":
		found.Kind = message.Unknown
	case found.Kind == message.Unknown && whyNotPulled != "" && message.PulledImage(text) != "":
		found.Message = message.Message{Kind: message.PullFailed, Subject: message.PulledImage(text)}
	}
	switch found.Kind {
	case message.MissingConfig, message.BootstrapMismatch, message.DrainFailed:
	case message.PullFailed:
		found.detail = whyNotPulled
	case message.Unknown:
		// Nodes share a cause only if they take the same update.
		return cause{pool: n.current + " " + n.desired, detail: strings.ReplaceAll(text, n.name, "")}
	default:
		found.pool = n.poolName()
	}
	return found
}

// degradedTroubles has one trouble for each cause among the nodes.
func (c *cluster) degradedTroubles() []Trouble {
	var causes []cause
	sharing := map[cause][]*node{}
	for _, n := range c.nodes {
		for _, found := range c.causesOf(n) {
			if sharing[found] == nil {
				causes = append(causes, found)
			}
			sharing[found] = append(sharing[found], n)
		}
	}
	var troubles []Trouble
	for _, found := range causes {
		nodes := sharing[found]
		t := c.explain(found, nodes)
		if first := nodes[0]; first.isDegraded() {
			t.Message = c.quote(first.reason)
		}
		if host := nodes[0].host; host != nil {
			t.Evidence = slices.Insert(t.Evidence, 0, "The message is from "+host.LastFailure().File+".")
		}
		troubles = append(troubles, t)
	}
	return troubles
}

func (c *cluster) explain(found cause, nodes []*node) Trouble {
	switch found.Kind {
	case message.MissingConfig, message.BootstrapMismatch:
		return c.missingConfig(found.Message, nodes)
	case message.Unreconcilable:
		return c.unreconcilableNodes(found.Subject, nodes)
	case message.DrainFailed:
		return c.failedDrain(nodes)
	case message.PullFailed:
		return c.failedPull(found.Subject, found.detail, nodes)
	case message.Unknown:
		return c.failedUpdate(nodes)
	}
	return c.reportedDrift(found.Message, nodes)
}
