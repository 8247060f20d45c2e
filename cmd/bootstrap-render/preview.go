package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/preview"
)

func previewCommand() command {
	return command{
		name: "preview", usage: "[--cluster PATH | --kubeconfig FILE] --from DIR --to DIR [FLAGS]", maxArgs: 1,
		summary: "Review a change to a git tree: its findings, names, differences, cost and nodes",
		example: "preview --cluster must-gather --from main --to branch -o markdown",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var p previewFlags
			p.declare(flags)
			c.outputFlag(flags, "markdown")
			c.strictFlag(flags)
			return func(args []string) error {
				if err := require(flags, "from", "to"); err != nil {
					return err
				}
				if err := p.settle(args); err != nil {
					return err
				}
				report, err := p.run(c)
				if err != nil {
					return err
				}
				c.printPreview(report)
				fails := !report.Sound || (c.strict && report.Findings.Has(finding.Warning))
				return differsIf(fails || (len(report.Pools) > 0 && !p.allowChanges))
			}
		},
	}
}

type previewFlags struct {
	cluster             clusterFlags
	reading             readFlags
	opts                preview.Options
	from, to, templates string
	allowChanges        bool
}

func (p *previewFlags) declare(flags *pflag.FlagSet) {
	flags.StringVar(&p.from, "from", "", "`DIR` of the tree before the change")
	flags.StringVar(&p.to, "to", "", "`DIR` of the tree after it")
	p.cluster.declare(flags)
	flags.StringVar(&p.templates, "templates", "",
		"`DIR` of the release's templates; without it, the cluster's generated MachineConfigs are reused")
	flags.StringVar(&p.opts.Version, "payload-version", "", "without a cluster, the `VERSION` to assume (default 4.20)")
	flags.StringVar(&p.reading.filesDir, "files-dir", "",
		"`DIR` from which Butane files take their local files, looked for in each tree first")
	p.reading.declareExclude(flags)
	flags.BoolVar(&p.allowChanges, "allow-changes", false, "exit 1 only if the change is not sound")
	secretsFlag(flags, &p.opts.ShowSecrets)
}

// settle takes the cluster from the arguments, and refuses flags that contradict each other.
func (p *previewFlags) settle(args []string) error {
	if len(args) == 1 {
		if p.cluster.path != "" {
			return usageError("give the cluster once")
		}
		p.cluster.path = args[0]
	}
	if p.cluster != (clusterFlags{}) && p.opts.Version != "" {
		return usageError("the cluster names its own release; leave out --payload-version")
	}
	return readsStdinOnce(p.cluster.path, p.from, p.to)
}

func (p *previewFlags) run(c *console) (*preview.Report, error) {
	opts := p.opts
	if p.cluster != (clusterFlags{}) {
		var err error
		opts.Cluster, err = p.cluster.collect(c)
		if err != nil {
			return nil, err
		}
	}
	if p.templates != "" {
		loaded, err := loadTemplates(p.templates)
		if err != nil {
			return nil, err
		}
		opts.Templates = loaded.Templates
	}
	return preview.Change(p.readTree(c, p.from), p.readTree(c, p.to), opts)
}

// readTree gives each tree its own local files, since a change may be to those alone.
func (p *previewFlags) readTree(c *console, dir string) *manifests.Collection {
	reading := p.reading
	own := filepath.Join(dir, reading.filesDir)
	if info, err := os.Stat(own); err == nil && info.IsDir() && filepath.IsLocal(reading.filesDir) {
		reading.filesDir = own
	}
	return reading.collect(c, dir)
}

func (c *console) printPreview(report *preview.Report) {
	switch c.format {
	case "json":
		printJSON(c, report)
	case "markdown":
		c.write(report.Markdown())
	default:
		c.write(report.Text(c.colour()))
	}
}
