package diagnose

import (
	"encoding/json"
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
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

// upgradeTroubles tells of an install or an upgrade that has not finished.
func (c *cluster) upgradeTroubles() []Trouble {
	var waiting []string
	for _, p := range c.pools {
		if c.awaitsUpgrade(p) {
			waiting = append(waiting, p.Name)
		}
	}
	history, t := c.history(), Trouble{Kind: Upgrading, Pools: waiting}
	switch {
	case len(history) == 0 && len(waiting) > 0:
		t.Summary = fmt.Sprintf("an upgrade to %s is under way", c.wantedVersion())
	case len(history) == 0 || history[0].isCompleted():
		return nil
	case len(history) == 1:
		t.Summary = fmt.Sprintf("the install of %s has not finished", history[0].Version)
	case history[0].Version == history[1].Version:
		t.Summary = fmt.Sprintf("an upgrade to another image of %s is under way", history[0].Version)
	default:
		t.Summary = fmt.Sprintf("an upgrade from %s to %s is under way", history[1].Version, history[0].Version)
	}
	if len(waiting) > 0 {
		t.notef("Pools update last, and these have no config of the new version yet: %s.", inWords(waiting))
	}
	t.mend("If it seems stuck, see what it waits for", command("oc", "get", "clusterversion,clusteroperators"))
	return []Trouble{t}
}

// wantedVersion returns the release that the cluster has or goes to, or "".
func (c *cluster) wantedVersion() string {
	if history := c.history(); len(history) > 0 {
		return history[0].Version
	}
	if c.objects.ClusterVersion == nil {
		return ""
	}
	return c.objects.ClusterVersion.Status.Desired.Version
}

// versionOf returns the release of a pool's config, or "".
func (c *cluster) versionOf(p *pool) string {
	if config := c.rendered[p.target()]; config != nil {
		return merge.BuildOf(config).Version
	}
	return ""
}

// awaitsUpgrade reports whether a pool has nodes, and its config is of another release than the cluster wants.
func (c *cluster) awaitsUpgrade(p *pool) bool {
	has, wanted := c.versionOf(p), c.wantedVersion()
	return len(p.nodes)+p.Status.MachineCount > 0 && has != "" && wanted != "" && has != wanted
}
