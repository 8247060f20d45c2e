package crosscheck

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/upstream"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// confirm returns a render's findings once the programs have agreed with it.
func (c *check) confirm(o outcome) finding.List {
	findings, payload := c.ours.Findings, &c.in.Payload
	for _, m := range o.misread {
		message := "the stock installer's bootstrap " + m.What + ", so it renders a name that its own cluster does not"
		remedy := "the names here are the cluster's; to install without bootstrap-render, " + m.Remedy
		findings = append(findings, report.New(finding.CodeBootstrapDisagrees, m.At, message, remedy))
	}
	_, theirs := release.ParseStamp(o.stamp)
	_, wanted := release.ParseStamp(payload.ControllerVersion)
	isComparable := theirs != "" && wanted != ""
	if isComparable && !strings.HasPrefix(theirs, wanted) && !strings.HasPrefix(wanted, theirs) {
		message := fmt.Sprintf(
			"the programs agree, but prove nothing: they are of commit %.9s, and this release is of %.9s",
			theirs, wanted)
		const remedy = "take both from this release's machine-config-operator image"
		return append(findings, report.New(finding.CodeWrongPrograms, finding.Place{}, message, remedy))
	}
	findings = slices.DeleteFunc(findings, c.isLifted)
	return append(findings, report.New(finding.CodeConfirmed, finding.Place{}, c.verdict(findings, isComparable), ""))
}

// isLifted knows the doubts about a build whose program has run. One about an object is of the Node Tuning Operator's.
func (c *check) isLifted(f finding.Finding) bool {
	isOfBuild := f.Code == finding.CodeUnreadBuild || f.Code == finding.CodeUnsettledBuild
	return isOfBuild && (f.Object == "" || c.programs.RunsTuning)
}

// verdict says what the agreement proves. It proves nothing of what both sides were given.
func (c *check) verdict(left finding.List, isStamped bool) string {
	has := func(codes ...string) bool { return report.HasCode(left, codes...) }
	const both = upstream.Operator + " and " + upstream.Controller
	programs := "the release's own " + both
	if !isStamped {
		programs = "the given " + both + ", which are taken to be this release's"
	}
	message := "the names are confirmed by " + programs
	if has(finding.CodeNameUnknown, finding.CodeWrongTemplates, finding.CodeUnreadBuild, finding.CodeUnsettledBuild) {
		message = "the warnings leave the names in doubt, but the rest of each config is confirmed by " + programs
	}
	switch {
	case c.programs.RunsTuning:
		message += "; the node tuning is confirmed by " + names.TuningTag + ", which is taken to be this release's"
	case c.isTuned:
		message += "; both were given our rendering of the Node Tuning Operator's MachineConfigs"
	}
	switch {
	case has(finding.CodeEmbeddedTemplates):
		message += "; they used the embedded templates too, so an OpenShift cluster still computes other names"
	case has(finding.CodeUnknownTemplates):
		message += "; they used the same templates, so this holds only if those are the release's own"
	}
	return message
}
