package main

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose"
	"github.com/bootstrap-render/bootstrap-render/pkg/live"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func diagnoseCommand() command {
	return command{
		name: "diagnose", usage: "[PATH... | --kubeconfig FILE] [--node-root DIR] [FLAGS]",
		summary: "Say which pools and nodes are in trouble, why, and how to fix them",
		example: "diagnose log-bundle-20260105100000.tar.gz",
		maxArgs: -1,
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var d diagnoseFlags
			flags.StringVar(&d.kubeconfig, "kubeconfig", "",
				"read the live cluster of the kubeconfig `FILE`, with oc or kubectl")
			flags.StringVar(&d.nodeRoot, "node-root", "",
				"compare a node's files with its config: `DIR` is /host in oc debug, or a sosreport")
			flags.BoolVar(&d.opts.ShowSecrets, "show-secrets", false, "print secrets in messages and changed lines")
			c.outputFlag(flags, "markdown")
			c.strictFlag(flags)
			return func(paths []string) error {
				report, err := d.run(c, paths)
				if err != nil {
					return err
				}
				return c.printDiagnosis(report)
			}
		},
	}
}

type diagnoseFlags struct {
	kubeconfig, nodeRoot string
	opts                 diagnose.Options
}

func (d diagnoseFlags) run(c *console, paths []string) (*diagnose.Report, error) {
	if len(paths) == 0 && d.kubeconfig == "" && d.nodeRoot == "" {
		return nil, usageError("give a log bundle, a must-gather or another dump, --kubeconfig, or --node-root")
	}
	in := diagnose.Input{NodeRoot: d.nodeRoot}
	for _, path := range paths {
		if path == "-" {
			in.Stream, in.StreamName = c.stdin, stdinName
		} else {
			in.Dumps = append(in.Dumps, manifests.Locate(path))
		}
	}
	if d.kubeconfig != "" {
		collection, err := live.Read(context.Background(), d.kubeconfig)
		if err != nil {
			return nil, err
		}
		in.Collection = collection
	}
	return diagnose.Run(in, d.opts)
}

func (c *console) printDiagnosis(report *diagnose.Report) error {
	if err := c.accept(report.Findings); err != nil {
		return err
	}
	switch c.format {
	case "json":
		printJSON(c, report)
	case "markdown":
		c.printf("%s", report.Markdown())
	default:
		c.answer(newsOf(report), report.Text())
	}
	return differsIf(!report.Healthy)
}

func newsOf(report *diagnose.Report) news {
	switch {
	case !report.Healthy:
		return badNews
	case report.Incomplete || len(report.Troubles) > 0:
		return unsureNews
	}
	return goodNews
}
