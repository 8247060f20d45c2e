package manifests

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// reason is why something is passed over. It is told once, however often it holds.
type reason struct{ code, message, remedy string }

type passedOver struct {
	at  finding.Place
	why reason
}

func (c *Collection) passOver(at finding.Place, why reason) {
	if last := len(c.passed) - 1; last < 0 || c.passed[last] != (passedOver{at, why}) {
		c.passed = append(c.passed, passedOver{at, why})
	}
}

// notePassedOver brings up to date the one finding for each reason, which stands at its first place.
func (c *Collection) notePassedOver() {
	c.Findings = slices.DeleteFunc(c.Findings, func(f finding.Finding) bool { return slices.Contains(c.notes, f) })
	var firsts []passedOver
	counts := map[reason]int{}
	seen := map[passedOver]bool{}
	for _, p := range c.passed {
		if counts[p.why] == 0 {
			firsts = append(firsts, p)
		}
		if !seen[p] {
			seen[p] = true
			counts[p.why]++
		}
	}
	c.notes = nil
	for _, p := range firsts {
		message := p.why.message
		if others := counts[p.why] - 1; others > 0 {
			message += fmt.Sprintf(" (here and in %d more)", others)
		}
		c.notes = append(c.notes, report.New(p.why.code, p.at, message, p.why.remedy))
	}
	c.Findings = append(c.Findings, c.notes...)
}

func partOfDump(name string) reason {
	return reason{
		finding.CodeSkippedFile,
		"this is " + name + ", and only the parts that concern nodes are read",
		"name any other file that should count",
	}
}

func strippedByInsights() reason {
	return reason{
		finding.CodeIncompleteInput,
		"Insights removes each MachineConfig's files and users and masks the proxy, so those cannot be " +
			"compared, and no name that is computed from this archive is the cluster's",
		"use a must-gather, or oc get mc,mcp -o yaml",
	}
}

func otherToolsTemplate() reason {
	return reason{
		finding.CodeSkippedFile,
		"passed over as a template of Helm, Jinja or the like",
		"give the tool's output to have it read",
	}
}

func namedTemplate() reason {
	why := otherToolsTemplate()
	why.code = finding.CodeIncompleteInput
	return why
}

func policyTemplate() reason {
	return reason{
		finding.CodeSkippedFile,
		"passed over, since the Policy's templates are filled in only on a cluster",
		"give the output of policytools template-resolver to have it read",
	}
}

func partialObject() reason {
	return reason{
		finding.CodeSkippedFile,
		"passed over, as a part of an object, for a Policy to match or to merge",
		"give the whole object to have it read",
	}
}

func kustomizePatch() reason {
	return reason{
		finding.CodeSkippedFile,
		"passed over as a kustomization's patch",
		"give the output of kustomize build to have it applied",
	}
}

func syncSetPatch() reason {
	return reason{
		finding.CodeSkippedFile,
		"passed over as a patch of a Hive SyncSet",
		"give the patched object to have it read",
	}
}

func otherButaneVariant() reason {
	return reason{
		finding.CodeSkippedFile,
		"passed over, since only Butane's variant openshift makes a MachineConfig",
		"write variant: openshift if it is meant for a cluster",
	}
}
