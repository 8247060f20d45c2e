package diagnose

import (
	"maps"
	"path"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
)

// failedDrain needs no command for the drain itself: upstream's drain controller tries until it succeeds.
func (c *cluster) failedDrain(nodes []*node) Trouble {
	summary := report.Count(len(nodes), "node") + " cannot drain, so the update cannot start there"
	t := troubleOf(DrainFailed, nodes, summary)
	held := map[message.Hold][]message.Pod{}
	for _, n := range nodes {
		failure := c.files.Drains[n.name]
		pods := message.StuckPods(failure.Text + "\n" + n.reason)
		for _, pod := range pods {
			t.notef("On %s, pod %s %s.", n.name, path.Join(pod.Namespace, pod.Name), pod.Hold)
			held[pod.Hold] = append(held[pod.Hold], pod)
		}
		if len(pods) == 0 && failure.Text != "" {
			t.notef("The controller's log says of %s: %s", n.name, c.quote(failure.Text))
		}
	}
	if len(held) == 0 {
		t.notef("The dump names no pod. A PodDisruptionBudget, a webhook or a terminating pod can block a drain.")
		t.mend("Find the pods that block the drain, and why",
			controllerLog()+" | "+command("grep", "-F", "node "+nodes[0].name+": "))
	}
	for _, hold := range slices.Sorted(maps.Keys(held)) {
		mendHold(&t, hold, held[hold])
	}
	return t
}

// strayDrains offers no uncordon: upstream's drainNode cordons the node again at each try.
func (c *cluster) strayDrains() []Trouble {
	nodes := where(c.nodes, (*node).hasStrayDrain)
	if len(nodes) == 0 {
		return nil
	}
	summary := "the controller is asked to drain " + report.Count(len(nodes), "node") + " with no update under way"
	t, first := troubleOf(DrainFailed, nodes, summary), nodes[0]
	t.notef("The state is Done, but desiredDrain still asks for a drain, as when annotations are set by hand.")
	t.mendEach("Unless you want that drain, withdraw it; the controller then uncordons the node, with no reboot",
		oc("annotate", "node", first.name, "--overwrite", annotationPrefix+"desiredDrain=uncordon-"+first.current))
	return []Trouble{t}
}

func mendHold(t *Trouble, hold message.Hold, pods []message.Pod) {
	var budgets []string
	for _, pod := range pods {
		budgets = append(budgets, command("oc", "get", "poddisruptionbudgets", scopeOf(pod)))
	}
	slices.Sort(budgets)
	budgets = slices.Compact(budgets)
	switch first := pods[0]; hold {
	case message.Refused:
		t.mend("Find the PodDisruptionBudget that allows no disruption", budgets...)
		t.mend("Scale its workload up, or relax the budget, which lets the workload go down; the drain then continues")
	case message.TwoBudgets:
		t.mend("Narrow the budgets' selectors until only one selects the pod; the drain then continues", budgets...)
	case message.Webhook:
		t.mend("Fix the webhook that the error names, or do what it asks; the drain then continues",
			command("oc", "get", "validatingwebhookconfigurations"))
	case message.Terminating:
		t.mend("Look at the pod's finalizers, volumes and grace period",
			command("oc", "get", "pods", scopeOf(first), "--field-selector=metadata.name="+first.Name, "-o", "yaml"))
		if first.Namespace != "" {
			t.mend("As a last resort, delete it by force; it loses unsaved data, and may run beside its successor",
				oc("delete", "pod", first.Name, scopeOf(first), "--grace-period=0", "--force"))
		}
	}
}

func scopeOf(pod message.Pod) string {
	if pod.Namespace == "" {
		return "--all-namespaces"
	}
	return "--namespace=" + pod.Namespace
}
