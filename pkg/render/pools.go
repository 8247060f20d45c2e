package render

import (
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// mergePools merges and names the pools side by side.
func (s clusterModel) mergePools(all []*merge.Fragment) []*merge.Merged {
	sorted := slices.Clone(all)
	merge.Sort(sorted)
	merges := make([]*merge.Merged, len(s.pools))
	parallel.Each(len(s.pools), func(i int) {
		pool := &s.pools[i]
		merges[i] = merge.Merge(pool, merge.Select(pool, sorted), s.images.Of(pool.Name), s.rules)
	})
	return merges
}

// checkMerge reports what keeps a merge from being a pool's rendered config.
func (s clusterModel) checkMerge(m *merge.Merged, added addons.Output, log *report.Log) {
	if len(m.Fragments) == 0 {
		log.Add(finding.CodeMissingInput, m.Pool.At("spec.machineConfigSelector"),
			"the pool selects no MachineConfig", "add the role worker to its selector")
		return
	}
	m.CheckName(log)
	added.CheckPods(m, log)
	s.images.Check(m.Pool, m.Spec.OSImageURL, &m.Config, log)
}

// renderedPools makes each merge its pool's rendered config, annotated with a controller's version and a release.
func (s clusterModel) renderedPools(merges []*merge.Merged, stamp, version string) []Pool {
	rendered := make([]Pool, len(merges))
	var pods podDecoder
	parallel.Each(len(merges), func(i int) {
		m := merges[i]
		rendered[i] = Pool{
			Name: m.Pool.Name, Config: s.renderedConfig(m, stamp, version), Object: pointingAt(m),
			Origins: originsOf(m), StaticPods: pods.decode(&m.Config),
			Layered: isLayered(m.Pool.Name, s.in.MachineOSConfigs),
		}
	})
	return rendered
}

func (s clusterModel) renderedConfig(m *merge.Merged, stamp, version string) manifests.MachineConfig {
	config := manifests.MachineConfig{Object: merge.Header("MachineConfig", m.Name), Spec: m.Spec}
	config.OwnerReferences = []manifests.OwnerReference{{
		APIVersion: names.MachineAPI, Kind: "MachineConfigPool", Name: m.Pool.Name,
		Controller: true, BlockOwnerDeletion: true,
	}}
	config.Annotations = map[string]string{
		names.ControllerVersionAnnotation: stamp, names.ReleaseVersionAnnotation: version,
	}
	if m.Spec.OSImageURL != s.images.Of(m.Pool.Name).URL() {
		config.Annotations[names.OSOverriddenAnnotation] = "true"
	}
	return config
}

// pointingAt returns a merge's pool as it is once its nodes run the result.
func pointingAt(m *merge.Merged) manifests.MachineConfigPool {
	configuration := manifests.PoolConfiguration{Name: m.Name}
	for _, f := range m.Fragments {
		source := manifests.Reference{APIVersion: names.MachineAPI, Kind: "MachineConfig", Name: f.Name}
		configuration.Source = append(configuration.Source, source)
	}
	return withConfiguration(*m.Pool, configuration)
}

func withConfiguration(
	pool manifests.MachineConfigPool, configuration manifests.PoolConfiguration,
) manifests.MachineConfigPool {
	pool.APIVersion, pool.Kind = names.MachineAPI, "MachineConfigPool"
	pool.Spec.Configuration = configuration
	pool.Status = manifests.PoolStatus{Configuration: configuration, MachineCount: pool.Status.MachineCount}
	return pool
}

// manifestsOf returns each MachineConfig that went into a merge, writing the generated ones in the given spec.
func manifestsOf(merges []*merge.Merged, spec string) []manifests.MachineConfig {
	used := map[*merge.Fragment]bool{}
	for _, m := range merges {
		for _, f := range m.Fragments {
			used[f] = true
		}
	}
	byName := func(a, b *merge.Fragment) int { return strings.Compare(a.Name, b.Name) }
	sorted := slices.SortedFunc(maps.Keys(used), byName)
	configs := make([]manifests.MachineConfig, len(sorted))
	parallel.Each(len(sorted), func(i int) { configs[i] = sorted[i].Manifest(spec) })
	return configs
}
