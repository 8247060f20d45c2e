package diagnose

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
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
		t.notef("Until it is fixed, no other change is rendered for the pools that it selects.")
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
			t.mend("Read the log for the cause", controllerLog())
			return []Trouble{t}
		}
	}
	return nil
}
