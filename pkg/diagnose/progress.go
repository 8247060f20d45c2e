package diagnose

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// update is an entry of the ClusterVersion's history.
type update struct{ State, Version string }

func (u update) isCompleted() bool { return u.State == "Completed" }

// history returns the cluster's install and upgrades, the newest first.
func (c *cluster) history() []update {
	var history []update
	if version := c.objects.ClusterVersion; version != nil {
		_ = json.Unmarshal(version.Status.Other["history"], &history) // a dump may have none
	}
	return history
}

// progressTroubles has the work that is under way, and explains why things do not agree yet.
func (c *cluster) progressTroubles() []Trouble {
	return slices.Concat(c.upgrade(), c.behind())
}

func (c *cluster) upgrade() []Trouble {
	history, t := c.history(), Trouble{Kind: Upgrading}
	completed := slices.IndexFunc(history, update.isCompleted)
	switch {
	case completed == 0:
		return nil
	case len(history) == 1:
		t.Summary = fmt.Sprintf("the install of %s has not ended", history[0].Version)
	case len(history) > 1:
		t.Summary = fmt.Sprintf("an upgrade from %s to %s is under way", history[1].Version, history[0].Version)
	case c.wantedVersion() != "" && c.build().Version != "" && c.wantedVersion() != c.build().Version:
		t.Summary = fmt.Sprintf("an upgrade from %s to %s is under way", c.build().Version, c.wantedVersion())
	default:
		return nil
	}
	t.mend("If it seems stuck, see which operators it waits for", command("oc", "get", "clusterversion,clusteroperators"))
	return []Trouble{t}
}

func (c *cluster) wantedVersion() string {
	if c.objects.ClusterVersion == nil {
		return ""
	}
	return c.objects.ClusterVersion.Status.Desired.Version
}

// behind has the changes that the controllers have yet to act on.
func (c *cluster) behind() []Trouble {
	t := Trouble{Kind: Behind, Summary: "the controllers are behind"}
	if c.controllerConfig != nil {
		t.Evidence = unobserved(&c.controllerConfig.Object)
	}
	for _, config := range c.poolConfigs() {
		t.Evidence = append(t.Evidence, unobserved(config.Object)...)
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
	case p.condition("RenderDegraded").Type != "":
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
	return lags
}

func (p *pool) staleStatus() []string {
	if p.condition("NodeDegraded").Type == "" || len(p.nodes) == 0 || len(p.where((*node).isDegraded)) > 0 {
		return nil
	}
	return []string{fmt.Sprintf("Pool %s still says NodeDegraded, and none of its nodes does.", p.Name)}
}
