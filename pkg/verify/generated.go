package verify

import (
	"slices"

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

// leftovers returns the output of the cluster's past, which no install makes.
func (v *verifier) leftovers() []Cause {
	result := v.cluster.result
	if !v.ownTemplates && !v.unread.lacksConfigs && len(v.generated()) > 0 {
		// Without templates, a render builds on the cluster's own output.
		reused, err := render.Render(&v.dumped, render.Options{})
		if err != nil {
			return nil // the render with templates has said what the dump lacks
		}
		result = reused
	}
	var causes []Cause
	for _, f := range result.Findings {
		if f.Code != finding.CodeLeftover {
			continue
		}
		v.log.Append(f)
		theirs, isHeld := v.held(f.Object)
		if isHeld && !isMerged(theirs, result) {
			continue
		}
		cause := newCause(f.Object, f.Message)
		if isHeld && v.ownTemplates {
			v.addEffectsOf(theirs, &cause)
		}
		causes = append(causes, cause)
	}
	return causes
}

// held finds one of the cluster's generated MachineConfigs by its kind and name.
func (v *verifier) held(key string) (manifests.MachineConfig, bool) {
	for _, mc := range v.generated() {
		if keyOf(&mc) == key {
			return mc, true
		}
	}
	return manifests.MachineConfig{}, false
}

func isMerged(mc manifests.MachineConfig, result *render.Result) bool {
	return slices.ContainsFunc(result.Fragments, func(merged manifests.MachineConfig) bool { return merged.Name == mc.Name })
}

// addEffectsOf compares one of the cluster's MachineConfigs with the install's of that name, or else with an empty one.
func (v *verifier) addEffectsOf(theirs manifests.MachineConfig, cause *Cause) {
	alone := func(mc manifests.MachineConfig) *render.Result {
		return &render.Result{Pools: []render.Pool{{Name: theirs.Labels[manifests.RoleLabel], Config: mc}}}
	}
	ours, _ := v.installs(theirs.Name)
	cause.addEffects(alone(ours), alone(theirs))
}

func (v *verifier) installs(name string) (manifests.MachineConfig, bool) {
	for _, mc := range v.install.result.Fragments {
		if mc.Name == name {
			return mc, true
		}
	}
	return manifests.MachineConfig{}, false
}

// unlikeGenerated explains a mismatch that no input accounts for.
func (v *verifier) unlikeGenerated() []Cause {
	var causes []Cause
	for _, theirs := range v.generated() {
		cause := newCause(keyOf(&theirs), "only the cluster has it")
		if _, shared := v.installs(theirs.Name); shared {
			cause.Change = "the cluster's controllers made it differently (" + v.suspicion() + ")"
		}
		v.addEffectsOf(theirs, &cause)
		if len(cause.Pools) > 0 {
			causes = append(causes, cause)
		}
	}
	return causes
}

func (v *verifier) suspicion() string {
	if len(v.unread.absent) > 0 {
		return "the dump lacks " + inWords(v.unread.absent)
	}
	return "no input differs: are these the release's own templates?"
}

// unexplained has a cause for each pool that differs.
func (v *verifier) unexplained(pools []Pool) []Cause {
	var causes []Cause
	for _, pool := range pools {
		object := "MachineConfigPool " + pool.Name
		switch {
		case pool.Install != pool.Sync:
			cause := newCause(object, "no single input accounts for the difference")
			cause.addEffects(v.install.result, v.cluster.result)
			causes = append(causes, cause)
		case v.isElsewhere(pool):
			change := "it points at " + pool.Cluster + "; the controllers may be behind (" + v.suspicion() + ")"
			causes = append(causes, newCause(object, change))
		}
	}
	return causes
}
