package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"sync"

	"github.com/spf13/pflag"

	"github.com/bootstrap-render/bootstrap-render/pkg/clustersync"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/preview"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func previewCommand() command {
	return command{
		name: "preview", usage: "[--cluster PATH] (--from DIR | --base REVISION) --to DIR [FLAGS]", maxArgs: 1,
		summary: "Review a change to a git tree: whether it is sound, and which nodes reboot",
		example: "preview --base origin/main --to . --each 'clusters/*' -o markdown",
		setup: func(c *console, flags *pflag.FlagSet) func([]string) error {
			var p previewFlags
			p.declare(flags)
			c.outputFlag(flags, "markdown")
			c.strictFlag(flags)
			c.verboseFlag(flags)
			return func(args []string) error {
				if err := p.settle(flags, args); err != nil {
					return err
				}
				return p.run(c)
			}
		},
	}
}

type previewFlags struct {
	cluster                   clusterFlags
	release                   releaseFlags
	reading                   readFlags
	trees                     preview.Trees
	opts                      preview.Options
	templates, each, clusters string
	payload                   string
	allowChanges              bool
	// loading lets the clusters of a fleet load a release in turn, so that all but the first find it in the cache.
	loading sync.Mutex
}

func (p *previewFlags) declare(flags *pflag.FlagSet) {
	flags.StringVar(&p.trees.From, "from", "", "`DIR` of the tree before the change")
	flags.StringVar(&p.trees.Base, "base", "", "take the tree before the change from this git `REVISION`")
	flags.StringVar(&p.trees.To, "to", "", "`DIR` of the tree after the change; a kustomization there is built")
	flags.StringVar(&p.trees.Build, "build", "", "run this shell `COMMAND` in each tree, and read what it prints")
	flags.StringVar(&p.each, "each", "", "preview each folder of the trees that matches this `GLOB` as one cluster")
	flags.StringVar(&p.clusters, "clusters", "",
		"with --each, the `DIR` in which NAME* is the dump of the cluster NAME")
	p.cluster.declare(flags)
	p.release.declare(flags)
	flags.StringVar(&p.payload, "release-manifests", "", "`DIR` of the extracted payload, in place of --release")
	flags.StringVar(&p.templates, "templates", "",
		"read the release's templates from `DIR` (default: reuse the cluster's generated MachineConfigs)")
	flags.StringVar(&p.opts.Version, "payload-version", "",
		"without a cluster, the `VERSION` to assume (default the tree's ClusterVersion's, or 4.20)")
	flags.StringVar(&p.reading.filesDir, "files-dir", "",
		"read the local files of Butane configs from `DIR`; a relative one is looked for in each tree first")
	p.reading.declareExclude(flags)
	flags.BoolVar(&p.allowChanges, "allow-changes", false, "exit 1 only for Not sound, and with --strict for Unknown")
	secretsFlag(flags, &p.opts.ShowSecrets)
}

func (p *previewFlags) hasCluster() bool { return p.cluster != (clusterFlags{}) }

// isUpdateAlone is true of a cluster and a release with no tree.
func (p *previewFlags) isUpdateAlone() bool {
	return p.hasCluster() && p.release.source+p.payload != "" && p.trees.From+p.trees.Base+p.trees.To == ""
}

// settle takes the cluster from the arguments, and refuses flags that contradict each other.
func (p *previewFlags) settle(flags *pflag.FlagSet, args []string) error {
	if len(args) == 1 {
		if p.cluster.path != "" {
			return usageError("give the cluster once")
		}
		p.cluster.path = args[0]
	}
	if err := p.release.check(p.payload); err != nil {
		return err
	}
	switch {
	case p.hasCluster() && p.opts.Version != "":
		return usageError("the cluster names its own release; leave out --payload-version")
	case p.hasCluster() && p.each != "":
		return usageError("with --each, give the clusters' dumps with --clusters")
	case p.clusters != "" && p.each == "":
		return usageError("--clusters needs --each; give one cluster with --cluster")
	case p.release.source == clusterRelease && !p.hasCluster() && p.clusters == "":
		return usageError("--release cluster needs the cluster; give --cluster, or a pull spec")
	case p.isUpdateAlone():
		return nil
	case (p.trees.From == "") == (p.trees.Base == ""):
		return usageError("give one of --from and --base, to say what to compare with")
	}
	if err := require(flags, "to"); err != nil {
		return err
	}
	return readsStdinOnce(p.cluster.path, p.trees.From, p.trees.To)
}

