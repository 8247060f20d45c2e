package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/kubelet"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// once makes the MachineConfigs that a cluster creates if they are absent, and never updates.
func (g *Generator) once() []*merge.Fragment {
	var out []*merge.Fragment
	for _, pool := range g.Pools {
		if g.Rules.PinsUpgradeDefaults() && (pool.Name == names.Master || pool.Name == names.Worker) {
			out = append(out,
				fragment(names.Ulimits(pool.Name), pool.Name, manifests.Object{}, containers.UlimitsFile()),
				fragment(names.AutoSizing(pool.Name), pool.Name, manifests.Object{}, kubelet.FixedSizing()))
		}
	}
	if g.Rules.HasPreBuiltImages() {
		for _, config := range objects.Distinct(g.Input.MachineOSConfigs, g.Log) {
			out = append(out, g.preBuilt(config)...)
		}
	}
	g.reportForeign()
	return out
}

func (g *Generator) preBuilt(config manifests.MachineOSConfig) []*merge.Fragment {
	pool, image := config.Spec.MachineConfigPool.Name, config.Annotations[names.PreBuiltAnnotation]
	at := config.At("metadata.annotations." + names.PreBuiltAnnotation)
	switch {
	case image == "" && (g.Input.Cluster != nil || config.Annotations["machineconfiguration.openshift.io/current-machine-os-build"] != ""):
	case !containers.IsPullSpec(image) || !strings.Contains(image, "@"):
		g.Log.Add(finding.CodeInvalidValue, at, "at install, a MachineOSConfig must name a pre-built image by digest", "set the annotation to registry/repository@sha256:DIGEST")
	case !slices.ContainsFunc(g.Pools, func(p manifests.MachineConfigPool) bool { return p.Name == pool }):
		g.Log.Add(finding.CodeInvalidValue, config.At("spec.machineConfigPool.name"), fmt.Sprintf("there is no pool %q", pool), "add the pool, or correct the name")
	default:
		f := fragment(names.PreBuilt(pool), pool, config.Object)
		f.Config, f.Spec.OSImageURL, f.Annotations = nil, image, map[string]string{names.PreBuiltAnnotation: image}
		return []*merge.Fragment{f}
	}
	return nil
}

// reportForeign speaks of the objects whose MachineConfigs only upstream's binary can make.
func (g *Generator) reportForeign() {
	for _, o := range g.Input.Foreign {
		internal := o.Kind == "InternalReleaseImage" && g.Rules.HasInternalRegistry() && g.Gates["NoRegistryClusterInstall"]
		credentials := o.Kind == "CRIOCredentialProviderConfig" && g.Rules.HasCredentialProviderConfig() && g.Gates[o.Kind]
		switch install := g.Input.Cluster == nil; {
		case internal && install:
			g.Log.Add(finding.CodeUnsupported, o.At(""), "its MachineConfigs come from templates built into upstream's controller", "use upstream's second step for this install")
		case internal:
			g.Log.Add(finding.CodeIncompleteInput, o.At(""), "its MachineConfigs are taken from the dump, and its credentials are not added to the pull secret", "leave out the templates to be exact")
		case credentials && install:
			g.Log.Add(finding.CodeChangesAfterInstall, o.At(""), "the cluster makes a MachineConfig from this, but upstream's bootstrap does not, and nor does this render", "create it after the install")
		}
	}
}
