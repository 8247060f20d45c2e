package generate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/kubelet"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const poolSelectorField = "spec.machineConfigPoolSelector"

// Assigned is a kubelet or runtime config in one pool.
type Assigned[T objects.Object] struct {
	Config T
	Pool   string
	// Suffix ends the generated MachineConfig's name: "", "-1", "-2" and so on.
	Suffix string
	// Rival is set if the suffix is a guess: the cluster numbers the two in the order that it sees them.
	Rival *manifests.Object
}

// KubeletConfigs checks each config, and finds its pools.
func KubeletConfigs(o *manifests.Objects, pools []manifests.MachineConfigPool, rules release.Rules, log *report.Log) []Assigned[*manifests.KubeletConfig] {
	kubelet.ValidateNode(o.Node, rules, log)
	var configs []*manifests.KubeletConfig
	for _, config := range objects.Distinct(o.KubeletConfigs, log) {
		kubelet.Validate(&config, rules, log)
		configs = append(configs, &config)
	}
	selector := func(c *manifests.KubeletConfig) *manifests.Selector { return c.Spec.MachineConfigPoolSelector }
	return assign(configs, selector, pools, "they do not merge: one replaces the other", log)
}

// RuntimeConfigs checks each config, and finds its pools.
func RuntimeConfigs(o *manifests.Objects, pools []manifests.MachineConfigPool, rules release.Rules, log *report.Log) []Assigned[*manifests.ContainerRuntimeConfig] {
	var configs []*manifests.ContainerRuntimeConfig
	for _, config := range objects.Distinct(o.RuntimeConfigs, log) {
		containers.ValidateRuntime(&config, rules, log)
		configs = append(configs, &config)
	}
	selector := func(c *manifests.ContainerRuntimeConfig) *manifests.Selector { return c.Spec.MachineConfigPoolSelector }
	return assign(configs, selector, pools, "where they set one thing, the one seen last wins", log)
}

// Registries checks the Image config, the mirror sets and the image policies.
func Registries(o manifests.Objects, releaseImage string, rules release.Rules, log *report.Log) *containers.Registries {
	o.MirrorSets = objects.Distinct(o.MirrorSets, log)
	o.ClusterImagePolicies, o.ImagePolicies = objects.Distinct(o.ClusterImagePolicies, log), objects.Distinct(o.ImagePolicies, log)
	return containers.ReadRegistries(&o, releaseImage, rules, log)
}

func assign[T objects.Object](configs []T, selectorOf func(T) *manifests.Selector, pools []manifests.MachineConfigPool, rivalry string, log *report.Log) []Assigned[T] {
	byPool := map[string][]T{}
	for _, config := range configs {
		header, matched := config.Header(), false
		selector := selectorOf(config)
		objects.CheckSelector(header, poolSelectorField, selector, log)
		for _, pool := range pools {
			if selector.Matches(pool.Labels) {
				byPool[pool.Name], matched = append(byPool[pool.Name], config), true
			}
		}
		const remedy = `match a pool's label, such as pools.operator.machineconfiguration.openshift.io/worker: ""`
		if selector.Empty() {
			log.Add(finding.CodeNoSelector, header.At(poolSelectorField), "without a selector it applies to no pool", remedy)
		} else if !matched {
			log.Add(finding.CodeNoPool, header.At(poolSelectorField), "no known pool has these labels, so it has no effect", remedy)
		}
	}
	var all []Assigned[T]
	for _, pool := range pools {
		rivals := byPool[pool.Name]
		for i := 1; i < len(rivals); i++ {
			first := rivals[0].Header()
			log.Add(finding.CodeCompetingConfigs, rivals[i].Header().At(poolSelectorField),
				fmt.Sprintf("%s (%s) selects the pool %s too, and %s", first.Name, report.Where(first.At("")), pool.Name, rivalry), "put all of a pool's settings in one")
		}
		all = append(all, number(rivals, pool.Name)...)
	}
	return all
}

// number keeps the suffixes that the cluster has recorded, and gives the other configs the next ones, oldest first.
func number[T objects.Object](configs []T, pool string) []Assigned[T] {
	var assigned []Assigned[T]
	var unnumbered []T
	taken, next := map[int]bool{}, 0
	for _, config := range configs {
		text, recorded := config.Header().Annotations[names.SuffixAnnotation]
		n, err := strconv.Atoi(cmp.Or(text, "0"))
		if !recorded || err != nil || n < 0 || taken[n] {
			unnumbered = append(unnumbered, config)
			continue
		}
		taken[n], next = true, max(next, n+1)
		assigned = append(assigned, Assigned[T]{Config: config, Pool: pool, Suffix: suffix(n)})
	}
	const notYetCreated = "9999"
	slices.SortStableFunc(unnumbered, func(a, b T) int {
		return cmp.Compare(cmp.Or(a.Header().CreationTimestamp, notYetCreated), cmp.Or(b.Header().CreationTimestamp, notYetCreated))
	})
	for i, config := range unnumbered {
		a := Assigned[T]{Config: config, Pool: pool, Suffix: suffix(next + i)}
		if i > 0 {
			a.Rival = unnumbered[0].Header()
		}
		assigned = append(assigned, a)
	}
	return assigned
}

func suffix(n int) string {
	if n == 0 {
		return ""
	}
	return "-" + strconv.Itoa(n)
}
