package diagnose

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/kernelargs"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
)

// failure is an update that some nodes cannot take, with what their error tells.
type failure struct {
	*cluster
	*nodeUpdate
	first    *node
	obstacle message.Obstacle
	// subject is the package, argument, unit or path that the error names, and named the parts that ask for it.
	subject string
	named   []part
}

// failedUpdate starts from the update that the nodes were taking, whatever their message is.
func (c *cluster) failedUpdate(nodes []*node) Trouble {
	first := nodes[0]
	text := c.errorOf(first)
	f := failure{cluster: c, nodeUpdate: c.updateOf(first), first: first}
	f.obstacle, f.subject = message.ObstacleIn(text)
	isRebase := message.Parse(text).Kind == message.RebaseFailed
	// A command line is a clue only where the error is unknown, or is about packages and names none.
	isVague := f.obstacle == "" || (f.obstacle == message.Packages && f.subject == "" && !isRebase)
	isCommand := strings.Contains(text, "rpm-ostree ") || message.RootCause(text) != ""
	f.named = f.namedIn(text, isCommand && !isVague)
	touched := f.where(part.isTouched)
	if f.obstacle == "" && !isRebase && len(f.named)+len(touched) == 0 {
		t := troubleOf(UnknownMessage, nodes, "the daemon is degraded, and its message names nothing in its config")
		t.mend("Read the log for the cause", daemonLog(first))
		return t
	}
	t := troubleOf(UpdateFailed, nodes, "")
	work := "update"
	if f.from == f.to {
		work = "daemon"
	}
	t.Summary = fmt.Sprintf("the %s fails on %s: %s", work, report.Count(len(nodes), "node"), f.why(isRebase))
	c.noteLoggedError(&t, first)
	c.noteNamed(&t, f.named)
	if !f.mendNode(&t) {
		f.mendConfig(&t, isRebase)
	}
	c.noteUpdate(&t, f.nodeUpdate)
	return t
}

func (f failure) why(isRebase bool) string {
	switch {
	case f.obstacle == message.Packages && len(f.named) > 0:
		return f.describe(f.named[0]) + " cannot be installed"
	case f.obstacle != "":
		return string(f.obstacle)
	case isRebase:
		return "the daemon cannot move to the new OS image; if the message does not say why, its log has the reason"
	case len(f.named) > 0:
		return "the daemon cannot apply " + f.describe(f.named[0])
	}
	return "the error names no part of it"
}

// mendNode deals with the obstacles that lie on the node, and reports whether this is one.
func (f failure) mendNode(t *Trouble) bool {
	n := f.first
	switch f.obstacle {
	case message.BootFull:
		// The daemon's removeRollback has already run "rpm-ostree cleanup -r", which spares pinned deployments.
		t.mend("See what fills /boot, and which deployments use it",
			onNode(n, "du", "-h", "--max-depth=2", "/boot"), onNode(n, "ostree", "admin", "status"))
		t.mend("Free /boot: unpin any pinned deployment, to which the node then cannot roll back; or remount /boot " +
			"read-write, and remove the old kernels and kdump images that no entry in /boot/loader/entries names")
		f.retry(t, "Only when /boot has room")
	case message.NotFinalized:
		t.mend("Read why, and fix that first", onNode(n, "journalctl", "-b", "-1", "-u", "ostree-finalize-staged"))
		f.retry(t, "Then")
	case message.RootFull:
		freeSpace(t, n)
	case message.ArgumentGone:
		// Builds before upstream's generateKargs had --delete-if-present delete every argument of the old config.
		f.restoreArguments(t, n, "Put", f.oldArguments())
	case message.InactiveRequest:
		t.mend("Find the package under InactiveRequests", onNode(n, "rpm-ostree", "status", "-v"))
		f.uninstall(t, "Uninstall the request; the OS image's own copy of the package stays")
	case message.NotRequested:
		changeOS(t, n, "Request the package again, so that the daemon can remove it", "install",
			"--allow-inactive", "--", f.subject)
	case message.RPMOSTreeBusy:
		t.mend("See what rpm-ostree is doing", onNode(n, "journalctl", "-b", "-u", "rpm-ostreed"))
		t.mendEach("Unless it is busy, restart it, which aborts any transaction; the daemon tries again by itself",
			onNode(n, "systemctl", "restart", "rpm-ostreed"))
	case message.Packages:
		if len(f.named) > 0 {
			return false
		}
		t.notef("The error names no MachineConfig's package, so one was probably layered on the node by hand.")
		for _, p := range f.where(func(p part) bool { return p.Kind == extensionPart && p.isUsers() }) {
			t.notef("It may also be %s, which %s asks for.", f.describe(p), p.input.name)
		}
		t.mend("Find it under LayeredPackages or LocalPackages", onNode(n, "rpm-ostree", "status", "-v"))
		t.mend("To keep it, give the node a repository that has it for the new OS; the daemon tries again by itself")
		f.uninstall(t, "Or uninstall it, and the node loses that software")
	default:
		return false
	}
	return true
}

