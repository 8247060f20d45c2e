package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// mergePools merges and names the pools side by side.
func (r *run) mergePools(fragments []*merge.Fragment) {
	merge.Sort(fragments)
	merges := make([]*merge.Merged, len(r.pools))
	r.result.Pools = make([]Pool, len(r.pools))
	var pods podDecoder
	parallel.Each(len(r.pools), func(i int) {
		pool := &r.pools[i]
		merges[i] = merge.Merge(pool, merge.Select(pool, fragments), r.osImages[pool.Name], r.rules)
		r.result.Pools[i] = r.seal(merges[i])
		r.result.Pools[i].StaticPods = pods.decode(&merges[i].Config)
	})
	lint.Overridden(merges, &r.log)
	r.result.Fragments = manifestsOf(merges, ignition.Version(r.rules.WritesIgnition35()))
}

func manifestsOf(merges []*merge.Merged, version string) []manifests.MachineConfig {
	used := map[*merge.Fragment]bool{}
	for _, m := range merges {
		for _, f := range m.Fragments {
			used[f] = true
		}
	}
	fragments := slices.SortedFunc(maps.Keys(used), func(a, b *merge.Fragment) int { return strings.Compare(a.Name, b.Name) })
	configs := make([]manifests.MachineConfig, len(fragments))
	parallel.Each(len(fragments), func(i int) { configs[i] = fragments[i].Manifest(version) })
	return configs
}

func (r *run) seal(m *merge.Merged) Pool {
	pool := m.Pool
	if len(m.Fragments) == 0 {
		r.log.Add(finding.CodeMissingInput, pool.At("spec.machineConfigSelector"), "the pool selects no MachineConfig", "select the role worker too")
		return Pool{}
	}
	name := lint.Seal(m, &r.log)
	r.refuseAddonOverrides(m)

	config := manifests.MachineConfig{Object: merge.Header("MachineConfig", name), Spec: m.Spec}
	config.OwnerReferences = []manifests.OwnerReference{{APIVersion: names.MachineAPI, Kind: "MachineConfigPool", Name: pool.Name, Controller: true, BlockOwnerDeletion: true}}
	// Upstream's bootstrap leaves the release out, and its cluster sets it.
	config.Annotations = map[string]string{names.ControllerVersionAnnotation: r.controllerVersion(), names.ReleaseVersionAnnotation: ""}
	out := Pool{Name: pool.Name, Object: pointAt(*pool, name, m.Fragments), Origins: originsOf(m)}
	if r.in.Cluster != nil {
		config.Annotations[names.ReleaseVersionAnnotation] = r.in.Payload.Version
		out.ClusterName = pointedAt(*pool)
	}
	if os := r.osImages[pool.Name]; m.Spec.OSImageURL != cmp.Or(os.Base, os.Legacy) {
		config.Annotations["machineconfiguration.openshift.io/os-image-url-overridden"] = "true"
		if pool.Spec.OSImageStream.Name != "" && r.rules.RefinesOSStreams() {
			r.log.Add(finding.CodeInvalidValue, pool.At("spec.osImageStream.name"), "a MachineConfig of this pool sets osImageURL too", "keep the stream or the URL")
		}
	}
	out.Config = config
	return out
}

// refuseAddonOverrides keeps a system container from replacing a static pod of the release.
func (r *run) refuseAddonOverrides(m *merge.Merged) {
	if r.in.Addons == nil {
		return
	}
	for item, writers := range m.Writers {
		isContainer := func(f *merge.Fragment) bool { return strings.Contains(f.Name, "-system-container-") }
		if writers[0].Generated && slices.ContainsFunc(writers, isContainer) {
			r.log.Add(finding.CodeInvalidAddons, r.in.Addons.At("systemContainers"), fmt.Sprintf("a pod would replace %s of %s", item.Name, writers[0].Name), "rename the container")
		}
	}
}

func pointAt(pool manifests.MachineConfigPool, name string, fragments []*merge.Fragment) manifests.MachineConfigPool {
	configuration := manifests.PoolConfiguration{Name: name}
	for _, f := range fragments {
		configuration.Source = append(configuration.Source, manifests.Reference{APIVersion: names.MachineAPI, Kind: "MachineConfig", Name: f.Name})
	}
	pool.APIVersion, pool.Kind, pool.Spec.Configuration = names.MachineAPI, "MachineConfigPool", configuration
	pool.Status = manifests.PoolStatus{Configuration: configuration, MachineCount: pool.Status.MachineCount}
	return pool
}

func originsOf(m *merge.Merged) []Origin {
	items := merge.Items(&m.Config)
	origins := make([]Origin, 0, len(items)+len(m.Spec.KernelArguments))
	for _, item := range items {
		origin := Origin{Kind: item.Kind, Name: item.Name}
		for _, f := range m.Writers[item] {
			for _, source := range f.SourcesOf(item) {
				origin.Writers = append(origin.Writers, Writer{f.Name, source.File, source.Line})
			}
		}
		origins = append(origins, origin)
	}
	for _, f := range m.Fragments {
		for _, argument := range f.Spec.KernelArguments {
			origins = append(origins, Origin{merge.KernelArgument, argument, []Writer{{f.Name, f.From.File, f.From.Line}}})
		}
	}
	return origins
}

// podDecoder decodes a static pod once, however many pools have it.
type podDecoder struct{ bySource sync.Map }

func (d *podDecoder) decode(config *ignition.Config) []File {
	var pods []File
	for _, f := range config.Storage.Files {
		name, ok := strings.CutPrefix(f.Path, names.StaticPodDir)
		if !ok || !names.IsFileName(name) {
			continue
		}
		decode, _ := d.bySource.LoadOrStore(f.Contents.Source, sync.OnceValues(func() ([]byte, error) { return ignition.Decode(f.Contents) }))
		// Content that does not decode has its finding already.
		if data, err := decode.(func() ([]byte, error))(); err == nil {
			pods = append(pods, File{Path: name, Data: data, Secret: true})
		}
	}
	return pods
}
