package main

import (
	"cmp"
	"time"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func renderCommand() command {
	return command{
		name:    "render",
		usage:   "(--release SOURCE | --release-manifests DIR) --assets PATH --dest-dir DIR [FLAGS]",
		summary: "Render an install's MachineConfigs and static pods",
		example: "render --release quay.io/openshift-release-dev/ocp-release:4.20.8-x86_64 " +
			"--assets bootstrap.ign --dest-dir out",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var install installFlags
			install.declare(flags)
			var dest destination
			dest.declare(flags)
			programs := flags.String("cross-check", "", "confirm the names by running machine-config-operator, "+
				"machine-config-controller and any cluster-node-tuning-operator from `DIR`; the word "+
				releasePrograms+" takes them from --release")
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func([]string) error {
				if err := cmp.Or(install.check(), require(flags, "dest-dir")); err != nil {
					return err
				}
				if flags.Changed("cross-check") && *programs == "" {
					return usageError("--cross-check needs a folder, or the word " + releasePrograms)
				}
				in, opts, err := install.load(c, nil)
				if err != nil {
					return err
				}
				in.Findings = append(in.Findings, hidden.In(in).Expiry.Findings(time.Now())...)
				result, err := install.renderChecked(c, *programs, in, opts)
				if err != nil {
					return err
				}
				return c.deliver(result, dest, "render", result.Files)
			}
		},
	}
}

type renderReport struct {
	Version  string       `json:"version"`
	Pools    []poolReport `json:"pools"`
	Findings finding.List `json:"findings"`
}

type poolReport struct {
	Name     string `json:"name"`
	Rendered string `json:"rendered"`
}

func reportOf(result *render.Result) renderReport {
	report := renderReport{Version: result.Version, Pools: []poolReport{}, Findings: orEmpty(result.Findings)}
	for _, pool := range result.Pools {
		report.Pools = append(report.Pools, poolReport{pool.Name, pool.Config.Name})
	}
	return report
}

// deliver writes a result's files, and prints each pool's name.
func (c *console) deliver(
	result *render.Result, dest destination, owner string, produce func() ([]render.File, error),
) error {
	if err := c.accept(result.Findings); err != nil {
		return err
	}
	report := reportOf(result) // the result is not held while its files are made
	if err := c.save(dest, owner, produce); err != nil {
		return err
	}
	if c.wantsJSON() {
		printJSON(c, report)
		return nil
	}
	var rows [][]string
	for _, pool := range report.Pools {
		rows = append(rows, []string{pool.Name, pool.Rendered})
	}
	c.table(rows)
	return nil
}
