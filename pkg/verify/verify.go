// Package verify tells whether an install's render equals its cluster's, and if
// not, which input is the cause.
//
// It finds causes by experiment: each input that differs is swapped alone from
// one side to the other, and counts only if that changes a render.
package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// Report is the outcome of a comparison.
type Report struct {
	// Match is set if every pool has one name on both sides.
	Match bool   `json:"match"`
	Pools []Pool `json:"pools"`
	// Causes has at least one entry unless Match is set.
	Causes   []Cause      `json:"causes"`
	Findings finding.List `json:"findings"`
}

// Pool is a pool's rendered names. A name is empty where that side lacks the pool.
type Pool struct {
	Name    string `json:"name"`
	Install string `json:"install"`
	// Sync is what the cluster's objects render to, and Cluster what its pool points at.
	Sync    string `json:"sync"`
	Cluster string `json:"cluster"`
}

// Cause is an input that differs, and what that does. It holds no secret's value.
type Cause struct {
	// Object is a kind and a name, such as "Proxy cluster".
	Object string `json:"object"`
	// Change says how the cluster's differs from the install's.
	Change string `json:"change"`
	// Changes are the files, units and fields that it alters, in the given pools.
	Changes []string `json:"changes"`
	Pools   []string `json:"pools"`
}

// String words the cause as one line.
func (c Cause) String() string {
	line := c.Object + ": " + c.Change
	if len(c.Pools) == 0 {
		return line
	}
	noun := "pool"
	if len(c.Pools) > 1 {
		noun = "pools"
	}
	return fmt.Sprintf("%s, which changes %s in %s %s", line, inWords(c.Changes), noun, inWords(c.Pools))
}

func inWords(list []string) string {
	const most = 6
	if len(list) > most {
		list = append(slices.Clone(list[:most-1]), fmt.Sprintf("%d more", len(list)-most+1))
	}
	if last := len(list) - 1; last > 0 {
		return strings.Join(list[:last], ", ") + " and " + list[last]
	}
	return strings.Join(list, "")
}

// maxExperiments bounds the renders; further inputs that differ are listed untried.
const maxExperiments = 64

// Install compares an install's input with a cluster's, as manifests.Collection.Cluster gives it.
//
// Without templates, both sides are rendered with the embedded set: that finds
// most causes, but the names are not the cluster's and are not compared with it.
// The error is a [finding.List] if either side is refused.
func Install(install, cluster *manifests.Input, opts render.Options) (*Report, error) {
	ownTemplates := opts.Templates != nil
	opts.Templates = cmp.Or(opts.Templates, templates.Default())
	a, b := side{in: *install}, side{in: *cluster}
	a.in.Payload.Image, b.in.Payload.Image = cmp.Or(a.in.Payload.Image, b.in.Payload.Image), cmp.Or(b.in.Payload.Image, a.in.Payload.Image)
	var log report.Log
	for _, s := range []*side{&a, &b} {
		var err error
		if s.result, err = render.Render(&s.in, opts); err != nil {
			return nil, err
		}
		log.Append(s.result.Findings...)
		s.settle()
	}
	if !ownTemplates {
		log.Add(finding.CodeEmbeddedTemplates, finding.Place{}, "both sides are rendered with the embedded templates, so the names are not the cluster's, and an input that only the release's templates read is missed",
			"give the release's own templates")
	}
	r := &Report{Causes: []Cause{}, Findings: append(finding.List{}, log.ForRender()...)}
	inputsAgree, clusterAgrees := true, true
	for _, pair := range pairs.Of(a.result, b.result) {
		pool := Pool{Name: pair.Name}
		if pair.From != nil {
			pool.Install = pair.From.Config.Name
		}
		if pair.To != nil {
			pool.Sync, pool.Cluster = pair.To.Config.Name, pair.To.ClusterName
		}
		r.Pools = append(r.Pools, pool)
		inputsAgree = inputsAgree && pool.Install == pool.Sync
		clusterAgrees = clusterAgrees && (!ownTemplates || pool.Cluster == "" || pool.Cluster == pool.Sync)
	}
	r.Match = inputsAgree && clusterAgrees
	if !inputsAgree {
		r.Causes = append(r.Causes, experiment(&a, &b, opts)...)
	}
	if !r.Match && len(r.Causes) == 0 {
		r.Causes = lastResort(r, a.result, b.result, cluster.Cluster)
	}
	return r, nil
}

