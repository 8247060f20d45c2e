package diagnose

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
)

// isLostToUpdate reports whether a node has gone down, and stayed so, with the update that its pool is taking.
func (n *node) isLostToUpdate() bool {
	if n.pool == nil || n.isDegraded() || n.isJoining() || n.awaitsCertificate || !n.overdue {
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
	return troubles
}

func (c *cluster) lostToUpdate(nodes []*node) Trouble {
	first := nodes[0]
	from := first.current
	if from == first.desired {
		from = first.pool.Status.Configuration.Name
	}
	u := c.decodeUpdate(first.pool, from, first.desired)
	touched := u.where(part.isTouched)
	t := troubleOf(UpdateFailed, nodes, report.Count(len(nodes), "node")+" went down with an update, and did not come back")
	t.notef("The kubelet has been out for over %.0f minutes (%s).", longestReboot.Minutes(), c.quote(first.notReady))
	if why := c.absentCPUs(first, touched); why != "" {
		t.Evidence = append(t.Evidence, why)
	}
	c.noteMistakes(&t, touched)
	c.noteUpdate(&t, u)

	t.mend("Read why the kubelet does not run; if ssh gets no answer, look at the machine's console",
		overSSH(first.name, "journalctl", "-b", "-u", "kubelet", "-u", "crio"))
	if !first.pool.Spec.Paused { // the node controller's syncMachineConfigPool then sends no node anywhere
		t.mend("Pause the pool, so that no other node takes this update; it then takes none until you unpause it",
			patchPool(first.pool, `"paused":true`))
	}
	if c.takeBack(&t, u, touched) {
		resend(&t, first, first.pool)
		undoByHand(&t, first, touched)
	}
	t.mend("When the node is Ready, unpause the pool; "+rollsOut, patchPool(first.pool, `"paused":false`))
	return t
}

// undoByHand is needed since the daemon is a pod, which cannot mend a node whose kubelet does not run.
func undoByHand(t *Trouble, n *node, touched []part) {
	isInBootEntry := func(p part) bool {
		return slices.Contains([]string{merge.KernelArgument, kernelPart, extensionPart, imagePart}, p.Kind)
	}
	if slices.ContainsFunc(touched, isInBootEntry) {
		t.mend("If the machine does not boot, choose the previous entry in its boot menu")
	}
	t.mendEach("Undo the change by hand on the node, and start the kubelet; the daemon then drains and reboots it",
		overSSH(n.name, "touch", names.ForcePath), overSSH(n.name, "systemctl", "restart", "kubelet"))
}

// absentCPUs compares the CPUs that an update reserves with those of a node. The kubelet exits if it lacks one.
func (c *cluster) absentCPUs(n *node, touched []part) string {
	for _, config := range c.objects.KubeletConfigs {
		var settings struct {
			ReservedSystemCPUs string `json:"reservedSystemCPUs"`
		}
		_ = json.Unmarshal(config.Spec.KubeletConfig, &settings) // check tells of one that does not decode
		isBehind := func(p part) bool {
			in, _ := configBehind(cmp.Or(p.owner, &merge.Fragment{}))
			return in.name == config.At("").Object
		}
		if n.cpus > 0 && highestCPU(settings.ReservedSystemCPUs) >= n.cpus && slices.ContainsFunc(touched, isBehind) {
			return fmt.Sprintf("%s sets reservedSystemCPUs to %s, and %s has only CPUs 0-%d, so its kubelet exits.",
				config.At("").Object, settings.ReservedSystemCPUs, n.name, n.cpus-1)
		}
	}
	return ""
}

// highestCPU reads a list such as "0,4-7".
func highestCPU(list string) int {
	highest := 0
	for text := range strings.FieldsFuncSeq(list, func(r rune) bool { return r < '0' || r > '9' }) {
		number, _ := strconv.Atoi(text) // the largest int if it is past that
		highest = max(highest, number)
	}
	return highest
}
