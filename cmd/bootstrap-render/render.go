package main

import (
	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func renderCommand() command {
	return command{
		name: "render", usage: "--release-manifests DIR --assets DIR --dest-dir DIR [FLAGS]",
		summary: "Render an install's MachineConfigs and static pods",
		example: "render --release-manifests /release-manifests --assets /opt/openshift --templates ./templates --dest-dir out",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var install installFlags
			install.declare(flags)
			dest := destFlag(flags)
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func([]string) error {
				if err := require(flags, "release-manifests", "assets", "dest-dir"); err != nil {
					return err
				}
				in, opts, err := install.read()
				if err != nil {
					return err
				}
				result, err := render.Render(in, opts)
				if err != nil {
					return err
				}
				return c.deliver(result, *dest, "render", result.Files)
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
	// Cluster is the name that the cluster has; only sync knows it.
	Cluster string `json:"cluster,omitempty"`
}

func reportOf(result *render.Result) renderReport {
	report := renderReport{Version: result.Version, Pools: []poolReport{}, Findings: orEmpty(result.Findings)}
	for _, pool := range result.Pools {
		report.Pools = append(report.Pools, poolReport{pool.Name, pool.Config.Name, pool.ClusterName})
	}
	return report
}

// deliver writes a result's files, and prints each pool's name.
func (c *console) deliver(result *render.Result, dir, owner string, produce func() ([]render.File, error)) error {
	if err := c.accept(result.Findings); err != nil {
		return err
	}
	if err := save(dir, owner, produce); err != nil {
		return err
	}
	if c.wantsJSON() {
		printJSON(c, reportOf(result))
		return nil
	}
	var rows [][]string
	for _, pool := range result.Pools {
		rows = append(rows, []string{pool.Name, pool.Config.Name})
	}
	c.table(rows)
	return nil
}
