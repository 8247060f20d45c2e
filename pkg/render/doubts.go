package render

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// renderBuild renders by the build's rules, and says where those are a guess. A cluster's dump may settle the guess.
// Where the build's commit is known, it renders once.
func renderBuild(in *manifests.Input, opts Options, rules release.Rules, log *report.Log) *Result {
	render, doubts := kindOf(in), rules.Doubts()
	if log.Refused() && rules.Unread() && in.Payload.ControllerVersion != "" {
		reportUnread(in, nil, proof{trial: trial{rules: rules}}, log) // that may be why the input was refused
	}
	if log.Refused() || *hidden.In(&opts) || (!rules.Unread() && len(doubts) == 0) {
		return render(in, opts, rules, log)
	}
	proof := proofIn(in, opts, rules)
	var before *Result
	for i, doubt := range doubts {
		if i == 0 {
			before = render(in, opts, doubt.Before, new(report.Log))
		}
		after := render(in, opts, doubt.After, new(report.Log))
		if !slices.Equal(before.names(), after.names()) {
			reportDoubt(in, doubt, effectOf(before, after), proof, log)
		}
		before = after
	}
	result := render(in, opts, proof.rules, log)
	if rules.Unread() {
		reportUnread(in, result, proof, log)
	}
	return result
}

// crossCheckRemedy names its command, since others give the same warnings.
const crossCheckRemedy = `confirm them with "bootstrap-render render --cross-check release", ` +
	"or give --cross-check a folder with the release's own programs"

func payloadPlace(in *manifests.Input) finding.Place {
	return finding.Place{File: in.Payload.Images.From.File}
}

func reportDoubt(in *manifests.Input, doubt release.Doubt, effect string, proof proof, log *report.Log) {
	change := fmt.Sprintf("the Machine Config Operator's change of %s (commit %s), which %s",
		doubt.Day, doubt.Commit, effect)
	side := "lacks"
	if proof.rules.Has(doubt) {
		side = "has"
	}
	if proof.settles(doubt) {
		log.Add(finding.CodeConfirmed, finding.Place{},
			"the cluster's own generated MachineConfigs confirm that its build "+side+" "+change, "")
		return
	}
	message := fmt.Sprintf("the input does not say which build of %s this is, and the names depend on %s; "+
		"assuming that this build %s it", proof.rules.Name(), change, side)
	remedy := "give --release, or --release-manifests with the image-references file, which names the build"
	if in.Cluster != nil && !in.Cluster.Upgrade {
		remedy = "dump the cluster again with oc get mc,mcp -o yaml, and keep the annotations, which name the build"
	}
	if len(proof.differing) > 0 {
		message += "; " + proof.describeDiffering()
	}
	log.Add(finding.CodeUnsettledBuild, payloadPlace(in), message, remedy)
}

// effectOf says what a change does to a render. Either may be nil, for an input that is refused.
func effectOf(before, after *Result) string {
	if before == nil || after == nil {
		return "decides whether this input is accepted"
	}
	for _, mc := range after.Fragments {
		old := configNamed(before.Fragments, mc.Name)
		if old == nil {
			return "adds MachineConfig " + mc.Name
		}
		if parts := differingParts(old, &mc); len(parts) > 0 {
			return "changes " + parts[0] + " in MachineConfig " + mc.Name
		}
	}
	for _, mc := range before.Fragments {
		if configNamed(after.Fragments, mc.Name) == nil {
			return "removes MachineConfig " + mc.Name
		}
	}
	return "changes how a pool's MachineConfigs are merged"
}

// reportUnread speaks of a build that may have rules which we do not know. The result may be nil.
func reportUnread(in *manifests.Input, result *Result, proof proof, log *report.Log) {
	message := fmt.Sprintf("this build of %s may be newer than bootstrap-render, which knows the builds up to %s, "+
		"so the rendered names may be wrong", proof.rules.Name(), release.ReadUntil())
	remedy := "use a newer bootstrap-render, or compare the names with oc get machineconfigpools afterwards"
	untried := proof.untriedIn(result)
	switch {
	case in.Cluster == nil && result == nil: // a cross-check has no names to confirm
		remedy = "if this build accepts what is refused here, use a newer bootstrap-render or the stock installer"
	case in.Cluster == nil:
		remedy = crossCheckRemedy
	case len(proof.differing) > 0:
		message += "; " + proof.describeDiffering()
	case !proof.isWhole():
	case len(untried) > 0:
		message += "; the cluster has generated nothing yet that could confirm " + report.InWords(untried, mostNamed)
	default:
		log.Add(finding.CodeConfirmed, finding.Place{}, fmt.Sprintf(
			"the Machine Config Operator's rules are confirmed for this newer build, as far as the cluster uses them: "+
				"%d of its own MachineConfigs were reproduced byte for byte", len(proof.same)), "")
		return
	}
	log.Add(finding.CodeUnreadBuild, payloadPlace(in), message, remedy)
}
