package diagnose

import (
	"slices"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/crio"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
)

// isLostToUpdate reports whether a node has gone down, and stayed so, with the update that its pool is taking.
func (n *node) isLostToUpdate() bool {
	if n.pool == nil || n.isDegraded() || n.isJoining() || n.hasKnownOutage() || !n.overdue {
		return false
	}
	running := n.pool.Status.Configuration.Name
	return n.current != n.desired || (n.isUpdated() && running != "" && running != n.current)
}

// downTroubles has the nodes that did not come back from an update.
func (c *cluster) downTroubles() []Trouble {
	var troubles []Trouble
	for _, nodes := range groupBy(where(c.nodes, (*node).isLostToUpdate), func(n *node) string { return n.desired }) {
		troubles = append(troubles, c.lostToUpdate(nodes))
	}
	return append(troubles, c.daemonless()...)
}

// daemonless has the nodes that joined long ago, and still have no config. The daemon's loadNodeAnnotations
// names one as soon as it starts, from the node's disk.
func (c *cluster) daemonless() []Trouble {
	now := lastHeartbeat(c.objects.Nodes)
	nodes := where(c.nodes, func(n *node) bool {
		joined, err := time.Parse(time.RFC3339, createdAt(c.nodeObjects[n.name]))
		return n.isJoining() && n.pool != nil && n.notReady == "" && err == nil && now.Sub(joined) > longestReboot
	})
	// If no Node has a config, the dump may have been stripped of its annotations.
	if len(nodes) == 0 || !slices.ContainsFunc(c.nodes, func(n *node) bool { return n.current != "" }) {
		return nil
	}
	t := troubleOf(UpdateFailed, nodes, "no update can reach "+report.Count(len(nodes), "node")+
		": the daemon does not run there, or the currentConfig annotation was removed")
	t.mend("See whether the daemon runs, and why not", daemonPod("get", nodes[0]), daemonLog(nodes[0]))
	t.mendEach("If it runs, restart it, so that it restores the annotation; an outdated node then drains and reboots",
		daemonPod("delete", nodes[0]))
	return []Trouble{t}
}

func (c *cluster) lostToUpdate(nodes []*node) Trouble {
	first := nodes[0]
	from := first.current
	if from == first.desired {
		from = first.pool.Status.Configuration.Name
	}
	u := c.decodeUpdate(first.pool, from, first.desired)
	touched := u.where(part.isTouched)
	summary := report.Count(len(nodes), "node") + " went down with an update, and did not come back"
	t := troubleOf(UpdateFailed, nodes, summary)
	t.notef("The kubelet has been down for over %.0f minutes (%s).", longestReboot.Minutes(), c.quote(first.notReady))
	c.noteKubeletSettings(&t, first, touched)
	suspects := append(c.blameRuntime(&t, u), touched...)
	c.noteMistakes(&t, suspects)
	noteCarriedOver(&t, u)
	c.noteUpdate(&t, u)

	t.mend("Read why the kubelet does not run; if ssh gets no answer, look at the machine's console",
		overSSH(first.name, "journalctl", "-b", "-u", "kubelet", "-u", "crio"))
	if !first.pool.Spec.Paused { // the node controller's syncMachineConfigPool then sends no node anywhere
		t.mend("Pause the pool, so that no other node takes this update; it then takes none until you unpause it",
			patchPool(first.pool, `"paused":true`))
	}
	if c.takeBack(&t, u, suspects) {
		resend(&t, first, first.pool)
		undoByHand(&t, first, touched)
	} else if u.isUpgrade { // the daemon's validateOnDiskState then finds the old image
		t.mend("If the new OS is at fault, choose the previous entry in the machine's boot menu; the node comes back " +
			"degraded, and stays cordoned until it is moved to a release that works")
	}
	t.mend("When the node is Ready, and the cause cannot strike the next one, unpause the pool; "+rollsOut,
		patchPool(first.pool, `"paused":false`))
	return t
}

// blameRuntime returns the drop-in that has CRI-O run runc on an OS that lacks it, if there is one.
func (c *cluster) blameRuntime(t *Trouble, u *nodeUpdate) []part {
	to := c.rendered[u.to]
	if to == nil || !release.Of(merge.BuildOf(to)).LacksRunc() {
		return nil
	}
	files := optional.Value(c.parse(*to)[0].Config).Storage.Files
	dropin, _ := crio.RuncDropin(files) // noteMistakes reports one that does not parse
	choosers := u.where(func(p part) bool { return p.Name == dropin && p.owner != nil })
	for i, p := range choosers {
		choosers[i].input = c.sourceOf(p.owner) // no controller undoes an edit of the MachineConfig that pins runc
		t.notef("%s chooses runc in %s. This release's OS has no runc, so CRI-O cannot start; choose crun there.",
			choosers[i].input.name, dropin)
	}
	return choosers
}

// noteCarriedOver names the objects whose settings for the kubelet and CRI-O an upgrade leaves as they are.
func noteCarriedOver(t *Trouble, u *nodeUpdate) {
	places := []string{"/etc/kubernetes/", "/etc/crio/", "/etc/containers/",
		names.UnitDir + "kubelet.service", names.UnitDir + "crio.service"}
	var objects []string
	for _, p := range u.where(part.isUsers) {
		isRead := slices.ContainsFunc(places, func(place string) bool { return strings.HasPrefix(p.path, place) })
		if u.isUpgrade && isRead && !p.isTouched() && !slices.Contains(objects, p.input.name) {
			objects = append(objects, p.input.name)
		}
	}
	if len(objects) > 0 {
		t.notef("The new kubelet or CRI-O may refuse a setting that has not changed, from %s.", inWords(objects))
	}
}

// undoByHand is needed since the daemon is a pod, which cannot mend a node whose kubelet does not run.
func undoByHand(t *Trouble, n *node, touched []part) {
	isInBootEntry := func(p part) bool {
		return slices.Contains([]string{merge.KernelArgument, kernelPart, extensionPart, imagePart}, p.Kind)
	}
	if slices.ContainsFunc(touched, isInBootEntry) {
		t.mend("If the machine does not boot, choose the previous entry in its boot menu")
	}
	t.mendEach("Correct it by hand on the node too, and start the kubelet; the daemon then drains and reboots it",
		overSSH(n.name, "touch", names.ForcePath), overSSH(n.name, "systemctl", "restart", "kubelet"))
}
