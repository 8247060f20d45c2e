package render

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// renderCluster renders what a running cluster has once its controllers have dealt with the input's changes.
func renderCluster(in *manifests.Input, opts Options, rules release.Rules, log *report.Log) *Result {
	// A fault in one object stops only the pools that it concerns, so those are gathered apart.
	var faults report.Log
	held := parseHeld(in.Cluster, &faults)
	past := generate.Recall(in.Cluster, held)
	checkUpgradePath(in, log)

	site, from := chooseBase(past.Infer(in), opts, held, rules, log)
	added := site.expandAddons(log)
	users := site.parseUsers(added, &faults)
	if log.Refused() {
		log.Append(faults.Findings()...)
		return nil
	}
	outcome := runControllers(site, from, past, log)
	faults.Append(outcome.Rejected...)
	reportGaps(site.in, from, outcome.Remade, log)
	generated := outcome.Memory.MachineConfigs()
	refuseGeneratedNames(users, generated, log)

	merges := site.mergePools(slices.Concat(users, generated))
	verdicts := judge(site, merges, added, outcome, &faults)
	rejected := excuse(faults.Findings(), from, log)
	if log.Refused() {
		return nil
	}
	rendered := site.renderedPools(merges, stampAfter(site), in.Payload.Version)
	result := site.result(settlePools(site, rendered, verdicts, log), merges, added)
	result.Rejected = rejected
	return result
}

// parseHeld parses the generated MachineConfigs, by the rules of the release that made them.
func parseHeld(cluster *manifests.Cluster, log *report.Log) []*merge.Fragment {
	rules := release.Of(release.Build{Version: cluster.Version, Commit: cluster.ControllerVersion})
	var said report.Log
	held := fragments.Parse(cluster.Generated, fragments.Options{Rules: rules, Generated: true}, &said)
	log.Append(refusalsIn(&said)...) // the rest is not the user's to mend
	return held
}

func refusalsIn(log *report.Log) finding.List {
	return slices.DeleteFunc(log.Findings(), func(f finding.Finding) bool { return !report.Refuses(f) })
}

// clusterBase is a cluster's template MachineConfigs, and how they came to be.
type clusterBase struct {
	base
	// isReused is set if they are the dump's own, and not expanded from templates.
	isReused bool
	// isFirst is set if the dump has none, as that of a cluster whose controllers have not run.
	isFirst bool
}

// chooseBase expands the templates if there are any and the dump has all that they print,
// and otherwise reuses the dump's MachineConfigs.
func chooseBase(
	in *manifests.Input, opts Options, held []*merge.Fragment, rules release.Rules, log *report.Log,
) (site, clusterBase) {
	own := slices.DeleteFunc(slices.Clone(held), func(f *merge.Fragment) bool { return f.Family() != names.Templates })
	known := settle(in, rules, log)
	if len(own) == 0 || (opts.Templates != nil && canExpand(known, log)) {
		known = known.withControllerConfig(log)
		site := known.withPools(known.roles(), log).withStreamsInferred().withOSImages(log)
		expanded := site.expandTemplates(templatesOrEmbedded(opts, log), log)
		return site, clusterBase{base: expanded, isFirst: len(own) == 0}
	}
	site := known.withPools(known.roles(), log).withStreamsInferred().withOSImages(log)
	return site, clusterBase{base: site.reuse(own), isReused: true}
}

// canExpand warns if the dump lacks something that the templates print.
func canExpand(known knowledge, log *report.Log) bool {
	var said report.Log
	known.withControllerConfig(&said)
	var missing []string
	for _, f := range refusalsIn(&said) {
		if f.Code == finding.CodeMissingInput {
			missing = append(missing, f.Object)
		}
	}
	if len(missing) > 0 {
		log.Add(finding.CodeIncompleteInput, finding.Place{},
			"the templates are not used, because they print what the dump lacks: "+strings.Join(slices.Compact(missing), ", "),
			"add that to the dump")
	}
	return len(missing) == 0
}

// reuse takes the cluster's template MachineConfigs as they are, but for a new OS image.
func (s site) reuse(own []*merge.Fragment) base {
	reused := base{byRole: map[string][]*merge.Fragment{}, inCluster: own}
	for _, f := range own {
		reused.byRole[f.Role()] = append(reused.byRole[f.Role()], f)
	}
	if s.in.Cluster.Upgrade || slices.ContainsFunc(s.in.Cluster.Changed, isOSImageSource) {
		reused.inCluster = s.carryingOSImage(own)
	}
	return reused
}

func isOSImageSource(o manifests.Object) bool { return o.Name == "machine-config-osimageurl" }

// withStreamsInferred stands in for an absent OSImageStream with the images that the pools were last rendered with.
func (s site) withStreamsInferred() site {
	cluster := s.in.Cluster
	if s.in.OSImageStream != nil || cluster.Upgrade || len(cluster.Rendered) == 0 {
		return s
	}
	const unnamed = "default"
	byName := map[string]manifests.OSStream{
		unnamed: {Name: unnamed, OSImage: s.osImage.Base, OSExtensionsImage: s.osImage.Extensions},
	}
	stored := cmp.Or(cluster.Before, &s.in.Objects).Pools
	for _, pool := range stored {
		name, current := pool.Spec.OSImageStream.Name, renderedNamed(cluster, pointedAt(pool))
		inherits := name == "" && !names.IsBuiltIn(pool.Name)
		if current == nil || inherits || current.Annotations[names.OSOverriddenAnnotation] == "true" {
			continue
		}
		stream := manifests.OSStream{Name: cmp.Or(name, unnamed), OSImage: current.Spec.OSImageURL}
		stream.OSExtensionsImage = current.Spec.BaseOSExtensionsContainerImage
		byName[stream.Name] = stream
	}
	in := *s.in
	in.OSImageStream = &manifests.OSImageStream{}
	in.OSImageStream.Status.DefaultStream = unnamed
	in.OSImageStream.Status.AvailableStreams = slices.Collect(maps.Values(byName))
	s.in = &in
	return s
}

// renderedNamed returns nil if the dump has no such rendered config.
func renderedNamed(cluster *manifests.Cluster, name string) *manifests.MachineConfig {
	for i := range cluster.Rendered {
		if cluster.Rendered[i].Name == name {
			return &cluster.Rendered[i]
		}
	}
	return nil
}

func pointedAt(pool manifests.MachineConfigPool) string {
	return cmp.Or(pool.Spec.Configuration.Name, pool.Status.Configuration.Name)
}
