package render

import (
	"cmp"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// Options are a render's settings. The zero value is usable.
type Options struct {
	// Templates should be the release's own. If it is nil, a cluster's input
	// reuses the generated MachineConfigs that it holds, and any other gets the
	// embedded set; a note among the findings says which.
	Templates *templates.Set
	// TuningAssets should be the release's own, where the input has workload partitioning or a PerformanceProfile.
	// If it is nil, the files in the input's own 50-performance-* MachineConfigs are reused. Failing those,
	// stand-ins take their place, and a warning names each pool whose name is then not the cluster's.
	TuningAssets *templates.TuningAssets

	hiddenIsNameless
}

// hiddenIsNameless is set where nobody sees the names, and so no render is spent on how sure they are.
type hiddenIsNameless = hidden.Field[bool]

// Releases lists the releases whose names are promised, such as "4.20".
// Any other renders by the nearest one's rules, with a warning.
func Releases() []string { return release.Names() }

// Render renders every pool. If it refuses the input, the error is a
// [finding.List] with all the findings, and the result is nil.
//
// A running cluster goes on when its controllers reject an object, and so does
// the render of one: see [Pool.Refusals] and [Result.Rejected].
func Render(in *manifests.Input, opts Options) (*Result, error) {
	in = cmp.Or(in, &manifests.Input{})
	var log report.Log
	rules, render := facts.Rules(in), kindOf(in)
	in = judgeMissingCertificates(in, func(in *manifests.Input) []string {
		return render(in, opts, rules, new(report.Log)).names()
	})
	passOnFindings(in, rules, &log)
	return conclude(renderBuild(in, opts, rules, &log), &log)
}

// Prepare does the first bootstrap step alone: its result has only the
// ControllerConfig and BootstrapFiles. It needs no templates and no feature gates.
func Prepare(in *manifests.Input) (*Result, error) {
	in = cmp.Or(in, &manifests.Input{})
	var log report.Log
	rules := facts.Rules(in)
	passOnFindings(in, rules, &log)
	if rules.Unread() {
		reportUnread(in, nil, proof{trial: trial{rules: rules}}, &log)
	}
	return conclude(renderFirstStep(in, rules, &log), &log)
}

// kind is one kind of render. Its result is nil if the log has a refusal.
type kind func(in *manifests.Input, opts Options, rules release.Rules, log *report.Log) *Result

func kindOf(in *manifests.Input) kind {
	switch {
	case in.Cluster != nil:
		return renderCluster
	case in.ControllerConfig != nil:
		return renderSecondStep
	}
	return renderInstall
}

// passOnFindings starts a log with what the readers said.
func passOnFindings(in *manifests.Input, rules release.Rules, log *report.Log) {
	log.Append(in.Payload.Findings...)
	log.Append(in.Findings...)
	// A release that is not promised may be why the input was refused.
	if !log.Refused() || in.Payload.ControllerVersion != "" {
		facts.CheckBuild(&in.Payload, rules, log)
	}
}

func conclude(result *Result, log *report.Log) (*Result, error) {
	if err := log.Err(); err != nil {
		return nil, err
	}
	result.Findings = log.ForRender()
	return result, nil
}

// names returns nil for a nil result.
func (r *Result) names() []string {
	var rendered []string
	for _, pool := range optional.Value(r).Pools {
		rendered = append(rendered, pool.Config.Name)
	}
	return rendered
}
