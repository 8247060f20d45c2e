package main

import (
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// stopIfStrict is accept for a command that prints its findings after its answer.
func (c *console) stopIfStrict(findings finding.List) error {
	if c.strict && findings.Has(finding.Warning) {
		return c.accept(findings)
	}
	return nil
}

// printBriefly prints the findings about a cluster. Without --verbose, it only counts the notes on stand-ins for what
// a dump lacks, and leaves out where in the dump a note's object is, and how to clear a leftover.
func (c *console) printBriefly(findings finding.List) {
	omitted, leftovers := 0, 0
	for _, f := range findings {
		isBrief := f.Severity == finding.Note && !c.verbose
		if isBrief && isAboutStandIn(f) {
			omitted++
			continue
		}
		if isBrief && f.Object != "" {
			f.Place = finding.Place{Object: f.Object}
		}
		if isBrief && f.Code == finding.CodeLeftover {
			f.Remedy = ""
			leftovers++
		}
		c.printFindings(f)
	}
	if leftovers > 0 {
		c.noticef("A leftover may stay. --verbose shows the command that clears it, and which nodes that reboots.")
	}
	if omitted > 0 {
		c.noticef("--verbose shows %s about objects that are missing from the dump.",
			report.Count(omitted, "more note"))
	}
}

// isAboutStandIn tells those from what is assumed of an applied object, which is about its whole spec or status,
// or of a Butane file.
func isAboutStandIn(f finding.Finding) bool {
	return f.Code == finding.CodeAssumed && (f.File == "" || strings.Contains(f.Field, "."))
}
