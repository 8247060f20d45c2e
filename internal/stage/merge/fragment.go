// Package merge selects, orders and merges a pool's MachineConfigs, and names the result.
package merge

import (
	"cmp"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Fragment is a MachineConfig with its Ignition config parsed. Pools share
// fragments, so nothing edits one once it is made.
type Fragment struct {
	manifests.MachineConfig
	// Config is nil if the MachineConfig has none.
	Config *ignition.Config
	// Generated is set on all but the users' MachineConfigs.
	Generated bool
	// Sources says where each item was written, the overridden places first.
	// Items that it lacks come from From.
	Sources map[Item][]Source
	From    Source
}

// Role returns the label by which pools select the fragment.
func (f *Fragment) Role() string { return f.Labels[manifests.RoleLabel] }

// Family tells by its name and role which controller would make the fragment.
func (f *Fragment) Family() names.Family { return names.FamilyOf(f.Name, f.Role()) }

// Item is something on a node that a MachineConfig can write.
type Item struct{ Kind, Name string }

// The kinds of item. A drop-in is named "unit.d/name".
const (
	File           = "file"
	Directory      = "directory"
	Link           = "link"
	Unit           = "unit"
	Dropin         = "dropin"
	KernelArgument = "kernelArgument"
)

// Source is a template or a manifest, by its path in the folder that was read.
type Source struct {
	File string
	Line int
}

// SourceOf returns where an object's field was written.
func SourceOf(o manifests.Object, field string) Source {
	return Source{o.Source.File, o.At(field).Line}
}

// Generate makes the MachineConfig that a controller would.
func Generate(name, role string, config ignition.Config, from Source) *Fragment {
	f := &Fragment{Config: &config, Generated: true, From: from}
	f.Object = Header("MachineConfig", name)
	f.Labels = map[string]string{manifests.RoleLabel: role}
	return f
}

// WithFiles returns a config that holds only the given files.
func WithFiles(files ...types.File) ignition.Config {
	return ignition.Config{Storage: types.Storage{Files: files}}
}

// Header returns the common part of an object of upstream's own API group.
func Header(kind, name string) manifests.Object {
	return manifests.Object{APIVersion: names.MachineAPI, Kind: kind, Metadata: manifests.Metadata{Name: name}}
}

// Manifest returns the fragment as a whole MachineConfig, writing a generated config in the given spec.
func (f *Fragment) Manifest(version string) manifests.MachineConfig {
	mc := f.MachineConfig
	mc.APIVersion, mc.Kind = names.MachineAPI, "MachineConfig"
	if f.Config != nil && mc.Spec.Config == nil {
		config := *f.Config
		config.Ignition.Version = cmp.Or(config.Ignition.Version, version)
		mc.Spec.Config = doc.Encode(config).JSON()
	}
	return mc
}

// Items lists what a config writes. A unit that only carries drop-ins is not listed itself.
func Items(config *ignition.Config) []Item {
	if config == nil {
		return nil
	}
	items := make([]Item, 0, len(config.Storage.Files)+len(config.Systemd.Units))
	for _, f := range config.Storage.Files {
		items = append(items, Item{File, f.Path})
	}
	for _, d := range config.Storage.Directories {
		items = append(items, Item{Directory, d.Path})
	}
	for _, l := range config.Storage.Links {
		items = append(items, Item{Link, l.Path})
	}
	for _, u := range config.Systemd.Units {
		if u.Contents != nil || u.Enabled != nil || u.Mask != nil || len(u.Dropins) == 0 {
			items = append(items, Item{Unit, u.Name})
		}
		for _, d := range u.Dropins {
			items = append(items, Item{Dropin, u.Name + ".d/" + d.Name})
		}
	}
	return items
}

// SourcesOf returns where the fragment's item was written.
func (f *Fragment) SourcesOf(item Item) []Source {
	if sources, ok := f.Sources[item]; ok {
		return sources
	}
	return []Source{f.From}
}
