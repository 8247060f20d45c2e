// Package plan lists the steps that take each pool's nodes from one render to another.
//
// Get each side from render.Render or inspect.Open, and call [Between]. A plan
// only describes: the cluster's own daemon carries it out.
package plan

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/contents"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Plan has the pools that change. From a render to itself it has none.
type Plan struct {
	Pools []Pool `json:"pools"`
}

// Pool is one pool's plan.
type Pool struct {
	Name string `json:"name"`
	// From and To are the rendered names. One is empty for a pool that comes or goes.
	From  string `json:"from"`
	To    string `json:"to"`
	Steps []Step `json:"steps"`
	// Cost is the most that a node suffers: none, reload, restart, drain or reboot.
	Cost string `json:"cost"`
	// Causes is each changed file, unit and field, with its own cost.
	Causes []Cause `json:"causes"`
	// Errors are the changes that a running node refuses. With any, the pool does not update.
	Errors []string `json:"errors"`
	// AtATime is how many nodes update together: a count, or a percentage if the pool's size is unknown.
	AtATime string `json:"atATime"`
	// PinnedImageSets are what the pull step applies.
	PinnedImageSets []manifests.PinnedImageSet `json:"-"`
}

// Step is one thing to do.
type Step struct {
	// Action is one of these, in this order: pull, pull-by-tag, apply-policy, drain,
	// uninstall, install, update, restart, daemon-reload, reload-service,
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

// change is one pool's two sides.
type change struct {
	from, to      *render.Pool
	before, after *contents.Contents
	// items are those that the two sides spell differently.
	items []merge.Item
	// rules are the running cluster's.
	rules release.Rules
	// current and wanted are the cluster's own settings on each side. Either may be nil.
	current, wanted *manifests.MachineConfiguration
}

// Between plans the move from one render to the other. It fails only if a config is not valid Ignition.
func Between(from, to *render.Result) (*Plan, error) {
	p := &Plan{Pools: []Pool{}}
	for _, pair := range pairs.Of(from, to) {
		pool := Pool{Name: pair.Name, Cost: costNames[free], Causes: []Cause{}, Errors: []string{}}
		if pair.From != nil {
			pool.From = pair.From.Config.Name
		}
		if pair.To == nil {
			pool.Steps = []Step{{Action: "remove-pool", Name: pair.Name, Reason: "relabel its nodes first; they then update to their new pool's config"}}
			p.Pools = append(p.Pools, pool)
			continue
		}
		// A new pool's nodes come from worker.
		c := change{from: cmp.Or(pair.From, from.Pool(names.Worker), &render.Pool{}), to: pair.To, current: from.MachineConfiguration, wanted: to.MachineConfiguration}
		if pair.From != nil && doc.Equal(c.from.Config.Spec, c.to.Config.Spec) {
			continue
		}
		c.rules = release.For(cmp.Or(from.Version, to.Version))
		if err := c.plan(&pool); err != nil {
			return nil, err
		}
		p.Pools = append(p.Pools, pool)
	}
	return p, nil
}

func (c *change) plan(pool *Pool) (err error) {
	if c.before, err = contents.Of(&c.from.Config); err != nil {
		return err
	}
	if c.after, err = contents.Of(&c.to.Config); err != nil {
		return err
	}
	c.items = contents.Changed(c.before, c.after)
	pool.To = c.to.Config.Name
	pool.Errors = append(pool.Errors, c.refusals()...)
	c.addPulls(pool)
	before, after := c.assess(pool)
	pool.Steps = append(pool.Steps, before...)
	pool.Steps = append(pool.Steps, c.podSteps()...)
	pool.Steps = append(pool.Steps, after...)
	c.addRollOut(pool)
	return nil
}

func (c *change) addRollOut(pool *Pool) {
	// A render of an install knows less of the pool than a cluster's dump does.
	now, next := c.from.Object, c.to.Object
	limit, size := cmp.Or(string(next.Spec.MaxUnavailable), string(now.Spec.MaxUnavailable), "1"), cmp.Or(now.Status.MachineCount, next.Status.MachineCount)
	digits, isShare := strings.CutSuffix(limit, "%")
	count, _ := strconv.Atoi(digits) // nonsense counts as 0, which means 1
	if isShare {
		count = count * size / 100
	}
	count = max(count, 1)
	reason := fmt.Sprintf("%d at a time", count)
	pool.AtATime = strconv.Itoa(count)
	switch {
	case pool.Name == names.Master || pool.Name == names.Arbiter:
		pool.AtATime, reason = "1", "1 at a time, to keep etcd's quorum"
		if limit != "1" {
			reason += "; first set the pool's maxUnavailable from " + limit + " to 1"
		}
	case isShare && size == 0:
		pool.AtATime, reason = limit, limit+" of the nodes at a time, rounded down, and at least 1"
	}
	if size > 0 {
		reason = fmt.Sprintf("%d nodes, %s", size, reason)
	}
	if now.Spec.Paused || next.Spec.Paused {
		reason += "; the pool is paused, so nothing happens until it is resumed"
	}
	pool.Steps = append(pool.Steps, Step{Action: "roll-out", Reason: reason})
}

// Files returns each PinnedImageSet as a manifest.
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

// Text formats the plan for a person.
func (p *Plan) Text() string {
	if len(p.Pools) == 0 {
		return "nothing to do\n"
	}
	var b strings.Builder
	for i, pool := range p.Pools {
		if i > 0 {
			b.WriteString("\n")
		}
		fmt.Fprintf(&b, "pool %s: %s -> %s\n", pool.Name, cmp.Or(pool.From, "(none)"), cmp.Or(pool.To, "(none)"))
		for _, refusal := range pool.Errors {
			fmt.Fprintf(&b, "  error: %s\n", refusal)
		}
		for n, step := range pool.Steps {
			fmt.Fprintf(&b, "  %d. %s: %s\n", n+1, strings.TrimSpace(step.Action+" "+step.Name), step.Reason)
			for _, image := range step.Images {
				fmt.Fprintf(&b, "       %s\n", image)
			}
		}
		fmt.Fprintf(&b, "  cost: %s\n", pool.Cost)
		for _, cause := range pool.Causes {
			fmt.Fprintf(&b, "    %-8s%s\n", cause.Cost, cause.Name)
		}
	}
	return b.String()
}
