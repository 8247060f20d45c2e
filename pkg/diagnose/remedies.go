package diagnose

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// The remedies that several troubles share. Each names the code in upstream's machine-config-operator that it rests on.

const (
	rollsOut = "nodes that get a changed config drain and reboot, one after another"
	drains   = "this evicts its pods, and their emptyDir data is lost"
)

// takeBack offers to correct the objects behind some parts, and to delete those that came with the update.
// It reports whether there is any such object.
func (c *cluster) takeBack(t *Trouble, u *nodeUpdate, parts []part) bool {
	var objects, edits, deletions []string
	for _, p := range parts {
		if !p.isUsers() || slices.Contains(objects, p.input.name) {
			continue
		}
		objects, edits = append(objects, p.input.name), append(edits, p.input.edit)
		if p.input.remove != "" && p.isTouched() && u.isNewSource(p.owner) {
			deletions = append(deletions, p.input.remove)
		}
	}
	if len(edits) > 0 {
		t.mend("Correct "+inWords(objects)+"; "+rollsOut, edits...)
	}
	if len(deletions) > 0 {
		t.mend("Or undo the change, after saving a copy; nodes that already have it drain and reboot",
			deletions...)
	}
	return len(edits) > 0
}

// resend points a failed node at its pool's newest config. The node controller's getAllCandidateMachines passes
// over an unavailable node, so it would keep trying the config that fails.
func resend(t *Trouble, n *node, p *pool) {
	if !n.isListed || !n.isUnavailable() {
		return
	}
	newest := `"$(` + oc("get", "machineconfigpool", p.Name, "-o", "jsonpath={.spec.configuration.name}") + `)"`
	t.mendEach("Once the pool has rendered the corrected config, send the node to it, which may reboot it",
		oc("annotate", "node", n.name, "--overwrite", annotationPrefix+"desiredConfig=")+newest)
}

// changeOS changes a node's OS by hand. It has to reboot at once: the daemon's applyLayeredOSChanges
// starts each try by throwing away any deployment that waits.
func changeOS(t *Trouble, n *node, text, verb string, arguments ...string) {
	change := onNode(n, append([]string{"rpm-ostree", verb, "--reboot"}, arguments...)...)
	switch {
	case n.name == "":
		t.mend(text+", as root on the node; drain it first, since this reboots it", change)
	case n.host != nil || n.isDrained():
		t.mendEach(text+"; this reboots the node"+outage(n), change)
	default:
		t.mendEach(text+". Drain the node first ("+drains+"); it then reboots"+outage(n), drain(n), change)
		t.mend("When it is Ready again, let pods back onto it", uncordon(n))
	}
}

// outage words what else a node's reboot costs, if anything.
func outage(n *node) string {
	if n.pool != nil && n.pool.Name == names.Master && n.pool.Status.MachineCount == 1 {
		return ", and the cluster's API is down until its only control plane node is back"
	}
	return ""
}

func drain(n *node) string {
	return command("oc", "adm", "drain", "node/"+n.name, "--ignore-daemonsets", "--delete-emptydir-data")
}

func uncordon(n *node) string { return command("oc", "adm", "uncordon", "node/"+n.name) }

// force has the daemon write its whole config again, and boot its OS image (newMachineConfigDiff). It sets no kernel
// argument. A daemon that is Done looks for the file only when it starts (checkStateOnFirstRun); left alone, the
// file would make the next update skip its checks.
func force(t *Trouble, n *node, text string) {
	commands := []string{onNode(n, "touch", names.ForcePath)}
	text += "; this drains and reboots the node" + outage(n)
	switch {
	case n.name == "":
		text += ". Run as root there"
		fallthrough
	case n.host != nil:
		commands = append(commands, onNode(n, "sh", "-c",
			`crictl stop $(crictl ps -q --name '^machine-config-daemon$')`))
	case !n.isDegraded():
		commands = append(commands, daemonPod("delete", n))
	}
	t.mendEach(text, commands...)
}

// restoreArguments puts kernel arguments back. The daemon sets them only when two configs differ in them.
func (c *cluster) restoreArguments(t *Trouble, n *node, opening string, arguments []string) {
	var flags []string
	for _, argument := range arguments {
		flags = append(flags, "--append-if-missing="+argument)
	}
	if all := strings.Join(arguments, " "); c.quote(all) != all {
		t.mend("One of the arguments holds a secret: run diagnose with --show-secrets for the rpm-ostree kargs command")
		return
	}
	changeOS(t, n, opening+" the missing kernel arguments back", "kargs", flags...)
}
