package generate

import (
	"fmt"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/crio"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/kubelet"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const poolSelectorField = "spec.machineConfigPoolSelector"

// config is a KubeletConfig or a ContainerRuntimeConfig. Their controllers work alike.
type config struct {
	manifests.Object
	family   names.Family
	selector *manifests.Selector
	validate func(log *report.Log)
	// files returns what a valid config writes in a pool.
	files func(pool string, log *report.Log) []types.File
}

// kindOf returns the kind of config that a family is made from.
func kindOf(family names.Family) string {
	if family == names.Runtime {
		return names.KindRuntimeConfig
	}
	return names.KindKubeletConfig
}

func (g Generator) kubeletConfigs(bases map[string]*kubeletBase, log *report.Log) []*config {
	var configs []*config
	for _, object := range objects.Distinct(g.Input.KubeletConfigs, log) {
		configs = append(configs, &config{
			Object: object.Object, family: names.Kubelet, selector: object.Spec.MachineConfigPoolSelector,
			validate: func(log *report.Log) {
				kubelet.Validate(&object, g.Rules, log)
				for _, pool := range g.poolsOf(object.Spec.MachineConfigPoolSelector) {
					kubelet.ValidateInPool(&object, &pool, g.Rules, log)
				}
			},
			files: func(pool string, log *report.Log) []types.File {
				return bases[pool].files(&object, pool, log)
			},
		})
	}
	return configs
}

func (g Generator) runtimeConfigs(log *report.Log) []*config {
	var configs []*config
	for _, object := range objects.Distinct(g.Input.RuntimeConfigs, log) {
		configs = append(configs, &config{
			Object: object.Object, family: names.Runtime, selector: object.Spec.MachineConfigPoolSelector,
			validate: func(log *report.Log) { crio.Validate(&object, g.Rules, log) },
			files: func(pool string, log *report.Log) []types.File {
				files, err := crio.Files(&object, g.Gates, g.Rules, g.originals(pool), log)
				reportError(err, object.At("spec.containerRuntimeConfig"), log)
				return files
			},
		})
	}
	return configs
}

func (c *config) key() configKey { return configKey{c.family, c.Name} }

func (c *config) machineConfig(pool, suffix string, log *report.Log) *merge.Fragment {
	return fragment(names.FromConfig(c.family, pool, suffix), pool, c.Object, c.files(pool, log)...)
}

// selecting returns the configs that select a pool.
func selecting(configs []*config, pool *manifests.MachineConfigPool) []*config {
	return slices.DeleteFunc(slices.Clone(configs), func(c *config) bool { return !c.selector.Matches(pool.Labels) })
}

func (g Generator) poolsOf(selector *manifests.Selector) []manifests.MachineConfigPool {
	isOther := func(pool manifests.MachineConfigPool) bool { return !selector.Matches(pool.Labels) }
	return slices.DeleteFunc(slices.Clone(g.Pools), isOther)
}

// checkConfigs checks the configs of one kind, alone and together.
func (g Generator) checkConfigs(configs []*config, log *report.Log) {
	for _, c := range configs {
		g.checkConfig(c, log)
	}
	g.warnOfRivals(configs, log)
}

func (g Generator) checkConfig(c *config, log *report.Log) {
	c.validate(log)
	objects.CheckSelector(&c.Object, poolSelectorField, c.selector, log)
	const remedy = `match a pool's label, such as pools.operator.machineconfiguration.openshift.io/worker: ""`
	if c.selector.Empty() {
		log.Add(finding.CodeNoSelector, c.At(poolSelectorField), "without a selector it applies to no pool", remedy)
	} else if len(g.poolsOf(c.selector)) == 0 {
		log.Add(finding.CodeNoPool, c.At(poolSelectorField),
			"no known pool has the labels "+pools.SpellSelector(c.selector)+", and without one it has no effect",
			remedy)
	}
}

func (g Generator) warnOfRivals(configs []*config, log *report.Log) {
	for _, pool := range g.Pools {
		rivals := selecting(configs, &pool)
		if len(rivals) < 2 {
			continue
		}
		first := rivals[0]
		outcome := "they do not merge, so one replaces the other"
		if first.family == names.Runtime {
			outcome = "where both set a value, the one that is applied last wins"
		}
		message := fmt.Sprintf("%s (%s) selects the pool %s too, and %s",
			first.Name, report.Where(first.At("")), pool.Name, outcome)
		for _, rival := range rivals[1:] {
			log.Add(finding.CodeCompetingConfigs, rival.At(poolSelectorField),
				message, "put all of a pool's settings in one object")
		}
	}
}
