package main

import (
	"cmp"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/verify"
)

func verifyCommand() command {
	return command{
		name: "verify",
		usage: "(--release SOURCE | --release-manifests DIR) --assets PATH " +
			"(--cluster PATH | --kubeconfig FILE) [FLAGS]",
		summary: "Compare an install's render with its cluster's, and name the input that differs",
		example: "verify --release cluster --assets bootstrap.ign --cluster must-gather",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			f := &verifyFlags{}
			f.cluster.declare(flags)
			f.install.declare(flags)
			c.outputFlag(flags)
			c.strictFlag(flags)
			return func([]string) error {
				report, err := f.compare(c)
				if err != nil {
					return err
				}
				if err := c.accept(report.Findings); err != nil {
					return err
				}
				c.printVerify(report)
				return differsIf(!report.Match)
			}
		},
	}
}

type verifyFlags struct {
	install installFlags
	cluster clusterFlags
}

func (f *verifyFlags) compare(c *console) (*verify.Report, error) {
	if err := f.install.check(); err != nil {
		return nil, err
	}
	collection, err := f.cluster.collect(c)
	if err != nil {
		return nil, err
	}
	running, _ := collection.Cluster(nil) // the render reports its findings
	in, opts, err := f.install.load(c, running)
	if err != nil {
		return nil, err
	}
	return verify.Install(in, running, opts)
}

func (c *console) printVerify(report *verify.Report) {
	if c.wantsJSON() {
		printJSON(c, report)
		return
	}
	for _, cause := range report.Causes {
		c.printf("%s\n", cause)
	}
	switch {
	case report.Match && len(report.Unread) > 0:
		c.printf("no difference was found; not compared: %s\n", strings.Join(report.Unread, ", "))
	case report.Match:
		c.printf("the install and the cluster agree\n")
	}
	rows := [][]string{{"POOL", "INSTALL", "SYNC", "CLUSTER HAS"}}
	for _, p := range report.Pools {
		rows = append(rows, []string{p.Name, cmp.Or(p.Install, "-"), cmp.Or(p.Sync, "-"), cmp.Or(p.Cluster, "-")})
	}
	c.printf("\n")
	c.table(rows)
}
