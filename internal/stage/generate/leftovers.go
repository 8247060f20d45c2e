package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// reportLeftovers notes each way in which the cluster differs from a new one with the same objects.
func (c *controllers) reportLeftovers(configs []*config) {
	for _, f := range c.MachineConfigs() {
		c.reportLeftoverIn(f, configs)
	}
	for _, config := range configs {
		if c.records[config.key()].failure == "" {
			c.reportUnapplied(config)
		}
	}
	c.reportAbsentDefaults()
	c.reportAbsentOutput()
	fromNode := c.held[names.FromNodeConfig(names.Worker)]
	if c.latencyIsSkipped() && latencyIn(fromNode.Config) != profileOf(c.Input.Node) {
		c.leftover(fromNode.At("spec.config"),
			"it has the old latency profile, as the controller ignores a direct change between "+
				defaultLatency+" and "+highLatency,
			restartRemedy) // going by way of the medium profile would reboot twice
	}
}

func (c *controllers) leftover(at finding.Place, what, remedy string) {
	c.log.Add(finding.CodeLeftover, at, "left over from the cluster's past: "+what, remedy)
}

func (c *controllers) reportLeftoverIn(f *merge.Fragment, configs []*config) {
	pool, family := f.Role(), f.Family()
	isDefault := func(d madeOnce) bool { return d.Name == f.Name }
	_, isOfConfig := names.SuffixOf(f.Name, family, pool)
	switch {
	case family == names.NotGenerated || family == names.Templates || f.Name == names.PreBuilt(pool):
	case !c.hasPool(pool):
		c.leftover(f.At(""), "the pool "+pool+" was deleted, and a new pool of that name would get this MachineConfig",
			c.deletion(f))
	case family == names.Once && !slices.ContainsFunc(c.defaults(), isDefault):
		c.leftover(f.At(""),
			"an earlier release created this default, and a new cluster of "+c.Rules.Name()+" has none", c.deletion(f))
	case f.Name == names.FromNodeConfig(pool):
		c.reportOldArguments(f)
	case f.Name == names.FromFeatureGates(pool) && c.disagree(pool) && c.anyFailed(names.Kubelet):
		c.leftover(f.At("spec.config"), "it is not updated while any KubeletConfig has failed",
			"correct or delete the failed KubeletConfig, which "+c.costOfChanging(f))
	case f.Name == names.FromFeatureGates(pool) && c.disagree(pool):
		c.leftover(f.At("spec.config"), "it differs from "+names.FromNodeConfig(pool)+", after an edit or "+
			"a failed sync; the controller's next sync makes them agree", restartRemedy)
	case isOfConfig:
		if why := c.whyOrphaned(f, configs); why != "" {
			c.leftover(f.At(""), why+", and the pool "+pool+" still has its settings", c.deletion(f))
		}
	}
}

func (c *controllers) reportOldArguments(f *merge.Fragment) {
	fresh := c.fromNodeConfig(f.Role(), c.bases[f.Role()], nil)
	for i, argument := range f.Spec.KernelArguments {
		if !slices.Contains(fresh.Spec.KernelArguments, argument) {
			name, _, _ := strings.Cut(argument, "=")
			if argument == "psi=0" {
				name = argument // any other value may be a secret
			}
			c.leftover(f.At(doc.Index("spec.kernelArguments", i)),
				"a new cluster of "+c.Rules.Name()+" lacks the argument "+name+", and nothing removes it",
				c.argumentRemoval(f))
		}
	}
	for _, argument := range fresh.Spec.KernelArguments {
		if !slices.Contains(f.Spec.KernelArguments, argument) {
			c.leftover(f.At("spec.kernelArguments"),
				"it lacks the argument "+argument+", which the controller's next sync adds", restartRemedy)
		}
	}
}

// whyOrphaned returns "" for the MachineConfig of a config that still writes it, or that the dump lacks.
func (c *controllers) whyOrphaned(f *merge.Fragment, configs []*config) string {
	owner, isOwned := ownerOf(f)
	if !isOwned {
		return "no " + kindOf(f.Family()) + " owns this"
	}
	i := slices.IndexFunc(configs, func(config *config) bool { return config.key() == owner })
	isItsPool := func(pool manifests.MachineConfigPool) bool { return pool.Name == f.Role() }
	if i >= 0 && !slices.ContainsFunc(c.poolsOf(configs[i].selector), isItsPool) {
		return fmt.Sprintf("the selector of %s %s no longer matches", kindOf(owner.family), owner.name)
	}
	return ""
}

// reportUnapplied compares what a config would write now with what its pools have.
func (c *controllers) reportUnapplied(config *config) {
	suffix, _ := c.recordedSuffix(config)
	title := kindOf(config.family) + " " + config.Name
	for _, pool := range c.poolsOf(config.selector) {
		said := new(report.Log)
		fresh := config.machineConfig(pool.Name, suffix, said)
		held := c.held[fresh.Name]
		if held == nil {
			c.leftover(config.At(poolSelectorField),
				"it selects the pool "+pool.Name+", but "+fresh.Name+" has not been made, or was deleted",
				c.specEdit(config, fresh))
			continue
		}
		switch owner, isOwned := ownerOf(held); {
		case !isOwned:
			c.leftover(held.At(""), "it keeps the controller from writing the MachineConfig of "+title,
				c.specEdit(config, held))
		case owner != config.key():
			c.leftover(held.At(""), title+" writes this too, and its settings have been overwritten",
				c.sharedNameRemedy(owner, held))
		case !said.Refused() && !sameFiles(held, fresh):
			c.leftover(held.At("spec.config"),
				"it is not what "+title+" would give now, since it missed a change to the latency or TLS profile",
				c.specEdit(config, held))
		}
	}
}

func absent(name string) finding.Place { return finding.Place{Object: "MachineConfig " + name} }

func (c *controllers) reportAbsentDefaults() {
	for _, d := range c.defaults() {
		switch {
		case c.held[d.Name] != nil:
		case d.marker != "" && c.markers[d.marker]:
			c.leftover(absent(d.Name), "this default MachineConfig was deleted, and is not made again",
				defaultRestoral(d.marker))
		default:
			c.leftover(absent(d.Name),
				"this default MachineConfig is missing, and the controller creates it when it next starts",
				restartRemedy)
		}
	}
}

// reportAbsentOutput finds what was deleted, or is missing because its pool came after the controller's last sync.
func (c *controllers) reportAbsentOutput() {
	var wanted []string
	for _, f := range c.Templated {
		wanted = append(wanted, f.Name)
	}
	for _, pool := range c.Pools {
		wanted = append(wanted, names.FromNodeConfig(pool.Name))
		if c.hasGatesConfig() {
			wanted = append(wanted, names.FromFeatureGates(pool.Name))
		}
	}
	for _, pool := range c.builtInPools() {
		wanted = append(wanted, names.FromRegistries(pool))
	}
	for _, name := range wanted {
		if c.held[name] == nil {
			c.leftover(absent(name),
				"it is missing until the controller's next sync, which may then update the pool", restartRemedy)
		}
	}
}
