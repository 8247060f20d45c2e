package diagnose

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// behindTroubles has the changes that the controllers have yet to act on.
func (c *cluster) behindTroubles() []Trouble {
	t := Trouble{Kind: Behind, Summary: "the controllers are behind"}
	if c.controllerConfig != nil {
		t.Evidence = unobserved(&c.controllerConfig.Object)
	}
	for _, config := range c.poolConfigs() {
		t.Evidence = append(t.Evidence, unobserved(config.Object)...)
		if _, failed := c.failureOf(config); !failed && len(config.State().Conditions) == 0 {
			t.notef("%s has no status yet.", config.At("").Object)
		}
	}
	for _, p := range c.pools {
		if lags := slices.Concat(unobserved(&p.Object), c.unrendered(p), p.staleStatus()); len(lags) > 0 {
			t.Pools = append(t.Pools, p.Name)
			t.Evidence = append(t.Evidence, lags...)
		}
	}
	if len(t.Evidence) == 0 {
		return nil
	}
	t.mend("If it lasts for more than a few minutes, see what they wait for", controllerLog())
	return []Trouble{t}
}

// unobserved passes over an object with no observed generation: not every release records one.
func unobserved(object *manifests.Object) []string {
	state := object.State()
	if state.ObservedGeneration == 0 || state.ObservedGeneration >= state.Generation {
		return nil
	}
	return []string{fmt.Sprintf("%s is at generation %d, and its controller has seen %d.",
		object.At("").Object, state.Generation, state.ObservedGeneration)}
}

// unrendered compares the MachineConfigs that a pool selects with those that its config was merged from.
func (c *cluster) unrendered(p *pool) []string {
	sources := p.Spec.Configuration.Source
	switch {
	case c.cannotRender(p):
		return nil
	case p.target() == "":
		return []string{fmt.Sprintf("Pool %s has no rendered config yet.", p.Name)}
	case len(sources) == 0:
		return nil
	}
	merged := map[string]bool{}
	for _, source := range sources {
		merged[source.Name] = true
	}
	var lags []string
	if added := slices.DeleteFunc(c.selectedNames(p), func(name string) bool { return merged[name] }); len(added) > 0 {
		lags = append(lags, fmt.Sprintf("The config of pool %s does not have %s yet.", p.Name, inWords(added)))
	}
	if gone := c.lostSources(p, sources); len(gone) > 0 {
		lags = append(lags, fmt.Sprintf("The config of pool %s still has %s.", p.Name, inWords(gone)))
	}
	if len(lags) > 0 {
		return lags
	}
	if edited := inWords(c.unrenderedEdits(p)); edited != "" {
		return []string{fmt.Sprintf("The config of pool %s does not have the edits to %s yet.", p.Name, edited)}
	}
	return nil
}

// unrenderedEdits returns the files, units and kernel arguments that a pool's MachineConfigs now give otherwise.
func (c *cluster) unrenderedEdits(p *pool) []string {
	target, selected := c.rendered[p.target()], c.selected(p)
	if target == nil || len(selected) == 0 {
		return nil
	}
	merged := merge.Merge(p.MachineConfigPool, selected, manifests.OSImage{}, release.Of(merge.BuildOf(target)))
	// A merge that cannot be compared shows as RenderDegraded.
	changes, _ := c.compare(target, &manifests.MachineConfig{Spec: merged.Spec})
	var edited []string
	for _, change := range changes {
		isCompared := change.Kind != "field" || change.Name == "spec.kernelArguments"
		if isCompared && change.Action != "encoding" {
			edited = append(edited, change.Name)
		}
	}
	return edited
}

func (p *pool) staleStatus() []string {
	if p.condition("NodeDegraded").Type == "" || len(p.nodes) == 0 || len(p.where((*node).isDegraded)) > 0 {
		return nil
	}
	return []string{fmt.Sprintf("Pool %s still says NodeDegraded, and none of its nodes does.", p.Name)}
}
