// Package fragments parses MachineConfigs into the form that pools merge.
package fragments

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const configField = "spec.config"

// Check looks for mistakes in a fragment, whose Ignition config is also given as it was written.
// It is called from several goroutines.
type Check func(f *merge.Fragment, written *doc.Node, log *report.Log)

// Options say how to parse.
type Options struct {
	Rules release.Rules
	// Unselected, if set, tells the MachineConfigs that no pool takes.
	// A fault in one of those does not stop the render, and is only a warning.
	Unselected func(manifests.MachineConfig) bool
	// Generated is set for the MachineConfigs that a cluster's controllers made.
	Generated bool
	// Check, if set, sees each fragment.
	Check Check
}

// Parse returns one fragment for each name, parsing on every core.
func Parse(configs []manifests.MachineConfig, opts Options, log *report.Log) []*merge.Fragment {
	var selected, unselected []manifests.MachineConfig
	for _, mc := range configs {
		if opts.Unselected != nil && opts.Unselected(mc) {
			unselected = append(unselected, mc)
		} else {
			selected = append(selected, mc)
		}
	}
	used := parseAll(selected, opts, log)
	unused := parseAll(unselected, opts, log.Waiving())
	// The cluster keeps one object of a name, whether or not a pool selects it.
	for _, f := range unused {
		if i, found := slices.BinarySearchFunc(used, f.Name, byName); found {
			log.Append(report.Twice(f.At("metadata.name"), used[i].At("metadata.name")))
		}
	}
	return append(used, unused...)
}

func byName(f *merge.Fragment, name string) int { return strings.Compare(f.Name, name) }

func parseAll(configs []manifests.MachineConfig, opts Options, log *report.Log) []*merge.Fragment {
	configs = objects.Distinct(configs, log)
	parsed := make([]*merge.Fragment, len(configs))
	const workers = 4 // each may hold 64 MiB of content, twice
	parallel.Limited(workers, len(configs), func(i int) { parsed[i] = parse(configs[i], opts, log) })
	return parsed
}

func parse(mc manifests.MachineConfig, opts Options, log *report.Log) *merge.Fragment {
	at := func(field string) finding.Place { return mc.At(doc.Join(configField, field)) }
	config, remarks := ignition.Read(mc.Spec.Config, opts.Rules)
	log.Append(report.Problems(remarks.Fields, at, "Ignition ignores it")...)
	for _, r := range remarks.Errors {
		log.Add(finding.CodeInvalidIgnition, at(r.Field), r.Message, r.Remedy)
	}
	for _, r := range remarks.Warnings {
		log.Add(finding.CodeOddContent, at(r.Field), r.Message, r.Remedy)
	}
	f := &merge.Fragment{MachineConfig: mc, Config: config, Generated: opts.Generated}
	f.From = merge.SourceOf(mc.Object, "spec")
	if config != nil {
		f.Sources = sources(mc.Object, remarks.Root)
	}
	if opts.Check != nil {
		opts.Check(f, remarks.Root, log)
	}
	return f
}

// sources finds the line of each file and unit.
func sources(mc manifests.Object, written *doc.Node) map[merge.Item][]merge.Source {
	found := map[merge.Item][]merge.Source{}
	note := func(kind, name, field string) {
		found[merge.Item{Kind: kind, Name: name}] = []merge.Source{merge.SourceOf(mc, doc.Join(configField, field))}
	}
	kinds := map[string]string{"files": merge.File, "directories": merge.Directory, "links": merge.Link}
	for list, kind := range kinds {
		for i, entry := range written.Each("storage", list) {
			note(kind, entry.Str("path"), doc.Index("storage."+list, i))
		}
	}
	for i, unit := range written.Each("systemd", "units") {
		note(merge.Unit, unit.Str("name"), doc.Index("systemd.units", i))
		for j, dropin := range unit.Each("dropins") {
			field := doc.Index(doc.Index("systemd.units", i)+".dropins", j)
			note(merge.Dropin, unit.Str("name")+".d/"+dropin.Str("name"), field)
		}
	}
	return found
}
