package preview

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/check"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// assumedCluster has the least that renders. VERSION stands for the release,
// and RELEASE and CONTENT for the repositories in which its images are published.
//
//go:embed assumed.yaml
var assumedCluster string

// cluster is the one that the tree is applied to: the user's, or an assumed one.
type cluster struct {
	objects   *manifests.Collection
	isAssumed bool
	// asItIs is its input with no tree applied.
	asItIs *manifests.Input
	// version is the release that it runs. It is a guess unless isVersionKnown is set.
	version        string
	isVersionKnown bool
	// release is the payload that the user named, or nil. With isUpdated, the change takes a real cluster to it.
	release   *manifests.Payload
	isUpdated bool
	opts      render.Options
	// assumedPools are those that an assumed cluster needs for the tree to have an effect.
	assumedPools []manifests.MachineConfigPool
}

// side is the cluster with one state of the tree applied. Its result is nil if it cannot be rendered.
type side struct {
	in     *manifests.Input
	result *render.Result
}

func newCluster(change change, opts Options) (*cluster, error) {
	if err := (check.Options{Version: opts.Version}).Validate(); err != nil {
		return nil, finding.List{report.New(finding.CodeInvalidValue, finding.Place{}, err.Error(), "")}
	}
	c := &cluster{objects: opts.Cluster, isAssumed: opts.Cluster == nil}
	c.opts = render.Options{Templates: opts.Templates, TuningAssets: opts.TuningAssets}
	named := cmp.Or(opts.Version, releaseNamedBy(change.from))
	c.isVersionKnown = !c.isAssumed || opts.Version != ""
	if c.isAssumed {
		c.assume(cmp.Or(named, releaseNamedBy(change.to), release.Default().Name()))
	}
	c.asItIs = collections.Cluster(c.objects, nil)
	if refusals := report.Refusals(c.asItIs.Findings); len(refusals) > 0 {
		return nil, refusals
	}
	if err := c.loadRelease(change, opts); err != nil {
		return nil, err
	}
	if c.isAssumed && c.release != nil && named == "" {
		c.assume(c.release.Version)
		c.asItIs = collections.Cluster(c.objects, nil)
	}
	c.version = c.asItIs.Payload.Version
	c.assumeWorkers(change.came)
	return c, nil
}

func (c *cluster) assume(version string) {
	own, content := release.For(version).Repositories()
	dump := strings.NewReplacer("VERSION", strconv.Quote(version), "RELEASE", own, "CONTENT", content).
		Replace(assumedCluster)
	c.objects = &manifests.Collection{}
	c.objects.AddStream("the assumed cluster", strings.NewReader(dump))
}

// assumeWorkers adds each changed Node that the cluster is not known to have. A tree holds only the labels that it
// adds, and a node has joined as a worker before it gets them.
func (c *cluster) assumeWorkers(changed []read.Document) {
	const worker = `{apiVersion: v1, kind: Node, metadata: {name: %q, labels: {node-role.kubernetes.io/worker: ""}}}`
	var joined manifests.Collection
	for _, d := range changed {
		if d.IsClusterNode() && read.Find(collections.Documents(c.objects), d.Identity()) == nil {
			joined.AddStream("the assumed cluster", strings.NewReader(fmt.Sprintf(worker, d.Name)))
		}
	}
	c.objects = collections.Following(c.objects, collections.Of(nil), &joined)
}

// loadRelease shows the source both trees, since either may have the mirrors or the profile that it must know of.
func (c *cluster) loadRelease(change change, opts Options) error {
	if opts.Release == nil {
		return nil
	}
	both := collections.Following(c.objects, collections.Of(nil), collections.Of(change.from))
	in := collections.Cluster(collections.Following(both, collections.Of(nil), collections.Of(change.to)), nil)
	if c.isAssumed {
		in.Payload.Image = "" // no registry has it
	}
	in.Findings = nil // the trees' faults are for the report
	payload, rendering, err := opts.Release.Load(in)
	rendering.Templates = cmp.Or(rendering.Templates, opts.Templates)
	rendering.TuningAssets = cmp.Or(rendering.TuningAssets, opts.TuningAssets)
	c.release, c.opts = payload, rendering
	c.isUpdated = payload != nil && !c.isAssumed && !collections.IsOwnRelease(payload, &c.asItIs.Payload)
	return err
}

