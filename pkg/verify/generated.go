package verify

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// The causes in this file are found in the MachineConfigs that the cluster's controllers generated.

func (v *verifier) generated() []manifests.MachineConfig {
	if v.dumped.Cluster == nil {
		return nil
	}
	return v.dumped.Cluster.Generated
}

// find returns the MachineConfig of a kind and name, or nil.
func find(configs []manifests.MachineConfig, key string) *manifests.MachineConfig {
	for i := range configs {
		if keyOf(&configs[i]) == key {
			return &configs[i]
		}
	}
	return nil
}

// remembered returns a render of the cluster with all of its past, or nil if there can be none.
func (v *verifier) remembered() *render.Result {
	if v.remembers() {
		return v.cluster.result
	}
	if v.unread.lacksConfigs || len(v.generated()) == 0 {
		return nil
	}
	// Without templates, a render builds on the cluster's own output.
	result, _ := render.Render(&v.dumped, render.Options{}) // the other render has said what the dump lacks
	return result
}

// leftovers returns the output of the cluster's past, which no install makes.
func (v *verifier) leftovers() []Cause {
	result := v.remembered()
	if result == nil {
		return nil
	}
	var causes []Cause
	for _, f := range result.Findings {
		if f.Code != finding.CodeLeftover {
			continue
		}
		v.log.Append(f)
		theirs := find(v.generated(), f.Object)
		if theirs != nil && find(result.Fragments, f.Object) == nil {
			continue // no pool takes it
		}
		cause := newCause(f.Object, f.Message)
		if v.ownTemplates {
			cause.addEffectsOf(find(v.install.result.Fragments, f.Object), theirs)
		}
		causes = append(causes, cause)
	}
	return causes
}

// addEffectsOf adds what differs between two forms of a generated MachineConfig. Either may be nil.
func (c *Cause) addEffectsOf(ours, theirs *manifests.MachineConfig) {
	either := cmp.Or(theirs, ours)
	if either == nil {
		return
	}
	// An empty config stands for the absent one, in the other's spec so that this is no difference.
	written, _ := doc.ParseJSON(either.Spec.Config)
	empty := &manifests.MachineConfig{}
	if version := written.Get("ignition", "version"); version != nil {
		config := new(doc.Node).With(*version, "ignition", "version")
		empty.Spec.Config = config.JSON()
	}
	alone := func(mc *manifests.MachineConfig) *render.Result {
		pool := render.Pool{Name: either.Labels[manifests.RoleLabel], Config: *cmp.Or(mc, empty)}
		return &render.Result{Pools: []render.Pool{pool}}
	}
	c.addEffects(alone(ours), alone(theirs))
}

// unlikeGenerated returns the cluster's MachineConfigs that differ from a render's, and are not yet known causes.
func (v *verifier) unlikeGenerated(result *render.Result, known []Cause) []Cause {
	var causes []Cause
	for _, theirs := range v.generated() {
		cause := newCause(keyOf(&theirs), "only the cluster has it")
		ours := find(result.Fragments, cause.Object)
		if ours != nil {
			cause.Change = "the cluster's controllers made it differently (" + v.suspicion() + ")"
		}
		cause.addEffectsOf(ours, &theirs)
		isKnown := slices.ContainsFunc(known, func(c Cause) bool { return c.Object == cause.Object })
		if len(cause.Pools) > 0 && !isKnown {
			causes = append(causes, cause)
		}
	}
	return causes
}

func (v *verifier) suspicion() string {
	if len(v.unread.absent) > 0 {
		return "the dump lacks " + inWords(v.unread.absent)
	}
	return "are these the templates of the cluster's release?"
}

// unexplained has a cause for each pool that differs.
func (v *verifier) unexplained(pools []Pool) []Cause {
	var causes []Cause
	for _, pool := range pools {
		object := "MachineConfigPool " + pool.Name
		switch {
		case pool.Install != pool.Sync:
			cause := newCause(object, "no single input explains the difference")
			cause.addEffects(v.install.result, v.cluster.result)
			causes = append(causes, cause)
		case v.isElsewhere(pool):
			change := "it points at " + pool.Cluster + "; the controllers may be behind (" + v.suspicion() + ")"
			causes = append(causes, newCause(object, change))
		}
	}
	return causes
}
