package render

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// renderCluster renders what a running cluster has once its controllers have dealt with the input's changes.
func renderCluster(in *manifests.Input, opts Options, rules release.Rules, log *report.Log) *Result {
	in, opts = withOperatorStopped(in, opts, log)
	result, retriable := renderRetried(in, opts, rules, generate.RetriesIfMended, log)
	if len(retriable) > 0 {
		before, _ := renderRetried(in, opts, rules, generate.RetriesPending, new(report.Log))
		after, _ := renderRetried(in, opts, rules, generate.RetriesDone, new(report.Log))
		warnOfRetries(retriable, before, after, log)
	}
	return result
}

// renderRetried also lists what the controllers have failed at, and try again at some time.
func renderRetried(
	in *manifests.Input, opts Options, rules release.Rules, retries generate.Retries, log *report.Log,
) (*Result, []string) {
	// A fault in one object stops only the pools that it concerns, so those are gathered apart.
	var faults report.Log
	held := parseHeld(in.Cluster, &faults)
	past := generate.Recall(in.Cluster, held)
	checkUpgradePath(in, log)

	known := settle(past.Infer(in), rules, log)
	own := madeFromTemplates(held)
	if len(own) == 0 && !canStartAnew(known, log) {
		return nil, nil
	}
	model, from := chooseBase(known, opts, own, log)
	model = model.withTuning(opts, log)
	added := model.expandAddons(log)
	users := model.parseUsers(added, &faults)
	if log.Refused() {
		log.Append(faults.Findings()...)
		return nil, nil
	}
	outcome := runControllers(model, from, past, retries, log)
	faults.Append(outcome.Rejected...)
	reportGaps(model.in, from, outcome.Remade, log)
	generated := outcome.Memory.MachineConfigs()
	refuseGeneratedNames(users, generated, log)

	merges := model.mergePools(slices.Concat(users, generated))
	verdicts := judge(model, merges, added, outcome, &faults)
	rejected := excuse(faults.Findings(), from, log)
	if log.Refused() {
		return nil, nil
	}
	rendered := model.renderedPools(merges, stampAfter(model), in.Payload.Version)
	result := model.result(settlePools(model, rendered, verdicts, log), merges, added)
	result.Rejected = rejected
	result.addTuning(model.tuned)
	return result, outcome.Retriable
}

// parseHeld parses the generated MachineConfigs, by the rules of the release that made them.
func parseHeld(cluster *manifests.Cluster, log *report.Log) []*merge.Fragment {
	rules := release.Of(release.Build{Version: cluster.Version, Commit: cluster.ControllerVersion})
	var said report.Log
	check := lint.MachineConfigs(rules)
	checkEditable := func(f *merge.Fragment, written *doc.Node, log *report.Log) {
		if f.Family() != names.Templates {
			check(f, written, log)
		}
	}
	parsing := fragments.Options{Rules: rules, Generated: true, Check: checkEditable}
	held := fragments.Parse(cluster.Generated, parsing, &said)
	log.Append(said.Refusals()...) // the rest is not the user's to mend
	return held
}

// renderedNamed returns nil if the dump has no such rendered config.
func renderedNamed(cluster *manifests.Cluster, name string) *manifests.MachineConfig {
	for i := range cluster.Rendered {
		if cluster.Rendered[i].Name == name {
			return &cluster.Rendered[i]
		}
	}
	return nil
}

func pointedAt(pool manifests.MachineConfigPool) string {
	return cmp.Or(pool.Spec.Configuration.Name, pool.Status.Configuration.Name)
}