// check knows the cluster's pools too, so that a tree need not hold the pools that it configures.
func (c *cluster) check(tree []read.Document, version string) finding.List {
	objects := collections.Objects(collections.Of(tree))
	stored := c.asItIs.Pools
	if c.isAssumed {
		stored = []manifests.MachineConfigPool{pools.BuiltIn(names.Master), pools.BuiltIn(names.Worker)}
	}
	objects.Pools = laidOver(objects.Pools, stored)
	return check.Objects(objects, check.Options{Version: version})
}

// render renders the cluster once the tree has moved, and with isAfter once any update is done too.
// If there is no result, the findings say why.
func (c *cluster) render(from, to []read.Document, isAfter bool) (side, finding.List) {
	opts := c.opts
	var update *manifests.Payload
	from, to = c.applicable(from), c.applicable(to)
	switch {
	case c.isAssumed:
		from = slices.DeleteFunc(from, c.isAssumedObject)
		opts.Templates = cmp.Or(opts.Templates, templates.Default())
	case c.isUpdated && isAfter:
		update = c.release
	case c.isUpdated:
		opts = render.Options{} // the templates and assets are the next release's
	}
	in := collections.Cluster(collections.Following(c.objects, collections.Of(from), collections.Of(to)), update)
	switch {
	case c.isAssumed:
		in.Pools = laidOver(in.Pools, c.assumedPools)
	case c.release != nil && !c.isUpdated:
		collections.CompleteRelease(&in.Payload, c.release)
	}
	result, err := render.Render(in, opts)
	var found finding.List
	errors.As(err, &found)
	return side{in, result}, report.Refusals(found)
}

// isAssumedObject knows one that every cluster has. If it leaves the tree, the assumed one takes its place again.
func (c *cluster) isAssumedObject(d read.Document) bool {
	return read.Find(collections.Documents(c.objects), d.Identity()) != nil
}

// knowsGates is true with a payload, which alone lists the gates of each feature set.
func (c *cluster) knowsGates() bool { return c.release != nil && !c.isAssumed }

// applicable returns a tree's objects without their statuses, which an apply does not set.
// It leaves out a FeatureGate whose gates are not known, and leaves an assumed cluster its platform.
func (c *cluster) applicable(tree []read.Document) []read.Document {
	var kept []read.Document
	for _, d := range tree {
		if d.Root.Get("status") != nil {
			root := d.Root.Without("status")
			d.Root = &root
		}
		isOfPlatform := d.Group() == names.ConfigGroup && (d.Kind == "Infrastructure" || d.Kind == "Network")
		isLeftOut := (d.Kind == "FeatureGate" && !c.knowsGates()) || (isOfPlatform && c.isAssumed)
		if !isLeftOut {
			kept = append(kept, d)
		}
	}
	return kept
}

// assumption is empty for a real cluster.
func (c *cluster) assumption() finding.Finding {
	if !c.isAssumed {
		return finding.Finding{}
	}
	var spelled []string
	for _, pool := range c.assumedPools {
		spelled = append(spelled, spellAssumed(pool))
	}
	message := "assuming a new " + c.version + " cluster with only this tree's MachineConfigs"
	if len(spelled) > 0 {
		message += ", and the pools " + inWords(spelled)
	}
	const remedy = "for rendered names and nodes, give a must-gather with --cluster, or with --clusters for --each"
	return report.New(finding.CodeAssumed, finding.Place{}, message, remedy)
}
