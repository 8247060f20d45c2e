package lint

import (
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Pools reports what goes wrong only once each pool's MachineConfigs and the
// input's config objects are together.
func Pools(_ *manifests.Input, merges []*merge.Merged, _ release.Rules, log *report.Log) {
	for _, m := range merges {
		checkMerged(m, log)
	}
	Overridden(merges, log)
}

func checkMerged(m *merge.Merged, log *report.Log) {
	for _, f := range m.Fragments {
		if i := slices.Index(f.Spec.Extensions, "kernel-devel"); i >= 0 && m.Spec.KernelType != "default" {
			log.Add(finding.CodeInvalidValue, f.At(doc.Index("spec.extensions", i)), fmt.Sprintf("kernel-devel cannot go with kernelType %s, which the pool has", m.Spec.KernelType), "remove one of them")
		}
	}
	if size := len(m.Spec.Config); size > etcdLimit {
		largest := slices.MaxFunc(m.Fragments, func(a, b *merge.Fragment) int { return len(a.Spec.Config) - len(b.Spec.Config) })
		log.Add(finding.CodeTooBig, largest.At(configField), fmt.Sprintf("the rendered config of pool %s has %d bytes and will not fit etcd, which takes 1.5 MiB", m.Pool.Name, size),
			"compress large files, ship them in an image, or list fewer mirrors")
	}
	checkPaths(m, log)
}

// checkPaths finds a file where a unit is written, and a file where a folder must be.
func checkPaths(m *merge.Merged, log *report.Log) {
	files := map[string]bool{}
	for _, f := range m.Config.Storage.Files {
		files[f.Path] = true
	}
	clash := func(file string, other merge.Item, message string) {
		first, second := m.Writers[merge.Item{Kind: merge.File, Name: file}], m.Writers[other]
		if len(first) == 0 || len(second) == 0 {
			return
		}
		blamed, item, rival := first[len(first)-1], merge.Item{Kind: merge.File, Name: file}, second[len(second)-1]
		if blamed.Generated {
			blamed, item, rival = rival, other, blamed
		}
		log.Add(finding.CodePathClash, itemPlace(blamed, item), fmt.Sprintf(message, file, rival.Name), "keep one of the two")
	}
	for _, u := range m.Config.Systemd.Units {
		const message = "%s is written both as a file and as a unit, here and in %s, and Ignition refuses the result"
		if ignition.Value(u.Contents) != "" && files[names.UnitDir+u.Name] {
			clash(names.UnitDir+u.Name, merge.Item{Kind: merge.Unit, Name: u.Name}, message)
		}
		for _, d := range u.Dropins {
			if name := u.Name + ".d/" + d.Name; ignition.Value(d.Contents) != "" && files[names.UnitDir+name] {
				clash(names.UnitDir+name, merge.Item{Kind: merge.Dropin, Name: name}, message)
			}
		}
	}
	for _, f := range m.Config.Storage.Files {
		for dir := path.Dir(f.Path); len(dir) > 1; dir = dir[:max(0, strings.LastIndexByte(dir, '/'))] {
			if files[dir] {
				clash(dir, merge.Item{Kind: merge.File, Name: f.Path}, "%s is both a file and the folder of another file, here and in %s")
			}
		}
	}
}

func itemPlace(f *merge.Fragment, item merge.Item) finding.Place {
	at := f.At(configField)
	if sources := f.SourcesOf(item); !f.Generated {
		at.Line = sources[len(sources)-1].Line
	}
	return at
}

// Overridden reports each user's MachineConfig that has no effect in any of its pools.
func Overridden(pools []*merge.Merged, log *report.Log) {
	effective, winners := map[*merge.Fragment]bool{}, map[*merge.Fragment]map[string]bool{}
	for _, m := range pools {
		for _, f := range m.Fragments {
			if f.Generated || effective[f] {
				continue
			}
			by := overriders(m, f)
			if effective[f] = len(by) == 0; winners[f] == nil {
				winners[f] = by
			}
		}
	}
	for f, by := range winners {
		if !effective[f] {
			log.Add(finding.CodeOverridden, f.At("metadata.name"), fmt.Sprintf("it has no effect: all that it writes is overridden by %s", strings.Join(slices.Sorted(maps.Keys(by)), ", ")),
				"remove it, or give it a name that sorts later")
		}
	}
}

// overriders returns the later fragments that set again every field that f sets, or none if anything of f is left.
func overriders(m *merge.Merged, f *merge.Fragment) map[string]bool {
	items := merge.Items(f.Config)
	last := func(item merge.Item) *merge.Fragment { return m.Writers[item][len(m.Writers[item])-1] }
	if len(items) == 0 || slices.ContainsFunc(items, func(item merge.Item) bool { return last(item) == f }) {
		return nil
	}
	spec, rest := f.Spec, merge.Rest(f.Config)
	if len(spec.KernelArguments)+len(spec.Extensions) > 0 || spec.FIPS || spec.OSImageURL+spec.BaseOSExtensionsContainerImage != "" ||
		(spec.KernelType != "" && spec.KernelType != "default") || !reflect.ValueOf(rest).IsZero() {
		return nil
	}
	by, entries := map[string]bool{}, map[*merge.Fragment]map[merge.Item]*doc.Node{f: entriesOf(f.Config)}
	for _, item := range items {
		winner := last(item)
		if entries[winner] == nil {
			entries[winner] = entriesOf(winner.Config)
		}
		mine, theirs := entries[f][item], entries[winner][item]
		// Upstream sets overwrite itself.
		if mine == nil || slices.ContainsFunc(mine.Without("overwrite", "dropins").Items, func(field doc.Node) bool { return theirs.Get(field.Key) == nil }) {
			return nil
		}
		by[winner.Name] = true
	}
	return by
}

func entriesOf(config *types.Config) map[merge.Item]*doc.Node {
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

// GeneratedName reports a user's MachineConfig that has the name of a generated one.
func GeneratedName(f *merge.Fragment, source string, log *report.Log) {
	log.Add(finding.CodeNameConflict, f.At("metadata.name"), "the cluster generates a MachineConfig of this name from "+source+", and the two would overwrite each other", "rename this one")
}
