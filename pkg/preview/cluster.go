package preview

import (
	"cmp"
	_ "embed"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/check"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// assumedCluster has the least that renders. VERSION stands for the release.
//
//go:embed assumed.yaml
var assumedCluster string

// cluster is the one that the tree is applied to: the user's, or an assumed one.
type cluster struct {
	objects   *manifests.Collection
	isAssumed bool
	opts      render.Options
	// asItIs is its render with no tree applied.
	asItIs *render.Result
	gates  *manifests.FeatureGate
}

func newCluster(opts Options) (*cluster, error) {
	c := &cluster{objects: opts.Cluster, isAssumed: opts.Cluster == nil, opts: render.Options{Templates: opts.Templates}}
	if err := (check.Options{Version: opts.Version}).Validate(); err != nil {
		return nil, finding.List{report.New(finding.CodeInvalidValue, finding.Place{}, err.Error(), "")}
	}
	if c.isAssumed {
		version := strconv.Quote(cmp.Or(opts.Version, release.Default().Name()))
		c.objects = &manifests.Collection{}
		c.objects.AddStream("the assumed cluster", strings.NewReader(strings.ReplaceAll(assumedCluster, "VERSION", version)))
		c.opts.Templates = cmp.Or(opts.Templates, templates.Default())
	}
	in, _ := c.objects.Cluster(nil) // the render reports its findings
	c.gates = in.FeatureGate
	var err error
	c.asItIs, err = render.Render(in, c.opts)
	return c, err
}

// check knows the cluster's pools too, so that a tree need not hold the pools that it configures.
func (c *cluster) check(tree *manifests.Collection) finding.List {
	objects, _ := tree.Objects() // the check reports its findings
	own := objects.Pools
	for _, pool := range c.asItIs.Pools {
		if !slices.ContainsFunc(own, func(p manifests.MachineConfigPool) bool { return p.Name == pool.Name }) {
			objects.Pools = append(objects.Pools, pool.Object)
		}
	}
	return check.Objects(objects, check.Options{Version: c.asItIs.Version})
}

// render returns the cluster's render once the tree has moved, or else why there is none.
func (c *cluster) render(from, to *manifests.Collection) (*render.Result, finding.List) {
	in, _ := c.objects.Following(from, to).Cluster(nil) // the render reports its findings
	if c.isAssumed {
		in.FeatureGate = c.gates // only a payload knows the gates of another feature set
	}
	result, err := render.Render(in, c.opts)
	var all finding.List
	errors.As(err, &all)
	return result, slices.DeleteFunc(all, func(f finding.Finding) bool { return !report.Refuses(f) })
}

// renderBefore returns the render that the change starts from, and what is odd about it.
func (c *cluster) renderBefore(from *manifests.Collection) (*render.Result, finding.List) {
	before, refusals := c.render(from, from)
	if before == nil {
		return c.asItIs, finding.List{report.New(finding.CodeIncompleteInput, refusals[0].Place,
			"the tree before the change cannot be rendered, so the differences are from the cluster without it",
			"expect them to include what the change leaves alone")}
	}
	var drifted []string
	for _, pool := range before.Pools {
		if !c.isAssumed && renderedName(c.asItIs, pool.Name) != pool.Config.Name {
			drifted = append(drifted, pool.Name)
		}
	}
	if len(drifted) == 0 {
		return before, nil
	}
	return before, finding.List{report.New(finding.CodeIncompleteInput, finding.Place{},
		"the cluster does not hold the tree as it is before the change, which alone would update "+
			strings.Join(drifted, ", ")+"; the cost includes that, and the differences do not",
		"apply the tree first, or take a newer dump")}
}

func (c *cluster) assumptions() finding.List {
	if !c.isAssumed {
		return nil
	}
	return finding.List{report.New(finding.CodeAssumed, finding.Place{},
		"there is no cluster, so no names and no nodes; assumed are a new cluster of release "+c.asItIs.Version+
			" with the pools master and worker, and no MachineConfig or node disruption policy but the tree's",
		"give the cluster, or a dump of it")}
}
