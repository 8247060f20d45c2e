package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/pkg/check"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func (c *cluster) failedRender(p *pool, text string) Trouble {
	t := Trouble{Kind: RenderFailed, Pools: []string{p.Name}, Message: c.quote(text)}
	t.Summary = fmt.Sprintf("pool %s cannot render a config", p.Name)
	switch said := message.Parse(text); said.Kind {
	case message.Unreconcilable:
		t.Kind = Unreconcilable
		c.explainRefusal(&t, p, p.target(), said.Subject)
	case message.VersionSkew:
		c.explainSkew(&t, said.Subject)
	default:
		c.explainByCheck(&t, p)
	}
	return t
}

// explainSkew is about a controller that will not render from another version's output, which is usual in an upgrade.
func (c *cluster) explainSkew(t *Trouble, machineConfig string) {
	if history := c.history(); len(history) == 0 || !history[0].isCompleted() {
		t.Kind = Behind
		t.Summary += " until the other controllers are of its version, as in any upgrade"
		t.mend("If it lasts for more than a few minutes, see what they wait for", controllerLog())
		return
	}
	t.notef("No upgrade is under way, so what an earlier version made will not be made again.")
	mendLeftover(t, machineConfig)
}

// mendLeftover is for a MachineConfig that an earlier controller made, and that this one does not make again.
// The release's own, which start with 00- or 01-, hold the kubelet's unit, and must never be deleted.
func mendLeftover(t *Trouble, name string) {
	t.mend("See why the controllers leave it", controllerLog())
	if name != "" && !strings.HasPrefix(name, "00-") && !strings.HasPrefix(name, "01-") {
		t.mend("If the object that it was made from is gone, remove it; the nodes lose its settings, and reboot",
			oc("delete", "machineconfig", name))
	}
}

func (c *cluster) explainByCheck(t *Trouble, p *pool) {
	edits := map[string]string{p.At("").Object: oc("edit", "machineconfigpool", p.Name)}
	for _, name := range c.selectedNames(p) {
		edits["MachineConfig "+name] = oc("edit", "machineconfig", name)
	}
	var commands []string
	for _, f := range c.mistakes() {
		if edits[f.Object] != "" && f.Severity == finding.Error {
			t.Evidence = append(t.Evidence, f.String())
			commands = append(commands, edits[f.Object])
		}
	}
	switch {
	case len(commands) > 0:
		t.mend("Correct it; the pool then renders by itself, and "+rollsOut, slices.Compact(commands)...)
	case len(c.selectedNames(p)) == 0 && len(c.pieces()) > 0:
		t.notef("Its machineConfigSelector, %s, selects no MachineConfig.", selectorText(p.Spec.MachineConfigSelector))
		t.mend("Select the roles worker and "+p.Name+"; "+rollsOut, edits[p.At("").Object])
	default:
		t.notef("The cause is unknown: check finds no error in the pool's MachineConfigs.")
		t.mend("Read the log for the cause", controllerLog())
	}
}

// otherConditions passes on what else degrades a pool.
func (c *cluster) otherConditions(p *pool) []Trouble {
	failsToPin := func(n *node) bool {
		return conditionOf(c.machineConfigNodes[n.name], pinnedImagesDegraded).Status == "True"
	}
	explained := map[string]bool{
		"RenderDegraded": true, "ImageBuildDegraded": true, "BuildFailed": true, "NodeDegraded": len(p.nodes) > 0,
		pinnedImagesDegraded: slices.ContainsFunc(p.nodes, failsToPin),
	}
	var troubles []Trouble
	degraded := slices.DeleteFunc(p.State().Conditions, func(condition manifests.Condition) bool {
		isBad := strings.HasSuffix(condition.Type, "Degraded") || condition.Type == "BuildFailed"
		return !isBad || condition.Status != "True"
	})
	// Degraded sums up the others.
	explained["Degraded"] = len(degraded) > 1 || len(p.where((*node).isDegraded)) > 0
	for _, condition := range degraded {
		if explained[condition.Type] {
			continue
		}
		t := Trouble{Kind: UnknownMessage, Pools: []string{p.Name}}
		t.Summary = fmt.Sprintf("pool %s is %s, and the message is unknown to this program", p.Name, condition.Type)
		t.Message = c.quote(cmp.Or(condition.Message, condition.Reason))
		if condition.Type == pinnedImagesDegraded {
			t.Kind, t.Summary = PullFailed, fmt.Sprintf("pool %s cannot pull the images of a PinnedImageSet", p.Name)
			t.mend("See which node fails on which image", command("oc", "get", "machineconfignodes", "-o", "yaml"))
		} else {
			t.mend("Read the log for the cause", controllerLog())
		}
		troubles = append(troubles, t)
	}
	return troubles
}

// check returns the mistakes in what users wrote.
func (c *cluster) check(pieces []manifests.MachineConfig) finding.List {
	objects := c.objects
	objects.MachineConfigs, objects.Nodes = pieces, nil
	return check.Objects(objects, check.Options{Version: c.build().Version})
}

// selectedNames names the MachineConfigs that a pool selects, and parses none.
func (c *cluster) selectedNames(p *pool) []string {
	var selected []string
	for _, mc := range c.objects.MachineConfigs {
		if _, isRendered := c.rendered[mc.Name]; !isRendered && p.Spec.MachineConfigSelector.Matches(mc.Labels) {
			selected = append(selected, mc.Name)
		}
	}
	return selected
}
