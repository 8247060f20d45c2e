package diagnose

import (
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/drift"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
)

// blameWrittenConfig deals with a difference that comes back whenever the daemon writes the config, so that
// the force file alone would reboot the node into the same failure. It reports whether this is one.
func (c *cluster) blameWrittenConfig(t *Trouble, said message.Message, n *node) bool {
	u := c.updateOf(n)
	writers := u.where(func(p part) bool {
		return p.path != "" && p.path == said.Subject && p.change.Action != "removed"
	})
	// checkStateOnFirstRun validates against the config that the daemon wrote last, and names it.
	if len(writers) == 0 || (u.from != u.to && !message.Mentions(n.reason, u.to)) {
		return false
	}
	isJustWritten := n.current != n.desired
	switch first := writers[0]; {
	case len(writers) > 1: // Ignition allows a file in the place of a masked unit, or of an empty drop-in
		t.notef("The config has this path twice, as %s and as %s, and the disk cannot match both.",
			c.describe(first), c.describe(writers[1]))
	case first.isMasked && said.Found == "L": // checkV3Unit, until the fix for OCPBUGS-3636
		t.notef("The config both masks %s and gives it contents. This daemon writes a link, and then expects "+
			"the contents; remove them.", first.Name)
	case drift.HasSpecialBits(said.Mode):
		t.notef(specialBits, said.Mode, said.Mode)
	case !isJustWritten || said.Found == "-": // chmod mends a mode, with no reboot
		return false
	default:
		t.notef("The daemon wrote it just before this boot, so a service or script on the node probably changes it.")
		t.mend("See when it was changed, and what ran then",
			onNode(n, "stat", "--", said.Subject), onNode(n, "journalctl", "-b"))
		t.mend("Stop whatever changes it, or the node fails in the same way after each reboot")
	}
	for _, p := range writers {
		noteOwner(t, c.nameOf(p.Item), p.owner)
	}
	c.noteMistakes(t, writers)
	if c.takeBack(t, u, writers) {
		resend(t, n, u.pool)
	}
	force(t, n, "Only then have the daemon skip its check of the disk, and write its files again")
	return true
}
