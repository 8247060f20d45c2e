package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/verify"
)

func verifyCommand() command {
	return command{
		name: "verify",
		usage: "(--release SOURCE | --release-manifests DIR) --assets PATH " +
			"(--cluster PATH | --kubeconfig FILE) [FLAGS]",
		summary: "Find out why an install and its cluster render different configs",
		example: "verify --release cluster --assets bootstrap.ign --cluster must-gather",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			f := &verifyFlags{}
			f.cluster.declare(flags)
			f.install.declare(flags)
			c.outputFlag(flags)
			c.strictFlag(flags)
			c.verboseFlag(flags)
			return func([]string) error {
				report, err := f.compare(c)
				if err != nil {
					return err
				}
				if err := c.stopIfStrict(report.Findings); err != nil {
					return err
				}
				c.printVerify(report)
				c.printBriefly(report.Findings)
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
	c.answer(verifyAnswer(report))
	for _, cause := range report.Causes {
		c.printf("%s\n", cause)
	}
	rows := [][]string{{"POOL", "INSTALL RENDERS", "CLUSTER RENDERS", "CLUSTER HAS"}}
	for _, p := range report.Pools {
		rows = append(rows, []string{p.Name, cmp.Or(p.Install, "-"), cmp.Or(p.Sync, "-"), cmp.Or(p.Cluster, "-")})
	}
	c.printf("\n")
	c.table(rows)
}

func verifyAnswer(r *verify.Report) (news, string) {
	differ := func(p verify.Pool) bool { return p.Install != p.Sync }
	hasEffect := func(cause verify.Cause) bool { return len(cause.Pools) > 0 }
	switch {
	case slices.ContainsFunc(r.Pools, differ), slices.ContainsFunc(r.Causes, hasEffect):
		return badNews, "Different: the install and the cluster do not render the same configs."
	case !r.Match:
		return unsureNews, "Unknown: the install's configs may differ from the cluster's, for the reasons below."
	case len(r.Unread) > 0:
		return unsureNews, "No difference was found; not compared: " +
			strings.Join(r.Unread, ", ") + "."
	case report.HasCode(r.Findings, finding.CodeIncompleteInput):
		return unsureNews, "Unknown: no difference was found. Some input is missing or was not read; see below."
	case report.HasCode(r.Findings, finding.CodeEmbeddedTemplates):
		return unsureNews, "No difference was found, but only the release's own templates can rule one out."
	}
	return goodNews, "Same: the install and the cluster agree."
}
