package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
)

func planCommand() command {
	return command{
		name: "plan", usage: "FROM[#NAME] TO[#NAME] [FLAGS]", minArgs: 2, maxArgs: 2,
		summary: "List the steps that take nodes from one render to another",
		example: "plan must-gather next --dest-dir pins",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			f := &planFlags{}
			flags.StringVar(&f.dest, "dest-dir", "", "`DIR` to write the PinnedImageSets to")
			flags.BoolVar(&f.opts.AllImages, "all-images", false, "pre-pull every image of TO's payload")
			flags.StringVar(&f.failOn, "fail-on", "",
				"exit 1 only from this `LEVEL` up: "+strings.Join(planLevels(), ", "))
			f.sources.declare(flags)
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func(args []string) error { return f.run(c, args) }
		},
	}
}

type planFlags struct {
	sources      sourceFlags
	opts         plan.Options
	dest, failOn string
}

// planLevels are the costs, and above them a change that the cluster refuses.
func planLevels() []string { return append(plan.Costs(), "refused") }

func (f *planFlags) run(c *console, args []string) error {
	if f.failOn != "" && !slices.Contains(planLevels(), f.failOn) {
		return usageError(fmt.Sprintf("there is no level %q; %s", f.failOn, suggest.Remedy(f.failOn, planLevels())))
	}
	sides, err := f.sources.open(c, args...)
	if err != nil {
		return err
	}
	steps, err := plan.With(sides[0], sides[1], f.opts)
	if err != nil {
		return err
	}
	if err := c.accept(steps.Findings); err != nil {
		return err
	}
	if err := c.save(destination{dir: f.dest}, "plan", steps.Files); err != nil {
		return err
	}
	if c.wantsJSON() {
		printJSON(c, steps)
	} else {
		c.printf("%s", steps.Text())
	}
	return differsIf(slices.ContainsFunc(steps.Pools, f.fails))
}

func (f *planFlags) fails(pool plan.Pool) bool {
	return pool.Refused || slices.Index(planLevels(), pool.Cost) >= slices.Index(planLevels(), f.failOn)
}
