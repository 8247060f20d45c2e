package main

import (
	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
)

func planCommand() command {
	return command{
		name: "plan", usage: "FROM TO [FLAGS]", minArgs: 2, maxArgs: 2,
		summary: "List the steps that take nodes from one render to another",
		example: "plan must-gather next --dest-dir pins",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			dest := flags.String("dest-dir", "", "`DIR` to write the PinnedImageSets to")
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func(args []string) error {
				sides, err := c.open(args...)
				if err != nil {
					return err
				}
				steps, err := plan.Between(sides[0], sides[1])
				if err != nil {
					return err
				}
				if err := save(*dest, "plan", steps.Files); err != nil {
					return err
				}
				if c.wantsJSON() {
					printJSON(c, steps)
				} else {
					c.printf("%s", steps.Text())
				}
				return differsIf(len(steps.Pools) > 0)
			}
		},
	}
}
