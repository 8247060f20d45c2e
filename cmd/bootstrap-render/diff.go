package main

import (
	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
)

func diffCommand() command {
	return command{
		name: "diff", usage: "A B [FLAGS]", minArgs: 2, maxArgs: 2,
		summary: "Show the decoded differences between two renders",
		example: "diff out must-gather",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var opts diff.Options
			secretsFlag(flags, &opts.ShowSecrets)
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func(args []string) error {
				sides, err := c.open(args...)
				if err != nil {
					return err
				}
				report, err := diff.Results(sides[0], sides[1], opts)
				if err != nil {
					return err
				}
				if c.wantsJSON() {
					printJSON(c, report)
				} else {
					c.write(report.Text(c.colour()))
				}
				return differsIf(len(report.Pools) > 0)
			}
		},
	}
}

func secretsFlag(flags *pflag.FlagSet, show *bool) {
	flags.BoolVar(show, "show-secrets", false, "print pull secrets, private keys and password hashes as text")
}
