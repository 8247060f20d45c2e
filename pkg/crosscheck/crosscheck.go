// Package crosscheck proves an install's names for one build of OpenShift, by running that build's own
// machine-config-operator and machine-config-controller on the same input. Start at [Run].
package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/upstream"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/inspect"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Options are the settings of [Run].
type Options struct {
	// Programs is the folder that holds machine-config-operator and machine-config-controller.
	// If it holds cluster-node-tuning-operator too, that confirms workload partitioning and PerformanceProfiles.
	Programs string
	// Assets are what the input was read from.
	Assets fs.FS
	// Render is used for both sides.
	Render render.Options
	// Timeout limits each run of a program. Zero means two minutes.
	Timeout time.Duration
}

// Report is the outcome of a cross-check.
type Report struct {
	// Result is our render. Its findings say whether the names are confirmed,
	// and then no longer doubt which rules the build has.
	Result *render.Result `json:"-"`
	// Agrees is set if the programs give our names, or differ only where they differ from their own cluster too.
	Agrees bool `json:"agrees"`
	// Diff leads from the programs' render to ours. It is nil if they agree, or gave none.
	Diff *diff.Report `json:"diff,omitempty"`
	// Failure says why they gave none.
	Failure string `json:"failure,omitempty"`
}

// Run renders an install, has the programs do so too, and compares. They run with the caller's rights and an empty
// environment, in a private folder that is removed. A controller with OS streams contacts the payload's registry.
//
// The error is [render.Render]'s, or says why the programs cannot run here. It comes with no report.
func Run(ctx context.Context, in *manifests.Input, opts Options) (*Report, error) {
	ours, err := render.Render(in, opts.Render)
	if err != nil {
		return nil, err
	}
	install, err := upstream.NewInstall(opts.Assets, in, opts.Render.Templates)
	if err != nil {
		return nil, err
	}
	const defaultTimeout = 2 * time.Minute
	c := &check{in: in, opts: opts.Render, ours: ours}
	c.programs = upstream.Programs{Dir: opts.Programs, Timeout: cmp.Or(opts.Timeout, defaultTimeout)}
	c.addAddons(install)
	c.addTuning(install)
	return c.run(ctx, install)
}

// check is one call of Run.
type check struct {
	in       *manifests.Input
	opts     render.Options
	ours     *render.Result
	programs upstream.Programs
	// isTuned is set if the programs were given what we make in the place of the Node Tuning Operator.
	isTuned bool
}

// run blames a difference on upstream's bootstrap only if the difference goes away with its supposed cause.
func (c *check) run(ctx context.Context, install *upstream.Install) (*Report, error) {
	outcome, err := c.compare(ctx, install)
	if err != nil {
		return nil, err
	}
	if mended, misread := install.AsTheClusterReads(); !outcome.Agrees && len(misread) > 0 {
		outcome, err = c.compare(ctx, mended)
		if err != nil {
			return nil, err
		}
		outcome.misread = append(outcome.misread, misread...)
	}
	for i, f := range c.ours.Findings {
		if c.isLifted(f) { // its remedy was to cross-check
			c.ours.Findings[i].Remedy = "the cross-check did not confirm the names, and says why"
		}
	}
	if outcome.Agrees {
		c.ours.Findings = c.confirm(outcome)
	}
	return &outcome.Report, nil
}

// outcome is one run of the programs, beside our render.
type outcome struct {
	Report
	// stamp is the version that the controller gave as its own.
	stamp   string
	misread []upstream.Misreading
}

func (c *check) compare(ctx context.Context, install *upstream.Install) (outcome, error) {
	o := outcome{Report: Report{Result: c.ours}}
	output, err := c.programs.Run(ctx, install)
	if refusal := (*upstream.Refusal)(nil); errors.As(err, &refusal) {
		o.Failure = refusal.Error()
		return o, nil
	}
	if err != nil {
		return o, err
	}
	theirs, err := inspect.Open(manifests.Location{FS: output.Files, Name: "."})
	if err != nil {
		o.Failure = upstream.Controller + " wrote a config that this version cannot read: " + err.Error()
		return o, nil
	}
	differences, err := diff.Results(theirs, c.ours, diff.Options{})
	if err != nil {
		return o, err
	}
	o.stamp = output.Stamp
	o.misread = c.customPoolsIn(differences, theirs)
	isExplained := func(pool diff.Pool) bool {
		return slices.ContainsFunc(o.misread, func(m upstream.Misreading) bool { return m.At == poolPlace(pool.Name) })
	}
	differences.Pools = slices.DeleteFunc(differences.Pools, isExplained)
	o.Agrees = len(differences.Pools) == 0
	if !o.Agrees {
		o.Diff = differences
	}
	return o, nil
}

func poolPlace(name string) finding.Place { return finding.Place{Object: "MachineConfigPool " + name} }
