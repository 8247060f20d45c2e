package diagnose

import (
	"cmp"
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
)

const pinnedImagesDegraded = "PinnedImageSetsDegraded"

// pinnedImageTroubles has the images that nodes cannot fetch ahead of need. Only their MachineConfigNodes tell.
func (c *cluster) pinnedImageTroubles() []Trouble {
	type failedSet struct{ name, text string }
	failures := map[*node]failedSet{}
	var failed []*node
	for _, n := range c.nodes {
		status := c.machineConfigNodes[n.name]
		said := conditionOf(status, pinnedImagesDegraded)
		if said.Status != "True" {
			continue
		}
		failures[n], failed = failedSet{text: said.Message}, append(failed, n)
		for _, set := range status.Each("status", "pinnedImageSets") {
			text := set.Str("lastFailedGenerationError")
			for _, failure := range set.Each("lastFailedGenerationErrors") { // v1alpha1 has a list
				text = failure.Text
			}
			if text != "" {
				failures[n] = failedSet{set.Str("name"), text}
			}
		}
	}
	var troubles []Trouble
	for _, nodes := range groupBy(failed, func(n *node) string { return failures[n].name }) {
		set, what := failures[nodes[0]], "a PinnedImageSet"
		edit := command("oc", "edit", "pinnedimagesets")
		if set.name != "" {
			what, edit = "PinnedImageSet "+set.name, oc("edit", "pinnedimageset", set.name)
		}
		why := message.WhyPullFailed(set.text)
		t := troubleOf(PullFailed, nodes, fmt.Sprintf("%s cannot pull an image of %s: %s",
			report.Count(len(nodes), "node"), what, cmp.Or(why, "see the message")))
		t.Message = c.quote(set.text)
		t.mend("Correct the image, or take it out of the set; no node reboots for this", edit)
		mendPull(&t, nodes[0], cmp.Or(message.PulledImage(set.text), "REGISTRY"), why)
		troubles = append(troubles, t)
	}
	return troubles
}
