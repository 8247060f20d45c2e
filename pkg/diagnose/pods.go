package diagnose

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/gathered"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
)

const crashLoop = "CrashLoopBackOff"

// isStuck allows for the few crashes of a pod that starts before the API answers: the kubelet's delay grows with each.
func isStuck(pod *gathered.Pod) bool {
	if pod.Waits != crashLoop {
		return pod.Waits == "ImagePullBackOff" || strings.HasSuffix(pod.Waits, "Error")
	}
	delay, _, _ := strings.Cut(strings.TrimPrefix(pod.Why, "back-off "), " ")
	waited, err := time.ParseDuration(delay)
	return err != nil || waited > time.Minute
}

// podTroubles has the operator's programs that cannot run. Such a program reports nothing, so the status that
// it last gave its nodes, its pools or the cluster operator may look sound.
func (c *cluster) podTroubles() []Trouble {
	reporting := map[string]*node{} // the status of a pod on any other node is stale
	for _, n := range where(c.nodes, func(n *node) bool { return !n.silent }) {
		reporting[n.name] = n
	}
	stuck := map[string][]*gathered.Pod{}
	for _, name := range slices.Sorted(maps.Keys(c.files.Pods)) {
		if pod := c.files.Pods[name]; isStuck(pod) && reporting[pod.Node] != nil {
			cause := pod.Program + pod.Waits + strings.ReplaceAll(pod.Crash.Text, pod.Node, "")
			stuck[cause] = append(stuck[cause], pod)
		}
	}
	var troubles []Trouble
	for _, cause := range slices.Sorted(maps.Keys(stuck)) {
		var nodes []*node
		for _, pod := range stuck[cause] {
			nodes = append(nodes, reporting[pod.Node])
		}
		troubles = append(troubles, c.stuckPod(stuck[cause][0], nodes))
	}
	return troubles
}

// stuckPod is given the first pod of those that share a cause, and the nodes of them all.
func (c *cluster) stuckPod(pod *gathered.Pod, nodes []*node) Trouble {
	t := Trouble{Kind: OperatorFailed, Summary: "the " + pod.Program + " cannot start"}
	if pod.Program == gathered.Daemon {
		t = troubleOf(OperatorFailed, nodes, t.Summary+" on "+report.Count(len(nodes), "node")+
			", so no update is applied there")
	}
	t.Message = c.quote(pod.Why)
	t.notef("Pod %s is in %s.", pod.Name, c.quote(pod.Waits))
	if pod.Waits != crashLoop {
		t.mend("See why in the pod's events", oc("describe", "pod", pod.Name, "-n", operatorNamespace))
		return t
	}
	t.Message = c.quote(cmp.Or(pod.Crash.Text, pod.Why))
	if pod.Crash.Text != "" {
		t.notef("The message is from %s.", pod.Crash.File)
	}
	if message.Mentions(pod.Crash.Text, "rpm-ostree") {
		t.mend("See why the node's rpm-ostree fails, and fix that; the daemon starts again by itself",
			onNode(nodes[0], "journalctl", "-b", "-u", "rpm-ostreed"))
	}
	t.mend("Read the log of its last run",
		oc("logs", "pod", pod.Name, "-n", operatorNamespace, "-c", pod.Program, "--previous"))
	return t
}
