package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
)

// cause is what nodes must share to be told of together.
type cause struct {
	message.Message
	// pool is set where the remedy depends on it, and detail where the message alone does not tell causes apart.
	pool, detail string
}

// causeOf returns why a node has failed, or is bound to.
func (c *cluster) causeOf(n *node) (cause, bool) {
	if n.isDegraded() {
		return causeInReason(n), true
	}
	// The daemon gives up on a drain after an hour, and the controller's log tells of one that is failing.
	if n.isDraining() && strings.Contains(c.files.Drains[n.name].Text, "has been failing") {
		return cause{Message: message.Message{Kind: message.DrainFailed}}, true
	}
	// A daemon notices that a config has gone at its next sync.
	for _, name := range []string{n.current, n.desired} {
		if c.lacks(name, n.pool) {
			return cause{Message: message.Message{Kind: message.MissingConfig, Subject: name}}, true
		}
	}
	return cause{}, false
}

// lacks reports whether a rendered config is gone from the cluster, and not just left out of the dump.
func (c *cluster) lacks(name string, p *pool) bool {
	_, dumped := c.rendered[name]
	hasConfigs := p != nil && c.rendered[p.target()] != nil && len(c.unparsed) == 0
	return names.IsRendered(name, "") && !dumped && hasConfigs
}

func causeInReason(n *node) cause {
	found := cause{Message: message.Parse(n.reason)}
	if n.state == stateUnreconcilable && found.Kind == message.Unknown {
		found.Kind = message.Unreconcilable
	}
	switch found.Kind {
	case message.MissingConfig, message.BootstrapMismatch, message.DrainFailed:
	case message.PullFailed:
		found.detail = message.WhyPullFailed(n.reason)
	case message.Unknown, message.VersionSkew:
		found = cause{detail: strings.ReplaceAll(n.reason, n.name, "")}
	default:
		found.pool = n.poolName()
	}
	return found
}

// degradedTroubles has one trouble for each cause among the nodes.
func (c *cluster) degradedTroubles() []Trouble {
	causes := map[*node]cause{}
	var failed []*node
	for _, n := range c.nodes {
		if found, ok := c.causeOf(n); ok {
			causes[n] = found
			failed = append(failed, n)
		}
	}
	var troubles []Trouble
	for _, nodes := range groupBy(failed, func(n *node) cause { return causes[n] }) {
		t := c.explain(causes[nodes[0]], nodes)
		if first := nodes[0]; first.isDegraded() {
			t.Message = c.quote(first.reason)
		}
		if host := nodes[0].host; host != nil {
			t.Evidence = slices.Insert(t.Evidence, 0, "The message is from "+host.Failure.File+".")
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
		t := troubleOf(UnknownMessage, nodes, "the daemon is degraded, and its message is unknown to this program")
		t.mend("Read what led up to it", daemonLog(nodes[0]))
		return t
	}
	return c.reportedDrift(found.Message, nodes)
}

func (c *cluster) failedDrain(nodes []*node) Trouble {
	summary := report.Count(len(nodes), "node") + " cannot drain, so the update cannot start there"
	t := troubleOf(DrainFailed, nodes, summary)
	var budgets []string
	for _, n := range nodes {
		failure := c.files.Drains[n.name]
		var pods []string
		for _, pod := range message.StuckPods(failure.Text + "\n" + n.reason) {
			pods = append(pods, pod.Namespace+"/"+pod.Name)
			budgets = append(budgets, command("oc", "get", "poddisruptionbudgets", "--namespace="+pod.Namespace))
		}
		if len(pods) > 0 {
			t.notef("%s still has the pods %s.", n.name, inWords(pods))
		} else if failure.Text != "" {
			t.notef("The controller's log says of %s: %s", n.name, c.quote(failure.Text))
		}
	}
	if len(budgets) == 0 {
		t.mend("Find the pods that stay", controllerLog()+" | "+command("grep", "-F", "node "+nodes[0].name+": "))
		budgets = []string{command("oc", "get", "poddisruptionbudgets", "--all-namespaces")}
	}
	slices.Sort(budgets)
	t.mend("Relax the PodDisruptionBudget that allows no disruption, or scale its workload up; the drain then goes on",
		slices.Compact(budgets)...)
	return t
}

func (c *cluster) failedPull(image, why string, nodes []*node) Trouble {
	summary := fmt.Sprintf("%s cannot pull the OS image", report.Count(len(nodes), "node"))
	t := troubleOf(PullFailed, nodes, summary+": "+cmp.Or(why, "see the message"))
	t.notef("The image is %s.", image)
	first := nodes[0]
	if owner := c.imageOverride(c.poolOrStandIn(first.poolName()), image); owner != "" {
		t.notef("MachineConfig %s names it in place of the release's own.", owner)
		t.mend("If the name is wrong, correct it", oc("edit", "machineconfig", owner))
	}
	switch why {
	case message.Unauthorized:
		t.mend("Give the cluster a pull secret, pull-secret.json, that the registry accepts",
			command("oc", "set", "data", "secret/pull-secret", "-n", "openshift-config",
				"--from-file=.dockerconfigjson=pull-secret.json"))
	case message.Untrusted:
		t.mend("Add the registry's CA to the ConfigMap that additionalTrustedCA names", imageInput().edit)
	case message.Unsigned:
		t.mend("Look at the policy", onNode(first, "cat", names.PolicyPath))
	case message.Absent:
		t.mend("Copy the image to a mirror that the node uses", onNode(first, "cat", names.RegistriesPath))
	case message.DiskFull:
		t.mendEach("Free some space", onNode(first, "crictl", "rmi", "--prune"))
	case message.Unresolved, message.Unreachable:
		t.mend("Check the node's DNS, proxy and mirrors",
			onNode(first, "cat", "/etc/resolv.conf", proxyPath, names.RegistriesPath))
	}
	t.mend("Try the pull on the node; once it works, the daemon goes on by itself",
		onNode(first, "podman", "pull", "--authfile", names.PullSecretPath, "--", image))
	return t
}

// imageOverride returns the user's MachineConfig that gives a pool this OS image, or "".
func (c *cluster) imageOverride(p *pool, image string) string {
	for _, f := range slices.Backward(c.selected(p)) {
		if !isGenerated(f) && (f.Spec.OSImageURL == image || f.Spec.BaseOSExtensionsContainerImage == image) {
			return f.Name
		}
	}
	return ""
}
