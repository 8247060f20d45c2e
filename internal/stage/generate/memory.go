package generate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/crio"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Memory is what a cluster keeps of its controllers' work. The zero value is that of one in which they have not run.
type Memory struct {
	// held has the generated MachineConfigs, by name.
	held    map[string]*merge.Fragment
	records map[configKey]record
	// markers has the ConfigMaps that say that a default has been made.
	markers map[string]bool
}

type configKey struct {
	family names.Family
	name   string
}

// record is what a controller has written on a kubelet or runtime config.
type record struct {
	// suffix counts if hasSuffix is set, and the object has no annotation of its own.
	suffix    string
	hasSuffix bool
	// outputs names the MachineConfigs that go when the config does.
	outputs []string
	// observed is set if the controller has seen the config as it is now.
	observed bool
	// failure says why it failed, if it did.
	failure  string
	deleting bool
}

// Recall reads the memory off a cluster's input. held is its generated MachineConfigs, parsed.
func Recall(cluster *manifests.Cluster, held []*merge.Fragment) Memory {
	m := Memory{}.clone()
	for key, state := range cluster.States {
		kind, name, _ := strings.Cut(key, " ")
		if family, ok := familyMadeFrom(kind); ok {
			m.records[configKey{family, name}] = recordOf(state)
		}
	}
	for _, f := range held {
		m.held[f.Name] = f
		m.recallOwner(f)
	}
	for _, name := range cluster.Markers {
		m.markers[name] = true
	}
	if cluster.Markers == nil && len(held) > 0 {
		m.assumeMarkers(cluster)
	}
	for _, o := range cluster.Deleted {
		if o.Kind == "ConfigMap" {
			delete(m.markers, o.Name)
		}
	}
	return m
}

func familyMadeFrom(kind string) (names.Family, bool) {
	for _, family := range []names.Family{names.Kubelet, names.Runtime} {
		if kindOf(family) == kind {
			return family, true
		}
	}
	return names.NotGenerated, false
}

func recordOf(state manifests.State) record {
	r := record{outputs: state.Finalizers, deleting: state.Deleting}
	if len(state.Conditions) == 0 {
		return r
	}
	r.observed = state.ObservedGeneration >= state.Generation
	last := state.Conditions[len(state.Conditions)-1]
	if last.Type != "Success" && (last.Type != "Accepted" || last.Status != "True") {
		r.failure = cmp.Or(strings.TrimPrefix(last.Message, "Error: "), "its status says that it failed")
	}
	return r
}

// ownerOf returns the config that a MachineConfig was made from.
func ownerOf(f *merge.Fragment) (configKey, bool) {
	for _, reference := range f.OwnerReferences {
		if family, ok := familyMadeFrom(reference.Kind); ok {
			return configKey{family, reference.Name}, true
		}
	}
	return configKey{}, false
}

// recallOwner learns of a config from its output, which is all that a dump may have of it.
func (m Memory) recallOwner(f *merge.Fragment) {
	owner, isOwned := ownerOf(f)
	if !isOwned {
		return
	}
	r := m.records[owner]
	r.suffix, r.hasSuffix = names.SuffixOf(f.Name, owner.family, f.Role())
	m.records[owner] = r.withOutput(f.Name)
}

func (r record) withOutput(name string) record {
	if !slices.Contains(r.outputs, name) {
		r.outputs = append(slices.Clip(r.outputs), name)
	}
	return r
}

// assumeMarkers stands in for the ConfigMaps: a cluster has made its own release's defaults, and those that it holds.
func (m Memory) assumeMarkers(cluster *manifests.Cluster) {
	rules := release.Of(release.Build{Version: cluster.Version, Commit: cluster.ControllerVersion})
	for _, d := range crio.Defaults(names.Worker, rules) {
		m.markers[d.Marker] = true
	}
	if m.held[names.RuncPin(names.Master)] != nil || m.held[names.RuncPin(names.Worker)] != nil {
		m.markers[runcMarker] = true
	}
}

func (m Memory) clone() Memory {
	out := Memory{map[string]*merge.Fragment{}, map[configKey]record{}, map[string]bool{}}
	maps.Copy(out.held, m.held)
	maps.Copy(out.records, m.records)
	maps.Copy(out.markers, m.markers)
	return out
}

// MachineConfigs returns the generated MachineConfigs, in order of name.
func (m Memory) MachineConfigs() []*merge.Fragment {
	byName := func(a, b *merge.Fragment) int { return strings.Compare(a.Name, b.Name) }
	return slices.SortedFunc(maps.Values(m.held), byName)
}
