// Package verify tells whether an install's render equals its cluster's, and if
// not, which input is the cause.
//
// It finds causes by experiment: each input that differs is swapped alone from
// one side to the other, and counts only if that changes a render.
package verify

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// Report is the outcome of a comparison.
type Report struct {
	// Match is set if every pool has one name on both sides. Where an input of the cluster
	// is absent, only the names that its pools point at can show that.
	Match bool   `json:"match"`
	Pools []Pool `json:"pools"`
	// Causes has at least one entry unless Match is set.
	Causes []Cause `json:"causes"`
	// Unread names the inputs that one side lacks or masks, and that were not compared.
	Unread   []string     `json:"unread"`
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

// Install compares an install's input with a cluster's, as manifests.Collection.Cluster gives it.
//
// Without templates, both sides are rendered with the embedded set: that finds
// most causes, but the names are not the cluster's and are not compared with it.
// If either side is refused, the error is a [finding.List] and there is no report.
func Install(install, cluster *manifests.Input, opts render.Options) (*Report, error) {
	v := verifier{ownTemplates: opts.Templates != nil, opts: opts}
	v.opts.Templates = cmp.Or(opts.Templates, templates.Default())
	if opts.TuningAssets == nil {
		v.opts.TuningAssets = tuningAssetsIn(cluster, install)
	}
	if err := v.renderBoth(*install, *cluster); err != nil {
		return nil, err
	}
	r := &Report{Pools: v.pools(), Causes: []Cause{}, Unread: append([]string{}, v.unread.all()...)}
	differs := slices.ContainsFunc(r.Pools, func(p Pool) bool { return p.Install != p.Sync || v.isElsewhere(p) })
	isProven := !differs && v.isProvenBy(r.Pools)
	if differs {
		r.Causes = append(r.Causes, v.explain(r.Pools)...)
	} else if !v.ownTemplates {
		r.Causes = append(r.Causes, v.leftovers()...)
	}
	if len(r.Causes) == 0 && !isProven {
		r.Causes = append(r.Causes, v.unread.causes()...)
	}
	v.unread.report(isProven, &v.log)
	r.Match = len(r.Causes) == 0
	r.Findings = append(finding.List{}, v.log.ForRender()...)
	if isProven && collections.IsOwnRelease(&install.Payload, &cluster.Payload) {
		r.Findings = confirmed(r.Findings)
	}
	return r, nil
}

// confirmed drops the doubts about a build whose cluster has the very names that both sides render.
func confirmed(findings finding.List) finding.List {
	doubts := []string{finding.CodeUnreadBuild, finding.CodeUnsettledBuild}
	if !report.HasCode(findings, doubts...) {
		return findings
	}
	findings = slices.DeleteFunc(findings, func(f finding.Finding) bool {
		return slices.Contains(doubts, f.Code) || f.Code == finding.CodeConfirmed
	})
	const message = "the names are confirmed for this build: they are the ones that its cluster's pools point at"
	return append(findings, report.New(finding.CodeConfirmed, finding.Place{}, message, ""))
}

// verifier is one comparison under way.
type verifier struct {
	opts         render.Options
	ownTemplates bool
	// cluster is as its controllers would render it now.
	install, cluster side
	// dumped is the cluster's input with nothing forgotten.
	dumped manifests.Input
	unread unread
	log    report.Log
}

// side is a render, and its input in a form whose parts can be swapped one at a time.
type side struct {
	in     manifests.Input
	result *render.Result
}

func renderSide(in *manifests.Input, opts render.Options) (side, error) {
	result, err := render.Render(in, opts)
	if err != nil {
		return side{}, err
	}
	settled := facts.Settle(in, new(report.Log))
	settled.FeatureGate.Status.FeatureGates[0].Version = "" // the gates then hold under either side's version
	return side{*settled, result}, nil
}

func (v *verifier) renderBoth(install, cluster manifests.Input) error {
	install.Payload.Image = cmp.Or(install.Payload.Image, cluster.Payload.Image)
	v.unread.borrowStandIns(&install, &cluster)
	var err error
	v.install, err = renderSide(&install, v.opts)
	if err != nil {
		return err
	}
	v.unread.borrow(&cluster, &v.install.in)
	v.dumped = cluster
	if !v.remembers() {
		cluster = *afresh(&cluster)
	}
	if !v.ownTemplates {
		const message = "the embedded templates were used, so these names are not the cluster's and a difference " +
			"may be missed"
		v.log.Add(finding.CodeEmbeddedTemplates, finding.Place{}, message,
			"give the release's own templates, with --release or --templates")
	}
	v.cluster, err = renderSide(&cluster, v.opts)
	if err != nil {
		return err
	}
	// Here the embedded templates stand in for the release's, and no node boots from them.
	isOfEmbedded := func(f finding.Finding) bool { return f.Code == finding.CodeIgnoredByEmbedded }
	v.log.Append(slices.DeleteFunc(slices.Clone(v.install.result.Findings), isOfEmbedded)...)
	v.log.Append(v.cluster.result.Findings...)
	return nil
}

// remembers reports whether the cluster's side is rendered with what its controllers have made so far.
// That does not go with the embedded templates, nor with config objects that are the install's.
func (v *verifier) remembers() bool { return v.ownTemplates && !v.unread.lacksConfigs }

// afresh returns a cluster's input as that of a new cluster with the same objects.
func afresh(in *manifests.Input) *manifests.Input {
	fresh := *in.Afresh()
	fresh.Nodes, fresh.Pools = nil, slices.Clone(in.Pools)
	for i := range fresh.Pools {
		fresh.Pools[i].Spec.Configuration = manifests.PoolConfiguration{}
		fresh.Pools[i].Status = manifests.PoolStatus{}
	}
	return &fresh
}

func (v *verifier) pools() []Pool {
	var all []Pool
	for _, pair := range pairs.Of(v.install.result, v.cluster.result) {
		pool := Pool{Name: pair.Name}
		pool.Install, pool.Sync = pair.Names()
		for _, stored := range v.dumped.Pools {
			if stored.Name == pair.Name {
				pool.Cluster = cmp.Or(stored.Spec.Configuration.Name, stored.Status.Configuration.Name)
			}
		}
		all = append(all, pool)
	}
	return all
}

// isProvenBy reports whether equal names settle the matter: a name is a hash of all that went into it, read or not.
func (v *verifier) isProvenBy(pools []Pool) bool {
	lacksName := func(p Pool) bool { return p.Cluster == "" }
	return v.ownTemplates && len(v.unread.standIns) == 0 && !slices.ContainsFunc(pools, lacksName)
}

// isElsewhere reports whether a pool points at another config than its cluster's objects render to.
func (v *verifier) isElsewhere(p Pool) bool {
	return v.ownTemplates && p.Cluster != "" && p.Cluster != p.Sync
}

// explain returns at least one cause of a mismatch: inputs, then history, then what is left.
func (v *verifier) explain(pools []Pool) []Cause {
	fresh, err := renderSide(afresh(&v.cluster.in), v.opts)
	if err != nil {
		fresh = v.cluster // it renders only with what it remembers
	}
	causes := slices.Concat(v.experiment(fresh), v.leftovers())
	if slices.ContainsFunc(pools, v.isElsewhere) {
		causes = append(causes, v.unlikeGenerated(v.cluster.result, causes)...)
	}
	if len(causes) == 0 {
		causes = v.unlikeGenerated(v.install.result, nil)
	}
	if len(causes) == 0 {
		causes = v.unexplained(pools)
	}
	return causes
}
