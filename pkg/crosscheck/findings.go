package crosscheck

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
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
	findings = slices.DeleteFunc(findings, isDoubtOfBuild)
	verdict := "the names are confirmed by "
	if slices.ContainsFunc(findings, isDoubtOfInput) {
		verdict = "the warnings leave the names in doubt, but the rest of the render is confirmed by "
	}
	message := verdict + "the release's own machine-config-operator and machine-config-controller"
	if !isComparable {
		message = verdict + "the given machine-config-operator and machine-config-controller, " +
			"which are taken to be this release's"
	}
	if c.isTuned {
		message += "; both were given our rendering of the Node Tuning Operator's MachineConfigs"
	}
	return append(findings, report.New(finding.CodeConfirmed, finding.Place{}, message, ""))
}

// isDoubtOfBuild leaves out one about an object, which is of the Node Tuning Operator's build.
func isDoubtOfBuild(f finding.Finding) bool {
	return (f.Code == finding.CodeUnreadBuild || f.Code == finding.CodeUnsettledBuild) && f.Object == ""
}

// isDoubtOfInput knows the doubts about what both sides were given, which their agreement cannot lift.
func isDoubtOfInput(f finding.Finding) bool {
	return slices.Contains([]string{
		finding.CodeNameUnknown, finding.CodeWrongTemplates, finding.CodeUnreadBuild, finding.CodeUnsettledBuild,
	}, f.Code)
}
