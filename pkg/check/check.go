// Package check finds the mistakes in manifests, with no cluster and no payload.
//
// Read the manifests with a [manifests.Collection], and pass it to [Collection], or pass objects that you hold
// already to [Objects]. A render reports the same findings, but as warnings wherever upstream would render in spite
// of them.
package check

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/tuning"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Options are a check's settings. The zero value is usable.
type Options struct {
	// Version, such as "4.22.1", chooses the release whose rules apply. Empty means 4.20.
	Version string
	// Now, if set, is held against the certificates of each bootstrap.ign that a collection has opened.
	Now time.Time
}

// Validate returns an error that names the value, if Version is set and is not a version.
func (o Options) Validate() error {
	if o.Version == "" {
		return nil
	}
	return release.CheckVersion(o.Version)
}

// Objects returns every finding, the reader's included, in the order of files and lines.
// The pools master, worker and arbiter are taken to exist. Options that are not valid are an error finding.
func Objects(o manifests.Objects, opts Options) finding.List {
	var log report.Log
	log.Append(o.Findings...)
	rules := rulesFor(opts, &log)
	known := pools.List(o.Pools, []string{names.Master, names.Worker, names.Arbiter}, true, &log)
	tuned := tuning.Check(tuning.Sources{Input: &manifests.Input{Objects: o}, Pools: known, Rules: rules}, &log)
	o = tuned.Input.Objects
	made, written := tuned.Parse(o.MachineConfigs, rules, &log)
	users := parseUsers(written, rules, &log)
	lint.Roles(users, known, &log)
	users = append(users, made...)
	merge.Sort(users)
	generate.Check(o, known, rules, &log)
	if o.Addons != nil {
		addons.Validate(o.Addons, addons.Context{Pools: known}, &log)
	}
	checkPools(o, known, users, rules, &log)
	return log.Findings()
}

func rulesFor(opts Options, log *report.Log) release.Rules {
	rules := release.For(opts.Version)
	if err := opts.Validate(); err != nil {
		log.Add(finding.CodeInvalidValue, finding.Place{}, err.Error(), "give the cluster's version")
	} else if opts.Version != "" && !rules.Promised() {
		const message = "version %q is not a supported release, so the rules of %s apply"
		log.Add(finding.CodeUncheckedRelease, finding.Place{}, fmt.Sprintf(message, opts.Version, rules.Name()),
			"ignore any finding about a field or an extension that only your release has")
	}
	return rules
}

// parseUsers returns the MachineConfigs that people wrote.
func parseUsers(configs []manifests.MachineConfig, rules release.Rules, log *report.Log) []*merge.Fragment {
	parsing := fragments.Options{Rules: rules, Unselected: isUnfilled, Check: lint.MachineConfigs(rules)}
	users := fragments.Parse(slices.DeleteFunc(slices.Clone(configs), isGenerated), parsing, log)
	for _, f := range users {
		if family := f.Family(); family != names.NotGenerated && family != names.Once {
			lint.GeneratedName(f, "its templates and config objects", log)
		}
	}
	return users
}

// isUnfilled knows a pattern such as role: $mcp, which another tool completes before any pool can select it.
func isUnfilled(mc manifests.MachineConfig) bool {
	return strings.Contains(mc.Labels[manifests.RoleLabel], "$")
}

// isGenerated knows the MachineConfigs in a dump that no person wrote.
func isGenerated(mc manifests.MachineConfig) bool {
	_, stamped := mc.Annotations[names.ControllerVersionAnnotation]
	return stamped
}
