package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/bootnode"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/platform"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// Options are a render's settings. The zero value is usable.
type Options struct {
	// Templates should be the release's own. If it is nil, a cluster's input
	// reuses the generated MachineConfigs that it holds, and any other gets the
	// embedded set; a note among the findings says which.
	Templates *templates.Set
}

// Releases lists the releases whose names are promised, such as "4.20".
// Any other renders by the nearest one's rules, with a warning.
func Releases() []string { return release.Names() }

// Render renders every pool. If it refuses the input, the error is a
// [finding.List] with all the findings, and the result is nil.
func Render(in *manifests.Input, opts Options) (*Result, error) {
	r := start(in)
	r.chooseTemplates(opts.Templates)
	r.settle()
	r.pools = pools.List(r.in.Pools, r.builtInPools(), !r.hosted(), &r.log)
	parsing := fragments.Options{Rules: r.rules, Unselected: pools.Unselected(r.pools), Check: lint.MachineConfigs(r.rules)}
	users := fragments.Parse(slices.Concat(r.in.MachineConfigs, r.expandAddons()), parsing, &r.log)
	lint.Roles(users, r.pools, &r.log)
	generated := r.generate(users)
	if !r.log.Refused() {
		r.mergePools(slices.Concat(users, generated))
	}
	if !r.log.Refused() && r.in.Cluster == nil && r.in.ControllerConfig == nil {
		r.writeBootstrapNode()
	}
	return r.finish()
}

// Prepare does the first bootstrap step alone: its result has only the
// ControllerConfig and BootstrapFiles. It needs no templates and no feature gates.
func Prepare(in *manifests.Input) (*Result, error) {
	r := start(in)
	r.in = facts.Settle(r.in, new(report.Log)) // the gates are the second step's to check
	r.readFacts()
	if !r.log.Refused() {
		r.writeBootstrapNode()
	}
	return r.finish()
}

// run is one render under way. Each stage reads what those before it left.
type run struct {
	in    *manifests.Input
	rules release.Rules
	log   report.Log
	// templates is nil where the cluster's generated MachineConfigs are reused.
	templates  *templates.Set
	pullSecret string
	pools      []manifests.MachineConfigPool
	osImages   map[string]manifests.OSImage
	files      layout.Files
	result     Result
}

func start(in *manifests.Input) *run {
	in = cmp.Or(in, &manifests.Input{})
	r := &run{in: in, rules: release.For(in.Payload.Version)}
	r.result = Result{Version: in.Payload.Version, APIServer: in.APIServer, MachineConfiguration: in.MachineConfiguration}
	r.log.Append(in.Payload.Findings...)
	r.log.Append(in.Findings...)
	if !r.rules.Promised() && !r.log.Refused() {
		r.log.Add(finding.CodeUnpromisedRelease, finding.Place{File: in.Payload.Images.From.File},
			fmt.Sprintf("version %q is outside the promised releases (%s); it is rendered by the rules of %s", in.Payload.Version, strings.Join(release.Names(), ", "), r.rules.Name()),
			"do not count on the names matching a cluster's")
	}
	if in.Cluster == nil {
		facts.WarnOfLaterChanges(in, r.rules, &r.log)
	}
	return r
}

func (r *run) finish() (*Result, error) {
	if r.files.Err != nil {
		r.log.Add(finding.CodeInvalidValue, finding.Place{}, r.files.Err.Error(), "remove the character from the input")
	}
	if err := r.log.Err(); err != nil {
		return nil, err
	}
	r.result.BootstrapFiles, r.result.Findings = export(r.files.List), r.log.ForRender()
	return &r.result, nil
}

// takeRefusals keeps, of what was said, only what stops a render.
func (r *run) takeRefusals(said *report.Log) {
	r.log.Append(slices.DeleteFunc(said.Findings(), func(f finding.Finding) bool { return !report.Refuses(f) })...)
}

func (r *run) chooseTemplates(given *templates.Set) {
	if r.templates = given; given != nil || r.canReuse() {
		return
	}
	r.templates = templates.Default()
	r.log.Add(finding.CodeEmbeddedTemplates, finding.Place{}, "these are the embedded templates, so the names will not match a cluster that runs upstream",
		"give the release's own, from /etc/mcc/templates in its machine-config-operator image")
}

// settle applies the payload to the input. What a reader has refused is absent,
// so after a refusal nothing more is reported as missing.
func (r *run) settle() {
	if r.log.Refused() || (r.templates == nil && !r.isStale(names.Kubelet)) {
		r.in = facts.Settle(r.in, new(report.Log))
	} else {
		r.in = facts.Settle(r.in, &r.log)
	}
	if r.templates != nil {
		r.readFacts()
	}
}

func (r *run) readFacts() {
	if !slices.ContainsFunc(slices.Concat(r.in.Findings, r.in.Payload.Findings), report.Refuses) {
		r.result.ControllerConfig = facts.ControllerConfig(r.in, r.rules, &r.log)
		r.pullSecret = facts.PullSecret(r.in.PullSecret, &r.log)
	}
}

func (r *run) topology() string {
	infra := r.in.Infrastructure
	if cc := r.result.ControllerConfig; cc != nil {
		infra = cc.Spec.Infra
	}
	return cmp.Or(ignition.Value(infra).Status.ControlPlaneTopology, platform.HighlyAvailable)
}

func (r *run) hosted() bool { return r.topology() == platform.Hosted }

// roles lists the roles that the templates are expanded for in this topology.
func (r *run) roles() []string {
	if r.topology() == platform.WithArbiter && r.rules.HasSmallTopologies() {
		return []string{names.Master, names.Worker, names.Arbiter}
	}
	return []string{names.Master, names.Worker}
}

// builtInPools lists the pools that the input need not hold. The second step is handed all of its own.
func (r *run) builtInPools() []string {
	if r.in.ControllerConfig != nil && len(r.in.Pools) > 0 {
		return nil
	}
	return r.roles()
}

func (r *run) writeBootstrapNode() {
	bootnode.Write(&r.files, r.in, r.result.ControllerConfig, r.roles(), r.rules, &r.log)
}
