// Package check finds the mistakes in manifests, with no cluster and no payload.
//
// Read the manifests with a [manifests.Collection], and pass its objects to
// [Objects]. A render reports the same findings, but as warnings wherever
// upstream would render in spite of them.
package check

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Options are a check's settings. The zero value is usable.
type Options struct {
	// Version, such as "4.22.1", chooses the release whose rules apply. Empty means 4.20.
	Version string
}

// Objects returns every finding, the reader's included, in the order of files and
// lines. The pools master, worker and arbiter are taken to exist.
func Objects(o manifests.Objects, opts Options) finding.List {
	var log report.Log
	rules := release.For(opts.Version)
	log.Append(o.Findings...)
	known := pools.List(o.Pools, []string{names.Master, names.Worker, names.Arbiter}, true, &log)
	parsing := fragments.Options{Rules: rules, Unselected: isUnfilled, Check: lint.MachineConfigs(rules)}
	users := fragments.Parse(slices.DeleteFunc(slices.Clone(o.MachineConfigs), isTheClusters), parsing, &log)
	lint.Roles(users, known, &log)
	for _, f := range users {
		if family := names.FamilyOf(f.Name, f.Labels[manifests.RoleLabel]); family != names.NotGenerated && family != names.Once {
			lint.GeneratedName(f, "its templates and config objects", &log)
		}
	}
	generate.Check(o, known, rules, &log)
	if o.Addons != nil {
		addons.Validate(o.Addons, addons.Context{Pools: known}, &log)
	}

	merge.Sort(users)
	merges := make([]*merge.Merged, len(known))
	parallel.Each(len(known), func(i int) {
		merges[i] = merge.Merge(&known[i], merge.Select(&known[i], users), manifests.OSImage{}, rules)
		merges[i].CheckName(&log)
	})
	lint.Pools(&manifests.Input{Objects: o}, merges, rules, &log)
	return log.Findings()
}

// isUnfilled knows a pattern such as role: $mcp, which another tool completes before any pool can select it.
func isUnfilled(mc manifests.MachineConfig) bool {
	return strings.Contains(mc.Labels[manifests.RoleLabel], "$")
}

// isTheClusters knows the MachineConfigs in a dump that no person wrote.
func isTheClusters(mc manifests.MachineConfig) bool {
	_, stamped := mc.Annotations[names.ControllerVersionAnnotation]
	return stamped
}
