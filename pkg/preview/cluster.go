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
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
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
	// assumedPools are those that an assumed cluster needs for the tree to have an effect.
	assumedPools []manifests.MachineConfigPool
}

func newCluster(opts Options) (*cluster, error) {
	c := &cluster{objects: opts.Cluster, isAssumed: opts.Cluster == nil}
	c.opts.Templates = opts.Templates
	if err := (check.Options{Version: opts.Version}).Validate(); err != nil {
		return nil, finding.List{report.New(finding.CodeInvalidValue, finding.Place{}, err.Error(), "")}
	}
	if c.isAssumed {
		version := strconv.Quote(cmp.Or(opts.Version, release.Default().Name()))
		c.objects = &manifests.Collection{}
		dump := strings.ReplaceAll(assumedCluster, "VERSION", version)
		c.objects.AddStream("the assumed cluster", strings.NewReader(dump))
		c.opts.Templates = cmp.Or(opts.Templates, templates.Default())
	}
	in, _ := c.objects.Cluster(nil) // the render reports its findings
	c.gates = in.FeatureGate
	var err error
	c.asItIs, err = render.Render(in, c.opts)
	if err != nil {
		return nil, refusalsIn(err)
	}
	return c, nil
}

func refusalsIn(err error) finding.List {
	var all finding.List
	errors.As(err, &all)
	return slices.DeleteFunc(all, func(f finding.Finding) bool { return !report.Refuses(f) })
}

// check knows the cluster's pools too, so that a tree need not hold the pools that it configures.
func (c *cluster) check(tree *manifests.Collection) finding.List {
	objects, _ := tree.Objects() // the check reports its findings
	var stored []manifests.MachineConfigPool
	for _, pool := range c.asItIs.Pools {
		stored = append(stored, pool.Object)
	}
	objects.Pools = laidOver(objects.Pools, stored)
	return check.Objects(objects, check.Options{Version: c.asItIs.Version})
}

// render returns the cluster's render once the tree has moved, or else why there is none.
func (c *cluster) render(from, to *manifests.Collection) (*render.Result, finding.List) {
	in, _ := collections.Following(c.objects, from, to).Cluster(nil) // the render reports its findings
	if c.isAssumed {
		in.FeatureGate = c.gates // only a payload knows the gates of another feature set
		in.Pools = laidOver(in.Pools, c.assumedPools)
	}
	result, err := render.Render(in, c.opts)
	return result, refusalsIn(err)
}

func (c *cluster) assumptions() finding.List {
	if !c.isAssumed {
		return nil
	}
	var spelled []string
	for _, pool := range c.assumedPools {
		spelled = append(spelled, spellAssumed(pool))
	}
	message := "there is no cluster, so no names and no nodes; assumed are a new cluster of release " +
		c.asItIs.Version + " with the pools " + inWords(spelled) +
		", and no MachineConfig or node disruption policy but the tree's"
	return finding.List{report.New(finding.CodeAssumed, finding.Place{}, message, "give the cluster, or a dump of it")}
}
