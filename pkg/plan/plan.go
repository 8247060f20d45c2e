// Package plan lists the steps that take each pool's nodes from one render to another.
//
// Get each side from render.Render or inspect.Open, and call [Between]. A plan
// only describes: the cluster's own daemon carries it out.
package plan

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/foresight"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Options are a plan's settings. The zero value is usable.
type Options struct {
	// AllImages pulls every image of the payload that is moved to, and not only those that the configs name.
	AllImages bool

	hiddenForesight
}

type hiddenForesight = hidden.Field[*foresight.Foresight]

// Plan has the pools whose nodes have something to do.
type Plan struct {
	Pools []Pool `json:"pools"`
	// Refused is set if any pool's change is.
	Refused bool `json:"refused"`
	// Findings say what the plan had to assume.
	Findings finding.List `json:"findings"`
}

// Pool is one pool's plan.
type Pool struct {
	Name string `json:"name"`
	// From is the rendered config that the nodes run, and To the one that they move to.
	// One is empty for a pool that comes or goes, and for loose MachineConfigs.
	From  string `json:"from"`
	To    string `json:"to"`
	Steps []Step `json:"steps"`
	// Cost is the most that a node suffers: none, reload, restart, drain or reboot.
	Cost string `json:"cost"`
	// Causes is each changed file, unit and field, with its own cost.
	Causes []Cause `json:"causes"`
	// Errors are the changes that the cluster refuses. With any, Refused is set, and the pool does not update.
	Errors  []string `json:"errors"`
	Refused bool     `json:"refused"`
	// Nodes are the pool's own nodes that update, where the input has Node objects.
	Nodes []string `json:"nodes"`
	// Paused is set if the nodes wait until the pool is resumed.
	Paused bool `json:"paused"`
	// AtATime is how many nodes update together: a count, or a percentage if the pool's size is unknown.
	AtATime string `json:"atATime"`
	// PinnedImageSets are what the pull step applies.
	PinnedImageSets []manifests.PinnedImageSet `json:"-"`
}

// Step is one thing to do.
type Step struct {
	// Action is one of these, in this order: pull, pull-on-nodes, pull-by-tag, apply-policy, build or
	// reuse-build, drain, uninstall, install, update, restart, daemon-reload, reload-service,
	// restart-service, reboot, roll-out. A pool that goes has only remove-pool.
	Action string `json:"action"`
	// Name is the pod, the service or the PinnedImageSet.
	Name   string   `json:"name,omitempty"`
	Images []string `json:"images,omitempty"`
	Reason string   `json:"reason"`
}

// Cause is one change, and what it costs a node.
type Cause struct {
	Name string `json:"name"`
	Cost string `json:"cost"`
}

// Between plans the move from one render to the other, by the rules of the first one's release. Where the first
// is a cluster's, it starts from what the nodes run. It fails only if a config is not valid Ignition.
func Between(from, to *render.Result) (*Plan, error) { return With(from, to, Options{}) }

// With is [Between] with options. It also fails, with a [finding.List], if all images are
// asked for and the second render does not know its payload's. With an error there is no plan.
func With(from, to *render.Result, opts Options) (*Plan, error) {
	if opts.AllImages && len(to.Tags) == 0 {
		return nil, finding.List{report.New(finding.CodeMissingInput, finding.Place{},
			"the side to move to does not list its release's images, so not all of them can be pulled",
			"give an output folder of render, or of sync with --release or --release-manifests")}
	}
	p := planner{Options: opts, from: from, to: to, cluster: clusterOf(from, to)}
	p.foresight = cmp.Or(*hidden.In(&opts), &foresight.Foresight{})
	plan := &Plan{Pools: []Pool{}}
	for _, pair := range pairs.Of(from, to) {
		pool, err := p.planPool(pair)
		if err != nil {
			return nil, err
		}
		if len(pool.Steps) > 0 || pool.Refused {
			plan.Pools = append(plan.Pools, pool)
			plan.Refused = plan.Refused || pool.Refused
		}
	}
	if len(plan.Pools) > 0 {
		p.cluster.reportAssumptions(&p.log)
	}
	plan.Findings = append(finding.List{}, p.log.Findings()...)
	return plan, nil
}

// Costs lists the values of [Pool.Cost], from the least to the most.
func Costs() []string { return slices.Clone(costNames[:]) }

// Files returns each PinnedImageSet as a manifest. With an error it returns none.
func (p *Plan) Files() ([]render.File, error) {
	var files []render.File
	for _, pool := range p.Pools {
		for _, set := range pool.PinnedImageSets {
			data, err := doc.Marshal(set)
			if err != nil {
				return nil, err
			}
			files = append(files, render.File{Path: set.Name + ".yaml", Data: data})
		}
	}
	return files, nil
}
