package render

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/internalregistry"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	tmpl "github.com/bootstrap-render/bootstrap-render/internal/stage/templates"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// clusterBase is a cluster's template MachineConfigs, and how they came to be.
type clusterBase struct {
	base
	// isReused is set if they are the dump's own, and not expanded from templates.
	isReused bool
	// isFirst is set if the dump has none, as that of a cluster whose controllers have not run.
	isFirst bool
}

// chooseBase expands the templates if there are any and the dump has all that they print,
// and otherwise reuses own, the MachineConfigs that the cluster has made from its templates.
func chooseBase(known clusterFacts, opts Options, own []*merge.Fragment, log *report.Log) (clusterModel, clusterBase) {
	if len(own) == 0 || (opts.Templates != nil && canExpand(known, log)) {
		known = known.withControllerConfig(log).withNetworkTypeKept()
		model := known.withPools(known.roles(), log).withStreamsInferred().withOSImages(log)
		set := templatesOrEmbedded(opts, log)
		expanded := model.expandTemplates(set, model.registryIfComplete(set, log), log)
		return model, clusterBase{base: expanded, isFirst: len(own) == 0}
	}
	model := known.withPools(known.roles(), log).withStreamsInferred().withOSImages(log)
	return model, clusterBase{base: model.reuse(own), isReused: true}
}

func madeFromTemplates(held []*merge.Fragment) []*merge.Fragment {
	return slices.DeleteFunc(slices.Clone(held), func(f *merge.Fragment) bool { return f.Family() != names.Templates })
}

// withNetworkTypeKept follows the operator, which never empties the type, though a change of MTU names none.
func (k clusterFacts) withNetworkTypeKept() clusterFacts {
	if k.controllerConfig == nil || k.controllerConfig.Spec.NetworkType != "" {
		return k
	}
	kept, stored := *k.controllerConfig, optional.Value(k.in.Cluster.ControllerConfig)
	kept.Spec.NetworkType = cmp.Or(stored.Spec.NetworkType, optional.Value(k.in.Network).Status.NetworkType)
	k.controllerConfig = &kept
	return k
}

// registryIfComplete returns nil for an internal registry that cannot be made here, so that the dump's is kept.
func (s clusterModel) registryIfComplete(set *templates.Set, log *report.Log) *internalregistry.Registry {
	registry := s.internalRegistry()
	if registry.Complete((*tmpl.Set)(set)) {
		return registry
	}
	log.Add(finding.CodeIncompleteInput, s.in.InternalReleaseImage.At(""),
		"its MachineConfigs are taken from the dump, and its credentials are not added to the pull secret",
		"for exact names, give no release and no templates, so that the cluster's own MachineConfigs are reused")
	return nil
}

// canExpand warns if the dump lacks something that the templates print.
func canExpand(known clusterFacts, log *report.Log) bool {
	missing := missingForTemplates(known)
	if len(missing) > 0 {
		log.Add(finding.CodeIncompleteInput, finding.Place{},
			"the templates are not used, because they need objects that the dump lacks: "+strings.Join(missing, ", "),
			"add those to the dump")
	}
	return len(missing) == 0
}

// canStartAnew refuses a dump that has neither the templates' MachineConfigs nor what it takes to make them.
func canStartAnew(known clusterFacts, log *report.Log) bool {
	missing := missingForTemplates(known)
	if len(missing) > 0 {
		const most = 3
		log.Add(finding.CodeMissingInput, finding.Place{},
			"the dump has neither the MachineConfigs 00-master and 00-worker, nor what they are made from: "+
				report.InWords(missing, most),
			"give a must-gather, or the output of oc get mc,mcp -o yaml")
	}
	return len(missing) == 0
}

func missingForTemplates(known clusterFacts) []string {
	var said report.Log
	known.withControllerConfig(&said)
	var missing []string
	for _, f := range said.Refusals() {
		if f.Code == finding.CodeMissingInput {
			missing = append(missing, f.Object)
		}
	}
	return slices.Compact(missing)
}

// reuse takes the cluster's template MachineConfigs as they are, but for a new OS image.
func (s clusterModel) reuse(own []*merge.Fragment) base {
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
func (s clusterModel) withStreamsInferred() clusterModel {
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
