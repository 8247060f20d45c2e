package diagnose

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/gathered"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/message"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/changes"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// lostConfig is a rendered config that nodes name, and the cluster lacks.
type lostConfig struct {
	name  string
	pool  *pool
	nodes []*node
	// copy has no File if the input holds none.
	copy gathered.Copy
}

// missingConfig explains "rendered-… not found".
func (c *cluster) missingConfig(said message.Message, nodes []*node) Trouble {
	lost := lostConfig{said.Subject, c.poolOrStandIn(nodes[0].poolName()), nodes, c.files.Copies[said.Subject]}
	for _, asset := range c.installed().MachineConfigs {
		if asset.Name == lost.name && lost.copy.File == "" {
			lost.copy = gathered.Copy{Config: asset, File: asset.At("").File}
		}
	}
	dumped := c.rendered[lost.name]
	if dumped != nil && dumped.CreationTimestamp == "" { // no API server stored it: it is a node's copy
		lost.copy = gathered.Copy{Config: *dumped, File: dumped.At("").File}
	} else if dumped != nil {
		return foundAgain(lost)
	}
	if said.Kind == message.BootstrapMismatch {
		return c.installMismatch(lost, true)
	}
	if first := nodes[0]; first.current != "" && first.current != lost.name && first.desired != lost.name {
		return namedOnDisk(lost)
	}
	wasPruned, sure := c.wasPruned(lost)
	if wasPruned {
		return c.pruned(lost)
	}
	return c.installMismatch(lost, sure)
}

// wasPruned tells a config that the cluster once had from one that only the bootstrap node rendered.
func (c *cluster) wasPruned(lost lostConfig) (pruned, sure bool) {
	first, history := lost.nodes[0], c.history()
	isControlPlane := lost.pool.Name == names.Master || lost.pool.Name == names.Arbiter
	hasCopy := lost.copy.File != ""
	switch {
	case lost.pool.Status.Configuration.Name == lost.name, lost.pool.target() == lost.name:
		return true, true
	case first.appliedDrain != "", first.isListed && first.current != lost.name:
		return true, true
	case c.files.Bundle, isControlPlane && hasCopy && !lost.copy.IsCurrent():
		return false, true
	case len(history) > 0:
		return slices.ContainsFunc(history, update.isCompleted), true
	case !isControlPlane || hasCopy: // the bootstrap node serves the control plane alone
		return true, true
	}
	return false, false
}

func foundAgain(lost lostConfig) Trouble {
	t := troubleOf(ConfigPruned, lost.nodes, lost.name+" was not found, and the cluster has it again")
	t.mendEach("If a node stays degraded, restart its daemon, which then takes any update that waits",
		daemonPod("delete", lost.nodes[0]))
	return t
}

// namedOnDisk is about a config that neither annotation names. The daemon's checkStateOnFirstRun
// lets its copy on disk override the annotation, and goes by the annotation if there is no copy.
func namedOnDisk(lost lostConfig) Trouble {
	const copied = gathered.CurrentConfigPath
	first := lost.nodes[0]
	t := troubleOf(ConfigPruned, lost.nodes, "the daemon looks for "+lost.name+", which the cluster no longer has")
	t.notef("Neither of the node's annotations names it, so the name probably comes from %s on the node.", copied)
	t.mend("Check that the file has that name", onNode(first, "jq", "-r", ".metadata.name", copied))
	t.mend("If so, restore the config from it; the node then goes on with its update, and may reboot",
		restoreCommand(first, copied, lost.copy))
	t.mendEach("Or set the stale file aside; files that only that config had then stay on the node",
		onNode(first, "mv", copied, copied+".stale"))
	force(&t, first, "After setting it aside, have the daemon write its config again")
	return t
}

func (c *cluster) pruned(lost lostConfig) Trouble {
	t := troubleOf(ConfigPruned, lost.nodes, lost.name+" was deleted or pruned while nodes still use it")
	if lost.copy.File != "" {
		t.notef("There is a copy in %s.", lost.copy.File)
	}
	holder, held := c.holderOf(lost)
	if held {
		t.mend("Restore it from a node's own copy; the nodes then go on, and reboot only if an update waits",
			restoreCommand(holder, gathered.CurrentConfigPath, lost.copy))
		return t
	}
	t.notef("The nodes were sent to it, and none has a copy yet.")
	if target := lost.pool.target(); target != "" && target != holder.desired {
		desired := annotationPrefix + "desiredConfig=" + target
		t.mendEach("Send the nodes to the pool's current config, for which they may drain and reboot",
			oc("annotate", "node", holder.name, "--overwrite", desired))
	} else {
		t.mend("The render controller makes the pool's current config again; see why it has not", controllerLog())
	}
	return t
}

