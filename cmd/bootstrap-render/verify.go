package main

import (
	"cmp"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/verify"
)

func verifyCommand() command {
	return command{
		name: "verify", usage: "--release-manifests DIR --assets DIR (--cluster PATH | --kubeconfig FILE) [FLAGS]",
		summary: "Compare an install's render with its cluster's, and name the input that differs",
		example: "verify --release-manifests release --assets install --templates templates --cluster must-gather",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var (
				install installFlags
				cluster clusterFlags
			)
			cluster.declare(flags)
			install.declare(flags)
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func([]string) error {
				if err := require(flags, "release-manifests", "assets"); err != nil {
					return err
				}
				collection, err := cluster.collect(c)
				if err != nil {
					return err
				}
				in, opts, err := install.read()
				if err != nil {
					return err
				}
				running, _ := collection.Cluster(nil) // the render reports its findings
				report, err := verify.Install(in, running, opts)
				if err != nil {
					return err
				}
				return c.printVerify(report)
			}
		},
	}
}

func (c *console) printVerify(report *verify.Report) error {
	if err := c.accept(report.Findings); err != nil {
		return err
	}
	if c.wantsJSON() {
		printJSON(c, report)
		return differsIf(!report.Match)
	}
	for _, cause := range report.Causes {
		c.printf("%s\n", cause)
	}
	if report.Match {
		c.printf("the install and the cluster agree\n")
	}
	rows := [][]string{{"POOL", "INSTALL", "SYNC", "CLUSTER HAS"}}
	for _, pool := range report.Pools {
		rows = append(rows, []string{pool.Name, cmp.Or(pool.Install, "-"), cmp.Or(pool.Sync, "-"), cmp.Or(pool.Cluster, "-")})
	}
	c.printf("\n")
	c.table(rows)
	return differsIf(!report.Match)
}
