package render

import (
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// trial is a cluster's MachineConfigs made again by one build's rules.
type trial struct {
	rules release.Rules
	// same has those that came out as the cluster has them, by name.
	same map[string]*manifests.MachineConfig
	// differing names a file of each of the others.
	differing []string
}

// remake tries a build's rules on the cluster as it was dumped, before any change.
func remake(in *manifests.Input, opts Options, rules release.Rules) trial {
	t := trial{rules: rules, same: map[string]*manifests.MachineConfig{}}
	touched := slices.Concat(in.Cluster.Changed, in.Cluster.Deleted)
	if slices.ContainsFunc(touched, isStore) {
		opts.Templates = nil // what such an object held before is not kept
	}
	var said report.Log
	dumped, opts := withOperatorStopped(asDumped(in), opts, &said)
	held := parseHeld(dumped.Cluster, &said)
	past := generate.Recall(dumped.Cluster, held)
	model, from := chooseBase(settle(past.Infer(dumped), rules, &said), opts, madeFromTemplates(held), &said)
	if said.Refused() || from.isFirst {
		return t
	}
	isTouched := func(kind, name string) bool {
		return slices.ContainsFunc(touched, func(o manifests.Object) bool { return o.Kind == kind && o.Name == name })
	}
	made := model.generator(from.base, stampAfter(model)).Remake(past)
	if !from.isReused {
		made = append(made, from.inCluster...)
	}
	for _, f := range made {
		if theirs := configNamed(in.Cluster.Generated, f.Name); theirs != nil && !isTouched("MachineConfig", f.Name) {
			ours := f.Manifest(rules.IgnitionSpec())
			t.note(theirs, differingParts(theirs, &ours))
		}
	}
	if slices.ContainsFunc(touched, isOSImageSource) {
		return t
	}
	users := fragments.Parse(model.in.MachineConfigs, fragments.Options{Rules: rules, Generated: true}, &said)
	pieces := slices.DeleteFunc(slices.Concat(held, users),
		func(f *merge.Fragment) bool { return isTouched("MachineConfig", f.Name) })
	merge.Sort(pieces)
	for i := range model.pools {
		t.mergeAgain(model, &model.pools[i], pieces)
	}
	return t
}

func isStore(o manifests.Object) bool {
	return (o.Kind == "ConfigMap" || o.Kind == "Secret") && isPrintedByTemplates(o)
}

func asDumped(in *manifests.Input) *manifests.Input {
	dumped, cluster := *in, *in.Cluster
	if cluster.Before != nil {
		dumped.Objects = *cluster.Before
		dumped.MachineConfigs = in.MachineConfigs
	}
	cluster.Changed, cluster.Deleted, cluster.Before = nil, nil, nil
	dumped.Cluster = &cluster
	return &dumped
}

// mergeAgain merges the MachineConfigs that a pool lists as its sources, if all are among the sorted pieces.
func (t *trial) mergeAgain(model clusterModel, pool *manifests.MachineConfigPool, pieces []*merge.Fragment) {
	listed := pool.Spec.Configuration
	sources := slices.DeleteFunc(slices.Clone(pieces), func(f *merge.Fragment) bool {
		return !slices.ContainsFunc(listed.Source, func(r manifests.Reference) bool { return r.Name == f.Name })
	})
	if len(sources) == 0 || len(sources) != len(listed.Source) {
		return
	}
	merged := merge.Merge(pool, sources, model.images.Of(pool.Name), t.rules)
	ours := manifests.MachineConfig{Object: merge.Header("MachineConfig", listed.Name), Spec: merged.Spec}
	var parts []string
	if theirs := renderedNamed(model.in.Cluster, listed.Name); theirs != nil && merged.Name != listed.Name {
		parts = differingParts(theirs, &ours)
	}
	if merged.Name != listed.Name {
		parts = append(parts, "hash")
	}
	t.note(&ours, parts)
}

func (t *trial) note(mc *manifests.MachineConfig, differing []string) {
	if len(differing) == 0 {
		t.same[mc.Name] = mc
	} else {
		t.differing = append(t.differing, differing[0]+" in MachineConfig "+mc.Name)
	}
}

func configNamed(configs []manifests.MachineConfig, name string) *manifests.MachineConfig {
	for i := range configs {
		if configs[i].Name == name {
			return &configs[i]
		}
	}
	return nil
}

// differingParts names the files, units and fields in which two MachineConfigs differ, files first.
func differingParts(a, b *manifests.MachineConfig) []string {
	these, those := partsOf(a), partsOf(b)
	var differing []string
	either := maps.Clone(these)
	maps.Copy(either, those)
	for _, name := range slices.Sorted(maps.Keys(either)) {
		if these[name] != those[name] {
			differing = append(differing, name)
		}
	}
	return differing
}

// partsOf returns the JSON of each part that a controller writes.
func partsOf(mc *manifests.MachineConfig) map[string]string {
	parts := map[string]string{}
	parsed, _ := ignition.ReadRendered(mc.Spec.Config) // one that cannot be read has no parts
	config := optional.Value(parsed)
	for _, file := range config.Storage.Files {
		parts[file.Path] = string(doc.Encode(file).JSON())
	}
	for _, unit := range config.Systemd.Units {
		parts["unit "+unit.Name] = string(doc.Encode(unit).JSON())
	}
	if len(mc.Spec.KernelArguments) > 0 {
		parts["spec.kernelArguments"] = string(doc.Encode(mc.Spec.KernelArguments).JSON())
	}
	if len(mc.Spec.Extensions) > 0 {
		parts["spec.extensions"] = string(doc.Encode(mc.Spec.Extensions).JSON())
	}
	if mc.Spec.OSImageURL != "" {
		parts["spec.osImageURL"] = mc.Spec.OSImageURL
	}
	return parts
}