func (p *previewFlags) run(c *console) error {
	opts, err := p.options(c)
	if err != nil {
		return err
	}
	// An interrupt ends the builds, and then the copy of --base is removed.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop)
	trees := p.trees
	trees.FilesDir, trees.Exclude, trees.Stdin = p.reading.filesDir, p.reading.exclude, c.stdin
	if p.each != "" {
		return p.runEach(ctx, c, trees, opts)
	}
	var report *preview.Report
	if p.isUpdateAlone() {
		report, err = preview.Change(nil, nil, opts)
	} else {
		report, err = trees.Preview(ctx, opts)
	}
	if err != nil {
		return err
	}
	printPreview(c, report)
	return differsIf(p.fails(c, report))
}

func (p *previewFlags) runEach(ctx context.Context, c *console, trees preview.Trees, opts preview.Options) error {
	fleet, err := trees.Each(ctx, p.each, p.clusters, opts)
	if err != nil {
		return err
	}
	printPreview(c, fleet)
	if slices.ContainsFunc(fleet.Clusters, func(one preview.Cluster) bool { return one.Report == nil }) {
		return errors.New("not every cluster could be previewed; the report says why")
	}
	fails := func(one preview.Cluster) bool { return p.fails(c, one.Report) }
	return differsIf(slices.ContainsFunc(fleet.Clusters, fails))
}

func (p *previewFlags) fails(c *console, report *preview.Report) bool {
	switch {
	case !report.Sound && !report.Unknown:
		return true
	case c.strict && (report.Unknown || report.Findings.Has(finding.Warning)):
		return true
	}
	return !p.allowChanges && (report.Unknown || len(report.Pools) > 0)
}

func (p *previewFlags) options(c *console) (opts preview.Options, err error) {
	opts = p.opts
	opts.Verbose = c.verbose
	if p.hasCluster() {
		if opts.Cluster, err = p.cluster.collect(c); err != nil {
			return opts, err
		}
	}
	var given render.Options
	if p.templates != "" {
		if given, err = loadTemplates(p.templates); err != nil {
			return opts, err
		}
	}
	opts.Templates = given.Templates
	if opts.TuningAssets, err = p.release.tuning.load(nil); err != nil {
		return opts, err
	}
	if p.release.source != "" {
		opts.Release = clustersync.SourceFunc(func(in *manifests.Input) (*manifests.Payload, render.Options, error) {
			return p.loadRelease(c, in)
		})
	}
	if p.payload != "" {
		payload, err := manifests.ReadPayload(manifests.Dir(p.payload))
		if err != nil {
			return opts, err
		}
		opts.Release = clustersync.SourceFunc(func(*manifests.Input) (*manifests.Payload, render.Options, error) {
			return payload, render.Options{}, nil
		})
	}
	return opts, nil
}

func (p *previewFlags) loadRelease(c *console, in *manifests.Input) (*manifests.Payload, render.Options, error) {
	p.loading.Lock()
	defer p.loading.Unlock()
	source, err := p.release.sourceFor(in)
	if err != nil {
		return nil, render.Options{}, err
	}
	release, err := p.release.load(c, source, in, p.templates == "")
	if err != nil {
		return nil, render.Options{}, err
	}
	return &release.Payload, render.Options{Templates: release.Templates, TuningAssets: release.TuningAssets}, nil
}

// previewed is a report, or a fleet's.
type previewed interface {
	Text(colour bool) string
	Markdown() string
}

func printPreview(c *console, result previewed) {
	switch c.format {
	case "json":
		printJSON(c, result)
	case "markdown":
		c.write(result.Markdown())
	default:
		c.write(result.Text(c.colour()))
	}
}
