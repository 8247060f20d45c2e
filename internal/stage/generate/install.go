package generate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/kubelet"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Check reports what upstream refuses or drops in the config objects. It needs no templates.
func Check(o manifests.Objects, pools []manifests.MachineConfigPool, rules release.Rules, log *report.Log) {
	g := Generator{Input: &manifests.Input{Objects: o}, Pools: pools, Rules: rules}
	kubelet.ValidateNode(o.Node, rules, log)
	g.checkConfigs(g.kubeletConfigs(nil, log), log)
	g.checkConfigs(g.runtimeConfigs(log), log)
	readRegistries(o, "", rules, log)
}

// Install returns all the generated MachineConfigs of a new cluster.
// Once the log has a refusal, the objects are only checked.
func (g Generator) Install(log *report.Log) []*merge.Fragment {
	bases := g.kubeletBases()
	kubelet.ValidateNode(g.Input.Node, g.Rules, log)
	assigned := slices.Concat(g.assign(g.kubeletConfigs(bases, log), log), g.assign(g.runtimeConfigs(log), log))
	registries := g.registries(g.Input.Objects, log)
	once := slices.Concat(g.installDefaults(), g.installPreBuilt(log))
	g.warnOfCredentials(log)
	if log.Refused() {
		return nil
	}

	made := slices.Concat(g.Templated, registries.machineConfigs(log))
	for _, pool := range g.Pools {
		base := bases[pool.Name]
		base.report(pool.Name, log)
		made = append(made, g.fromNodeConfig(pool.Name, base, nil))
		if g.hasGatesConfig() {
			made = append(made, g.fromFeatureGates(pool.Name, base))
		}
	}
	if log.Refused() {
		return nil
	}
	for _, a := range assigned {
		made = append(made, a.config.machineConfig(a.pool, a.suffix, log))
	}
	for i, f := range made {
		made[i] = g.stamped(f)
	}
	return append(made, once...)
}

// assignment is a kubelet or runtime config in one pool of an install.
type assignment struct {
	config       *config
	pool, suffix string
}

// assign checks the configs of one kind, and numbers them in each of their pools.
func (g Generator) assign(configs []*config, log *report.Log) []assignment {
	g.checkConfigs(configs, log)
	var all []assignment
	for _, pool := range g.Pools {
		all = append(all, number(selecting(configs, &pool), pool.Name, log)...)
	}
	return all
}

// number keeps the suffixes that are annotated, and gives the next to the one config that has none.
// With two such, the names would depend on the order in which the cluster sees them.
func number(configs []*config, pool string, log *report.Log) []assignment {
	var assigned []assignment
	var unnumbered []*config
	taken, next := map[int]bool{}, 0
	for _, c := range configs {
		text, isAnnotated := c.Annotations[names.SuffixAnnotation]
		n, err := strconv.Atoi(cmp.Or(text, "0"))
		if !isAnnotated || err != nil || n < 0 || taken[n] {
			unnumbered = append(unnumbered, c)
			continue
		}
		taken[n] = true
		next = max(next, n+1)
		assigned = append(assigned, assignment{c, pool, suffixOf(n)})
	}
	if len(unnumbered) == 0 {
		return assigned
	}
	first := unnumbered[0]
	for _, rival := range unnumbered[1:] {
		message := fmt.Sprintf("%s selects the pool %s too, and the name depends on which the cluster sees first",
			report.Where(first.At("")), pool)
		log.Add(finding.CodeNameConflict, rival.At(poolSelectorField),
			message, "give each pool one of this kind at install")
	}
	return append(assigned, assignment{first, pool, suffixOf(next)})
}

func suffixOf(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
