package render

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Without templates, a cluster's input is rendered from the MachineConfigs that
// its controllers made. A family is made afresh only if a change would alter it.

func (r *run) canReuse() bool {
	return r.in.Cluster != nil && slices.ContainsFunc(r.in.Cluster.Generated, func(mc manifests.MachineConfig) bool {
		return names.FamilyOf(mc.Name, mc.Labels[manifests.RoleLabel]) == names.Templates
	})
}

// familiesFedBy lists what must be made again when an object of a kind changes.
// It lists Templates if the change reaches them, which cannot be followed without them.
func familiesFedBy(kind string) []names.Family {
	switch kind {
	case "MachineConfig", "MachineConfiguration", "Addons", "PinnedImageSet", "OSImageStream":
		return nil
	case "MachineConfigPool", "FeatureGate":
		return []names.Family{names.Kubelet, names.Runtime, names.Registries}
	case "KubeletConfig", "Node":
		return []names.Family{names.Kubelet}
	case "ContainerRuntimeConfig":
		return []names.Family{names.Runtime}
	case "Image", "ImageDigestMirrorSet", "ImageTagMirrorSet", "ImageContentSourcePolicy", "ClusterImagePolicy", "ImagePolicy", "ClusterVersion":
		return []names.Family{names.Registries}
	case "MachineOSConfig":
		return []names.Family{names.Once}
	}
	return []names.Family{names.Templates}
}

// isStale reports whether a family is made here, and not taken from the cluster.
func (r *run) isStale(family names.Family) bool {
	if r.templates != nil {
		return true
	}
	return family != names.Templates && (r.in.Cluster.Upgrade ||
		slices.ContainsFunc(r.in.Cluster.Changed, func(o manifests.Object) bool { return slices.Contains(familiesFedBy(o.Kind), family) }))
}

// heldByCluster parses the cluster's generated MachineConfigs that may be used.
func (r *run) heldByCluster() []*merge.Fragment {
	if r.in.Cluster == nil {
		return nil
	}
	used := slices.DeleteFunc(slices.Clone(r.in.Cluster.Generated), func(mc manifests.MachineConfig) bool {
		family := names.FamilyOf(mc.Name, mc.Labels[manifests.RoleLabel])
		return family != names.NotGenerated && family != names.Once && r.isStale(family)
	})
	var said report.Log
	held := fragments.Parse(used, fragments.Options{Rules: r.rules, Check: lint.MachineConfigs(r.rules)}, &said)
	r.takeRefusals(&said) // the rest is not the user's to mend
	for _, f := range held {
		f.Generated = true
	}
	return held
}

// reuseBase returns the cluster's template MachineConfigs by role, and says what they cannot show.
func (r *run) reuseBase(held []*merge.Fragment) map[string][]*merge.Fragment {
	const remedy = "give the release's templates to see that"
	r.log.Add(finding.CodeReusedConfigs, finding.Place{}, "the cluster's own generated MachineConfigs are reused, so this cannot see a change that its controllers have not yet rendered "+
		"(proxy, pull secret, CA bundles, cloud config, images, feature gates, kubelet, runtime and registry configs)", remedy)
	osChanged := r.in.Cluster.Upgrade
	if osChanged {
		r.log.Add(finding.CodeIncompleteInput, r.in.Payload.Images.From, "of the new release, only the OS image, feature gates and image policy show; its images and templates do not", remedy)
	}
	for _, o := range r.in.Cluster.Changed {
		if o.Name == "machine-config-osimageurl" {
			osChanged = true
		} else if slices.Contains(familiesFedBy(o.Kind), names.Templates) {
			r.log.Add(finding.CodeIncompleteInput, o.At(""), "a change to this object reaches nodes through the templates, and does not show here", remedy)
		}
	}
	base := map[string][]*merge.Fragment{}
	for _, f := range held {
		if familyOf(f) != names.Templates {
			continue
		}
		if os := r.in.Payload.OSImage; osChanged && f.Spec.OSImageURL != "" {
			f.Spec.OSImageURL = cmp.Or(os.Base, os.Legacy)
		}
		base[f.Labels[manifests.RoleLabel]] = append(base[f.Labels[manifests.RoleLabel]], f)
	}
	return base
}