// holderOf returns a node that runs the config, and so has it on its disk; or else the first that wants it.
func (c *cluster) holderOf(lost lostConfig) (*node, bool) {
	for _, n := range slices.Concat(lost.nodes, c.nodes) {
		if n.current == lost.name || (n == lost.nodes[0] && !n.isListed) {
			return n, true
		}
	}
	return lost.nodes[0], false
}

// restoreCommand creates a rendered config from a node's copy. The API server refuses the
// owner that the bootstrap node wrote, which has no UID, and the daemon's copy may have no kind.
func restoreCommand(n *node, path string, known gathered.Copy) string {
	filter := "del(.metadata.ownerReferences)"
	isThatFile := known.IsCurrent() == (path == gathered.CurrentConfigPath)
	if !isThatFile || known.Config.APIVersion == "" {
		filter += ` + {apiVersion: "` + names.MachineAPI + `", kind: "MachineConfig"}`
	}
	return onNode(n, "jq", filter, path) + " | oc create -f -"
}

func (c *cluster) installMismatch(lost lostConfig, sure bool) Trouble {
	t := troubleOf(InstallMismatch, lost.nodes, "the nodes booted from a config that the cluster does not render")
	if !sure {
		t.notef("That is a guess: nothing here tells whether the install ended. If it did, the config was pruned.")
	}
	inputs := c.compareWithLost(&t, lost)
	unexplained := slices.ContainsFunc(t.Differences, func(d Difference) bool { return d.Input == "" })
	if len(t.Differences) == 0 || unexplained {
		for _, changed := range c.changesSinceInstall(lost.pool) {
			t.notef("Since the install's manifests, %s: %s.", changed.name, changed.change)
			inputs = append(inputs, changed.input)
		}
	}
	if lost.copy.File == "" {
		saved := "mcs-machine-config-content.json"
		t.mend("To see how they differ, fetch the node's copy, and diagnose again with that file as one more PATH",
			onNode(lost.nodes[0], "cat", gathered.ServedConfigPath)+" > "+saved)
	}
	var edits []string
	for _, in := range inputs {
		if in.edit != "" && !slices.Contains(edits, in.edit) {
			edits = append(edits, in.edit)
		}
	}
	if len(edits) > 0 {
		t.mend("Undo the change until the install is over, which reboots nothing, "+
			"or install again with it in the manifests", edits...)
	}
	t.mend("To keep the change, give the cluster the old config; the nodes then update from it, and reboot",
		restoreCommand(lost.nodes[0], gathered.ServedConfigPath, lost.copy))
	return t
}

// compareWithLost adds how the pool's config differs from the lost one, and returns the inputs behind that.
func (c *cluster) compareWithLost(t *Trouble, lost lostConfig) []input {
	target := c.rendered[lost.pool.target()]
	switch {
	case lost.copy.File == "":
		t.notef("The nodes booted from %s, of which there is no copy here.", lost.name)
		if target != nil {
			t.notef("The cluster renders %s.", target.Name)
		}
		return nil
	case target == nil:
		t.notef("%s is in %s, but the cluster's config is not here to compare it with.", lost.name, lost.copy.File)
		return nil
	}
	found, err := c.compare(&lost.copy.Config, target)
	if err != nil {
		t.notef("The two configs cannot be compared: %v.", err)
		return nil
	}
	t.notef("From that config to the cluster's, %s:", target.Name)
	differences, inputs := c.trace(lost.pool, found, &lost.copy.Config)
	t.Differences = differences
	return inputs
}

// compare returns the decoded differences from one MachineConfig to another.
func (c *cluster) compare(from, to *manifests.MachineConfig) ([]diff.Change, error) {
	found, err := changes.Between(changes.Config{MachineConfig: from}, changes.Config{MachineConfig: to},
		c.opts.ShowSecrets)
	var list []diff.Change
	for _, change := range found {
		list = append(list, diff.Change(change))
	}
	return list, err
}
