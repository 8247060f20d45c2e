package diagnose

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/kernelargs"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/drift"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
)

const specialBits = "The daemon accepts no mode past 0777, and %d is %04o in octal."

// reportedDrift explains "unexpected on-disk state", and what the daemon's watch on files reports.
func (c *cluster) reportedDrift(said message.Message, nodes []*node) Trouble {
	t := troubleOf(Drift, nodes, c.driftSummary(said))
	if said.Kind == message.WrongOSImage {
		c.mendOSImage(&t, nodes[0], said.Subject)
		return t
	}
	if c.blameWrittenConfig(&t, said, nodes[0]) {
		return t
	}
	owners := c.selection(c.poolOrStandIn(nodes[0].poolName())).owners
	var mismatches []drift.Mismatch
	for _, item := range itemsOf(said) {
		asFile := merge.Item{Kind: merge.File, Name: said.Subject} // a MachineConfig may write a unit either way
		noteOwner(&t, c.nameOf(item), cmp.Or(owners[item], owners[asFile]))
		mismatches = append(mismatches, drift.Mismatch{
			Item: item, Path: said.Subject, Mode: said.Mode, OnlyMode: said.Found == "-",
		})
	}
	switch said.Found {
	case "L":
		t.notef("It has become a link, as a unit does that is masked by hand, and the daemon wants a regular file.")
	case "d":
		t.mendEach("It has become a folder, which the daemon cannot write over, so move it aside",
			onNode(nodes[0], "mv", "--no-clobber", "-T", "--", said.Subject, said.Subject+".moved"))
	}
	if c.disk == nil {
		t.notef("The daemon stops at the first difference; --node-root lists them all, with the changed lines.")
	}
	c.mendDrift(&t, nodes[0], mismatches)
	return t
}

// mendOSImage is given the image that the daemon expects.
func (c *cluster) mendOSImage(t *Trouble, n *node, expected string) {
	from, to := c.rendered[n.current], c.rendered[n.desired]
	leavesExpected := from != nil && to != nil && from.Spec.OSImageURL == expected && to.Spec.OSImageURL != expected
	if leavesExpected && message.Mentions(n.reason, to.Spec.OSImageURL) {
		t.notef("The node already runs the image of %s, as after an rpm-ostree rebase by hand.", n.desired)
		force(t, n, "Have the daemon skip its check and finish that update")
		return
	}
	t.mend("See why the node booted another image, and fix that first; a full /boot is a usual cause",
		onNode(n, "journalctl", "-b", "-1", "-u", "ostree-finalize-staged"))
	force(t, n, "Then have the daemon boot the config's image")
}

func (c *cluster) driftSummary(said message.Message) string {
	format := map[message.Kind]string{
		message.ContentMismatch:        "the content of %s on disk differs from the config",
		message.ModeMismatch:           "the mode of %s on disk differs from the config",
		message.MissingFile:            "%s was deleted from the disk",
		message.NotMasked:              "%s is not masked, though the config masks it",
		message.UnitEnablement:         "%s is not enabled or disabled as the config says",
		message.MissingKernelArguments: "kernel arguments of the config are missing: %s",
		message.WrongOSImage:           "the booted OS image is not the config's, %s",
	}[said.Kind]
	switch said.Kind {
	case message.UnexpectedState:
		return "the disk does not match the config"
	case message.MissingKernelArguments:
		return fmt.Sprintf(format, c.quote(said.Subject))
	}
	return fmt.Sprintf(format, said.Subject)
}

// nameOf returns an item's name for printing. A kernel argument can hold a password.
func (c *cluster) nameOf(item merge.Item) string {
	if item.Kind == merge.KernelArgument {
		return c.quote(item.Name)
	}
	return item.Name
}

// itemsOf returns what a message speaks of, by the names that a MachineConfig has for it.
func itemsOf(said message.Message) []merge.Item {
	unit, inUnitDir := strings.CutPrefix(said.Subject, names.UnitDir)
	switch {
	case said.Kind == message.UnexpectedState:
		return nil
	case said.Kind == message.MissingKernelArguments:
		var items []merge.Item
		for _, argument := range kernelargs.Split(said.Subject) {
			items = append(items, merge.Item{Kind: merge.KernelArgument, Name: argument})
		}
		return items
	case inUnitDir && strings.Contains(unit, ".d/"):
		return []merge.Item{{Kind: merge.Dropin, Name: unit}}
	case inUnitDir || said.Kind == message.UnitEnablement:
		return []merge.Item{{Kind: merge.Unit, Name: unit}}
	}
	return []merge.Item{{Kind: merge.File, Name: said.Subject}}
}

func noteOwner(t *Trouble, item string, owner *merge.Fragment) {
	if owner == nil {
		t.notef("No MachineConfig here has %s. (An Insights archive leaves all files out.)", item)
		return
	}
	if in, found := configBehind(owner); found {
		t.notef("MachineConfig %s owns %s, and is made from %s.", owner.Name, item, in.name)
		return
	}
	t.notef("MachineConfig %s owns %s.", owner.Name, item)
}

// mendDrift starts with what needs no reboot. A degraded daemon checks the disk again at each try.
func (c *cluster) mendDrift(t *Trouble, n *node, mismatches []drift.Mismatch) {
	var chmods, arguments []string
	others := 0
	for _, m := range mismatches {
		switch {
		case m.Kind == merge.KernelArgument:
			arguments = append(arguments, m.Name)
		case drift.HasSpecialBits(m.Mode):
			t.notef(specialBits, m.Mode, m.Mode)
			t.mend("First correct the mode of " + m.Name + " in its MachineConfig; " + rollsOut)
			others++
		case m.OnlyMode: // it is known to be a regular file, so chmod follows no link
			chmods = append(chmods, onNode(n, "chmod", fmt.Sprintf("%04o", m.Mode), "--", m.Path))
		default:
			others++
		}
	}
	needsRewrite := others > 0 || len(mismatches) == 0
	if len(chmods) > 0 {
		t.mendEach("Put the mode back on the node, which needs no reboot", chmods...)
	}
	if needsRewrite {
		t.mend("If you know what was changed by hand, undo that on the node, which needs no reboot")
	}
	if len(arguments) > 0 {
		c.restoreArguments(t, n, "Put", arguments)
	}
	switch {
	case needsRewrite && c.disk != nil && c.disk.isHosted:
		t.mend("Otherwise replace the node through its NodePool, which drains it: no daemon watches a HyperShift node")
	case needsRewrite:
		force(t, n, "Otherwise have the daemon write its files again, over any changes made by hand")
	}
	for _, m := range mismatches {
		if source := sourceOfFile(m.Name); source != "" {
			t.mend("To keep a change to " + m.Name + ", make it in " + source + ", which may reboot nodes. " +
				"A MachineConfig with that file would hide the cluster's later changes to it")
			if len(mismatches) == 1 {
				return
			}
		}
	}
	t.mend("To keep a change, put it in a MachineConfig afterwards; " + rollsOut)
}

// sourceOfFile returns the object from which the cluster writes a file, or "".
func sourceOfFile(path string) string {
	switch path {
	case names.RegistriesPath:
		return "Image cluster or a mirror set"
	case names.PolicyPath:
		return "Image cluster or an image policy"
	case "/etc/kubernetes/kubelet.conf", "/etc/node-sizing-enabled.env":
		return "a KubeletConfig"
	}
	if in := templateInput(diff.Change{Name: path}); in.edit != "" {
		return in.name
	}
	return ""
}
