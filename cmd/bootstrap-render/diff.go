package main

import (
	"slices"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func diffCommand() command {
	return command{
		name: "diff", usage: "A[#NAME] B[#NAME] [FLAGS]", minArgs: 2, maxArgs: 2,
		summary: "Show the decoded differences between two renders",
		example: "diff out must-gather",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var (
				opts    diff.Options
				sources sourceFlags
			)
			summary := flags.Bool("summary", false, "print one line for each thing that differs, and no content")
			secretsFlag(flags, &opts.ShowSecrets)
			sources.declare(flags)
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func(args []string) error {
				sides, err := sources.open(c, args...)
				if err != nil {
					return err
				}
				report, err := diff.Results(sides[0], sides[1], opts)
				if err != nil {
					return err
				}
				if len(report.Pools) == 0 && !c.wantsJSON() && slices.ContainsFunc(sides, lacksSomething) {
					c.printf("no difference in what was read; what is named above was not compared\n")
					return nil
				}
				c.printDiff(report, *summary)
				return differsIf(len(report.Pools) > 0)
			}
		},
	}
}

// lacksSomething reports whether a file or an object of a source is missing from its render.
func lacksSomething(side *render.Result) bool {
	return report.HasCode(side.Findings,
		finding.CodeSkippedFile, finding.CodeIncompleteInput, finding.CodeOutOfSight,
		finding.CodeMissingSeparator, finding.CodeUnknownKind, finding.CodeAPIVersion)
}

func secretsFlag(flags *pflag.FlagSet, show *bool) {
	flags.BoolVar(show, "show-secrets", false, "print keys, passwords, and users' files that others cannot read")
}

func (c *console) printDiff(report *diff.Report, summary bool) {
	switch {
	case c.wantsJSON() && summary:
		dropPatches(report)
		printJSON(c, report)
	case c.wantsJSON():
		printJSON(c, report)
	case summary:
		c.printf("%s", report.Summary())
	default:
		c.write(report.Text(c.colour()))
	}
}

func dropPatches(report *diff.Report) {
	for _, pool := range report.Pools {
		for i := range pool.Changes {
			pool.Changes[i].Patch = ""
		}
	}
}
