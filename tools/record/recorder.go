package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/upstream"
	"github.com/bootstrap-render/bootstrap-render/pkg/crosscheck"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/releases"
)

// recorder holds one build's programs against us.
type recorder struct {
	point    releases.Point
	payload  manifests.Payload
	opts     render.Options
	programs upstream.Programs
	close    func()
}

// newRecorder gives a build that may ask a registry for its OS streams one on loopback.
func newRecorder(dir string, point releases.Point) (*recorder, error) {
	r := &recorder{programs: upstream.Programs{Dir: dir, Timeout: 2 * time.Minute}, close: func() {}}
	if release.Of(release.Build{Version: point.Release, Commit: point.Commit}).HasOSStreams() {
		served, err := serveOSImages(dir)
		if err != nil {
			return nil, err
		}
		point.OSImages, point.ServedAs = true, served.pullSpecs
		r.programs.Dir, r.close = served.programs, served.close
	}
	r.point, r.payload, r.opts.Templates = point, point.Payload(), point.Templates()
	return r, nil
}

func (r *recorder) read(assets fixture.Files) *manifests.Input {
	in, _ := manifests.ReadAssets(assets) // a render repeats a refusal
	in.Payload = r.payload
	return in
}

func (r *recorder) runPrograms(ctx context.Context, assets fixture.Files) (*upstream.Output, error) {
	install, err := upstream.NewInstall(assets, r.read(assets), r.opts.Templates)
	if err != nil {
		return nil, err
	}
	return r.programs.Run(ctx, install)
}

func (r *recorder) checkPrograms(ctx context.Context) error {
	output, err := r.runPrograms(ctx, fixture.Assets("plain"))
	if err != nil {
		return fmt.Errorf("the programs do not render the plain install: %w", err)
	}
	if _, stamped := release.ParseStamp(output.Stamp); stamped != "" && stamped[:7] != r.point.Commit[:7] {
		return fmt.Errorf("the programs are of commit %s", stamped)
	}
	return nil
}

// outcome is one case.
type outcome struct {
	// names are the programs', as expected.tsv has them.
	names string
	// leftOut says why they are no cluster's, and difference how ours differ.
	leftOut, difference string
}

func (r *recorder) try(ctx context.Context, name string) (outcome, error) {
	assets := fixture.Assets(name)
	in := r.read(assets)
	if r.point.OSImages && hasProxy(in) {
		return outcome{leftOut: "upstream would ask the case's proxy for the OS images"}, nil
	}
	ours, refusal := render.Render(in, r.opts)
	var findings finding.List
	if !errors.As(refusal, &findings) {
		findings = ours.Findings
	}
	if i := slices.IndexFunc(findings, rulesOutRecording); i >= 0 {
		return outcome{leftOut: findings[i].Message}, nil
	}
	output, err := r.runPrograms(ctx, assets)
	var theirRefusal *upstream.Refusal
	switch {
	case errors.As(err, &theirRefusal) && refusal != nil:
		return outcome{names: fixture.Refused}, nil
	case theirRefusal != nil:
		return outcome{names: fixture.Refused, difference: theirRefusal.Error()}, nil
	case err != nil:
		return outcome{}, err
	}
	got := outcome{names: strings.Join(output.Names, ",")}
	if refusal != nil {
		got.difference = "we refuse it: " + findings[len(findings)-1].String()
	}
	if refusal != nil || got.names == namesOf(ours) {
		return got, nil
	}
	checked, err := crosscheck.Run(ctx, r.read(assets), crosscheck.Options{
		Programs: r.programs.Dir, Assets: assets, Render: r.opts,
	})
	switch {
	case err != nil:
		return outcome{}, err
	case checked.Agrees:
		got.leftOut = "upstream's bootstrap does not give its cluster's names"
	case checked.Diff != nil:
		got.difference = "\n" + checked.Diff.Summary()
	default:
		got.difference = cmp.Or(checked.Failure, "the programs gave other names")
	}
	return got, nil
}

func hasProxy(in *manifests.Input) bool {
	return in.Proxy != nil && cmp.Or(in.Proxy.Status.HTTPSProxy, in.Proxy.Status.HTTPProxy) != ""
}

// rulesOutRecording knows a case that has no one name, or that needs more than the programs are given.
func rulesOutRecording(f finding.Finding) bool {
	codes := []string{finding.CodeNameConflict, finding.CodeUnsupported, finding.CodeNeedsRegistry}
	return slices.Contains(codes, f.Code)
}

func namesOf(result *render.Result) string {
	var names []string
	for _, pool := range result.Pools {
		names = append(names, pool.Config.Name)
	}
	slices.Sort(names)
	return strings.Join(names, ",")
}