// retry is for a node that has booted its old OS with the new config.
func (f failure) retry(t *Trouble, when string) {
	if said := message.Parse(f.first.reason); said.Kind == message.MissingKernelArguments {
		f.restoreArguments(t, f.first, when+", put", kernelargs.Split(said.Subject))
		return
	}
	force(t, f.first, when+", have the daemon try again")
}

func (f failure) uninstall(t *Trouble, text string) {
	packages := strings.Fields(strings.ReplaceAll(f.subject, ",", " "))
	if len(packages) == 0 {
		t.mend(text + ". On the drained node, run rpm-ostree uninstall --reboot with its name, which reboots the node")
		return
	}
	changeOS(t, f.first, text, "uninstall", append([]string{"--"}, packages...)...)
}

// oldArguments returns the kernel arguments of the old config, since rpm-ostree names only the first that it misses.
func (f failure) oldArguments() []string {
	var arguments []string
	for _, p := range f.parts {
		if p.Kind == merge.KernelArgument && p.change.Action != "added" {
			arguments = append(arguments, p.Name)
		}
	}
	if len(arguments) == 0 {
		return []string{f.subject}
	}
	return arguments
}

// mendConfig deals with an update that asks for what the node cannot do.
func (f failure) mendConfig(t *Trouble, isRebase bool) {
	n, suspects := f.first, f.named
	if len(suspects) == 0 && !isRebase {
		suspects = f.where(part.isTouched)
	}
	f.noteMistakes(t, suspects)
	switch f.obstacle {
	case message.Packages:
		t.notef("Its packages must come from the release's extensions image, or from a repository on the node.")
	case message.UnitAbsent:
		t.notef("A unit that the OS does not ship needs contents, or the extension that brings it, to be enabled.")
	case message.ReadOnly:
		t.notef("A MachineConfig can write only below /etc and /var, to which /usr/local, /opt and /home lead.")
	case message.UnitMasked:
		t.mendEach("If it was masked by hand, unmask it, so that it can start; the daemon tries again by itself",
			onNode(n, "systemctl", "unmask", "--", path.Base(f.subject)))
	case message.UnitFailed:
		t.mend("Read why the service fails", onNode(n, "journalctl", "-b", "--unit="+f.subject))
	case message.Immutable:
		t.mend("See whether it has the immutable attribute, i", onNode(n, "lsattr", "-d", "--", f.subject))
		t.mendEach("If so, clear that; the daemon then overwrites the file", onNode(n, "chattr", "-i", "--", f.subject))
	default:
		t.mend("Read the log for the cause", daemonLog(n))
	}
	if f.takeBack(t, f.nodeUpdate, suspects) || f.to != cmp.Or(f.nodeUpdate.pool.target(), f.to) {
		resend(t, n, f.nodeUpdate.pool)
	} else if slices.ContainsFunc(suspects, func(p part) bool { return p.change.Action == "removed" }) {
		t.mend("To undo the removal, restore the MachineConfig that had it; " + rollsOut)
		resend(t, n, f.nodeUpdate.pool)
	}
}

func freeSpace(t *Trouble, n *node) {
	t.mend("See what fills the disk", onNode(n, "df", "-h", "/sysroot", "/var"))
	t.mendEach("Remove the images that no container uses; pods that need them later pull them again",
		onNode(n, "crictl", "rmi", "--prune"))
}
