package main

import (
	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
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
				c.printDiff(report, *summary)
				return differsIf(len(report.Pools) > 0)
			}
		},
	}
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