type side struct {
	in     manifests.Input
	result *render.Result
}

// settle puts the input in a form whose parts can be swapped one at a time.
func (s *side) settle() {
	s.in = *facts.Settle(&s.in, new(report.Log))
	s.in.FeatureGate.Status.FeatureGates[0].Version = ""
}

// try renders the side with one input taken from the other, and fills in what that changes.
func (s *side) try(d difference, other *side, opts render.Options, cause *Cause) (rendered bool) {
	in := s.in
	d.swap(&in, &other.in)
	result, err := render.Render(&in, opts)
	if err == nil {
		cause.addEffects(s.result, result)
	}
	return err == nil
}

func experiment(install, cluster *side, opts render.Options) []Cause {
	var proven, untried []Cause
	for i, d := range differences(&install.in, &cluster.in) {
		cause := Cause{Object: d.object, Change: d.change, Changes: []string{}, Pools: []string{}}
		// An input may matter only beside another that differs, so try both ways.
		tried := i < maxExperiments && install.try(d, cluster, opts, &cause)
		if len(cause.Pools) == 0 && i < maxExperiments {
			tried = cluster.try(d, install, opts, &cause) || tried
		}
		if len(cause.Pools) > 0 {
			proven = append(proven, cause)
		} else if !tried {
			untried = append(untried, cause)
		}
	}
	return append(proven, untried...)
}

func (c *Cause) addEffects(before, after *render.Result) {
	report, err := diff.Results(before, after, diff.Options{})
	if err != nil {
		return // both have just been rendered or read
	}
	for _, pool := range report.Pools {
		c.Pools = append(c.Pools, pool.Name)
		for _, change := range pool.Changes {
			name := change.Name
			if change.Kind == "pool" {
				name = "the whole config"
			}
			if !slices.Contains(c.Changes, name) && (change.Action != "order" || len(pool.Changes) == 1) {
				c.Changes = append(c.Changes, name)
			}
		}
	}
}

// lastResort explains a mismatch that no input accounts for, by the generated MachineConfigs.
func lastResort(r *Report, install, sync *render.Result, cluster *manifests.Cluster) []Cause {
	var causes []Cause
	ours := map[string]manifests.MachineConfig{}
	for _, mc := range install.Fragments {
		ours[mc.Name] = mc
	}
	lone := func(mc manifests.MachineConfig) *render.Result {
		return &render.Result{Pools: []render.Pool{{Name: mc.Labels[manifests.RoleLabel], Config: mc}}}
	}
	for _, theirs := range cmp.Or(cluster, &manifests.Cluster{}).Generated {
		cause := Cause{Object: "MachineConfig " + theirs.Name,
			Change: "the cluster's controllers made it differently, though the inputs agree (are these the release's own templates?)"}
		mine, ok := ours[theirs.Name]
		if !ok {
			cause.Change = "only the cluster has it"
		}
		if cause.addEffects(lone(mine), lone(theirs)); len(cause.Pools) > 0 {
			causes = append(causes, cause)
		}
	}
	if len(causes) > 0 {
		return causes
	}
	for _, pool := range r.Pools {
		cause := Cause{Object: "MachineConfigPool " + pool.Name, Changes: []string{}, Pools: []string{}}
		switch {
		case pool.Install != pool.Sync:
			cause.Change = "no single input accounts for the difference"
			cause.addEffects(install, sync)
		case pool.Cluster != "" && pool.Cluster != pool.Sync:
			cause.Change = "it points at " + pool.Cluster + ", though its inputs agree with the install's; the controllers may be behind, or these are not the release's templates"
		default:
			continue
		}
		causes = append(causes, cause)
	}
	return causes
}
