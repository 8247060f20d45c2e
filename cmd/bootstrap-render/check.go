package main

import (
	"slices"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/format/sarif"
	"github.com/bootstrap-render/bootstrap-render/pkg/check"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

func checkCommand() command {
	return command{
		name: "check", usage: "PATH... [FLAGS]", minArgs: 1, maxArgs: -1,
		summary: "Find mistakes in manifests: files, folders, or - for standard input",
		example: "check --strict clusters/production",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var opts check.Options
			flags.StringVar(&opts.Version, "payload-version", "", "check by the rules of this release `VERSION` (default 4.20)")
			c.outputFlag(flags, "sarif")
			c.strictFlag(flags)
			return func(paths []string) error {
				objects, _ := c.collect(paths...).Objects() // the check reports its findings
				return c.printCheck(check.Objects(objects, opts))
			}
		},
	}
}

func (c *console) printCheck(findings finding.List) error {
	unreadable := slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Code != finding.CodeUnreadable })
	switch c.format {
	case "json":
		printJSON(c, findingsReport{orEmpty(findings)})
	case "sarif":
		printJSON(c, sarif.Of(findings, buildVersion()))
	default:
		for _, f := range findings {
			if !slices.Contains(unreadable, f) {
				c.printf("%s\n", f)
			}
		}
	}
	if len(unreadable) > 0 {
		c.format = "text" // the report has been printed
		return unreadable
	}
	return differsIf(findings.Has(finding.Error) || (c.strict && findings.Has(finding.Warning)))
}
