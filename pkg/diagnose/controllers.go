package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/check"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// configTroubles has what the controllers could not render.
func (c *cluster) configTroubles() []Trouble {
	var troubles []Trouble
	for _, config := range c.poolConfigs() {
		if failure, failed := c.failureOf(config); failed {
			troubles = append(troubles, c.failedConfig(config, failure))
		}
	}
	troubles = slices.Concat(troubles, c.failedTemplates(), c.failedImageConfig())
	for _, p := range c.pools {
		if c.failsToRender(p) {
			troubles = append(troubles, c.failedRender(p, p.condition("RenderDegraded").Message))
		}
		troubles = slices.Concat(troubles, c.buildTroubles(p), c.otherConditions(p))
	}
	return troubles
}

// poolConfig is a KubeletConfig or a ContainerRuntimeConfig.
type poolConfig struct {
	*manifests.Object
	selector *manifests.Selector
}

// selects follows the render controller, for which an empty selector holds up every pool.
func (config poolConfig) selects(p *pool) bool {
	return config.selector != nil && (config.selector.Empty() || config.selector.Matches(p.Labels))
}

// cannotRender reports whether a failure, and not a delay, keeps a pool's config as it is.
func (c *cluster) cannotRender(p *pool) bool {
	holdsUp := func(config poolConfig) bool {
		_, failed := c.failureOf(config)
		return failed && config.selects(p)
	}
	return c.failsToRender(p) || slices.ContainsFunc(c.poolConfigs(), holdsUp)
}

// failsToRender also counts a new MachineConfig that the controller has yet to refuse.
func (c *cluster) failsToRender(p *pool) bool {
	sources := p.Spec.Configuration.Source
	isNewAndInvalid := func(name string) bool {
		return len(sources) > 0 && !isSource(sources, name) && c.isInvalid("MachineConfig "+name)
	}
	return p.condition("RenderDegraded").Type != "" || slices.ContainsFunc(c.selectedNames(p), isNewAndInvalid)
}

// isInvalid reports whether check finds an error for which the controllers refuse an object.
func (c *cluster) isInvalid(object string) bool {
	refusesIt := func(f finding.Finding) bool { return f.Object == object && report.Refuses(f) }
	return slices.ContainsFunc(c.mistakes(), refusesIt)
}

func (c *cluster) poolConfigs() []poolConfig {
	var configs []poolConfig
	for _, config := range c.objects.KubeletConfigs {
		configs = append(configs, poolConfig{&config.Object, config.Spec.MachineConfigPoolSelector})
	}
	for _, config := range c.objects.RuntimeConfigs {
		configs = append(configs, poolConfig{&config.Object, config.Spec.MachineConfigPoolSelector})
	}
	return configs
}

// failureOf reads a list to which the controller adds an entry for each outcome. From 5.0 on, Accepted leads.
// A config with no outcome yet has failed if it is bound to.
func (c *cluster) failureOf(config poolConfig) (string, bool) {
	conditions := config.State().Conditions
	for _, condition := range slices.Backward(conditions) {
		if condition.Type == "Accepted" {
			return condition.Message, condition.Status == "False"
		}
	}
	if len(conditions) == 0 {
		return "", c.isInvalid(config.At("").Object)
	}
	last := conditions[len(conditions)-1]
	return last.Message, last.Type == "Failure"
}

func (c *cluster) failedConfig(config poolConfig, failure string) Trouble {
	name := config.At("").Object
	t := Trouble{Kind: ConfigFailed, Summary: name + " has failed, and is not applied", Message: c.quote(failure)}
	for _, p := range c.pools {
		if config.selects(p) {
			t.Pools = append(t.Pools, p.Name)
		}
	}
	for _, f := range c.mistakes() {
		if f.Object == name && f.Severity != finding.Note {
			t.Evidence = append(t.Evidence, f.String())
		}
	}
	if len(t.Pools) > 0 {
		t.notef("Until it is mended, no other change is rendered for the pools that it selects.")
	}
	kind := strings.ToLower(config.Kind)
	t.mend("Correct it; "+rollsOut, oc("edit", kind, config.Name))
	t.mend("Or delete it, after saving a copy; nodes that run an earlier form of it lose that, and reboot",
		oc("delete", kind, config.Name))
	return t
}

// failedImageConfig is about the objects behind registries.conf, which have no status:
// upstream's syncImageConfig only logs its error, and applies none of them.
func (c *cluster) failedImageConfig() []Trouble {
	inputs := map[string]input{"Image cluster": imageInput()}
	for _, set := range c.objects.MirrorSets {
		inputs[set.At("").Object] = objectInput(set.Kind, set.Name)
	}
	for _, policy := range c.objects.ClusterImagePolicies {
		inputs[policy.At("").Object] = objectInput(policy.Kind, policy.Name)
	}
	if len(inputs) == 1 && c.objects.Image == nil {
		return nil
	}
	t := Trouble{Kind: ConfigFailed, Message: c.quote(c.files.ImageConfigFailure.Text)}
	t.Summary = "the controller refuses the registry settings, so no change to a mirror or an image policy is applied"
	var edits []string
	for _, f := range c.mistakes() {
		if in, isOne := inputs[f.Object]; isOne && report.Refuses(f) {
			t.Evidence, edits = append(t.Evidence, f.String()), append(edits, in.edit)
		}
	}
	if len(edits) == 0 {
		return nil
	}
	t.mend("Correct it; every pool then gets the new registries.conf, for which nodes may drain",
		slices.Compact(edits)...)
	return []Trouble{t}
}

func (c *cluster) failedTemplates() []Trouble {
	if c.controllerConfig == nil {
		return nil
	}
	for _, condition := range c.controllerConfig.State().Conditions {
		if condition.Type == "TemplateControllerFailing" && condition.Status == "True" {
			const summary = "the template controller has failed, so no pool can render"
			t := Trouble{Kind: RenderFailed, Summary: summary, Message: c.quote(condition.Message)}
			t.mend("Read what led up to it", controllerLog())
			return []Trouble{t}
		}
	}
	return nil
}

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
		t.mend("Read what led up to it", controllerLog())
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
			t.mend("Read what led up to it", controllerLog())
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
