package lint

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// checkOverridden reports each user's MachineConfig that has no effect in any of its pools.
func checkOverridden(merges []*merge.Merged, log *report.Log) {
	var finder overrideFinder
	effective := map[*merge.Fragment]bool{}
	overridden := map[*merge.Fragment][]string{}
	for _, m := range merges {
		for _, f := range m.Fragments {
			if f.Generated || effective[f] {
				continue
			}
			winners := finder.overriders(m, f)
			if len(winners) == 0 {
				effective[f] = true
				delete(overridden, f)
			} else if overridden[f] == nil {
				overridden[f] = winners
			}
		}
	}
	for f, winners := range overridden {
		message := "it has no effect: all that it writes is overridden by " + strings.Join(winners, ", ")
		const remedy = "remove it, or give it a name that sorts later"
		log.Add(finding.CodeOverridden, f.At("metadata.name"), message, remedy)
	}
}

// overrideFinder keeps the entries of the fragments that it has compared.
type overrideFinder struct {
	entries map[*merge.Fragment]map[merge.Item]*doc.Node
}

// overriders names the later fragments that set again every field that f sets, or none if anything of f is left.
func (o *overrideFinder) overriders(m *merge.Merged, f *merge.Fragment) []string {
	items := merge.Items(f.Config)
	wins := func(item merge.Item) bool { return lastWriter(m, item) == f }
	if len(items) == 0 || slices.ContainsFunc(items, wins) || setsMoreThanItems(f) {
		return nil
	}
	winners := map[string]bool{}
	for _, item := range items {
		winner := lastWriter(m, item)
		if !setsAllOf(o.entry(winner, item), o.entry(f, item)) {
			return nil
		}
		winners[winner.Name] = true
	}
	return slices.Sorted(maps.Keys(winners))
}

func setsMoreThanItems(f *merge.Fragment) bool {
	spec := f.Spec
	hasLists := len(spec.KernelArguments)+len(spec.Extensions) > 0
	hasImage := spec.OSImageURL != "" || spec.BaseOSExtensionsContainerImage != ""
	hasKernel := spec.KernelType != "" && spec.KernelType != "default"
	return hasLists || hasImage || hasKernel || spec.FIPS || !reflect.ValueOf(merge.Rest(f.Config)).IsZero()
}

func setsAllOf(later, earlier *doc.Node) bool {
	isLeft := func(field doc.Node) bool { return later.Get(field.Key) == nil }
	// Upstream sets overwrite itself, and each drop-in is an item of its own.
	return earlier != nil && !slices.ContainsFunc(earlier.Without("overwrite", "dropins").Items, isLeft)
}

func (o *overrideFinder) entry(f *merge.Fragment, item merge.Item) *doc.Node {
	if o.entries == nil {
		o.entries = map[*merge.Fragment]map[merge.Item]*doc.Node{}
	}
	if o.entries[f] == nil {
		o.entries[f] = entriesOf(f.Config)
	}
	return o.entries[f][item]
}

func entriesOf(config *ignition.Config) map[merge.Item]*doc.Node {
	entries := map[merge.Item]*doc.Node{}
	for _, f := range config.Storage.Files {
		entries[merge.Item{Kind: merge.File, Name: f.Path}] = doc.Encode(f)
	}
	for _, u := range config.Systemd.Units {
		entries[merge.Item{Kind: merge.Unit, Name: u.Name}] = doc.Encode(u)
		for _, d := range u.Dropins {
			entries[merge.Item{Kind: merge.Dropin, Name: u.Name + ".d/" + d.Name}] = doc.Encode(d)
		}
	}
	return entries
}
