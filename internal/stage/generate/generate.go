// Package generate makes the MachineConfigs that upstream's controllers derive
// from the templates' and from the cluster's config objects.
package generate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/kubelet"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Generator holds what every family of generated MachineConfigs starts from.
type Generator struct {
	// Input is settled.
	Input *manifests.Input
	Pools []manifests.MachineConfigPool
	Gates map[string]bool
	Rules release.Rules
	// Base has each role's template MachineConfigs. If it is nil, objects are only checked.
	Base map[string][]*merge.Fragment
	Log  *report.Log
}

// BaseRole returns the role whose templates a pool starts from.
func BaseRole(pool string, rules release.Rules) string {
	if pool == names.Master || (pool == names.Arbiter && rules.HasSmallTopologies()) {
		return pool
	}
	return names.Worker
}

// Family checks the objects behind one family, and makes its MachineConfigs.
func (g *Generator) Family(family names.Family) []*merge.Fragment {
	switch family {
	case names.Kubelet:
		return g.kubelet()
	case names.Runtime:
		return g.runtime()
	case names.Registries:
		return g.registries()
	}
	return g.once()
}

func (g *Generator) ready() bool { return g.Base != nil && !g.Log.Refused() }

func (g *Generator) originals(role string) containers.Originals {
	return func(path string) ([]byte, error) {
		for _, f := range g.Base[role] {
			if data, ok := ignition.FileData(f.Config, path); ok {
				return data, nil
			}
		}
		return nil, fmt.Errorf("the templates of role %s write no %s", role, path)
	}
}

// failed reports an error, if there is one.
func (g *Generator) failed(err error, at finding.Place) bool {
	if err != nil {
		g.Log.Add(finding.CodeInvalidValue, at, err.Error(), "correct the object, or use the release's own templates")
	}
	return err != nil
}

func fragment(name, pool string, from manifests.Object, files ...types.File) *merge.Fragment {
	return merge.Generate(name, pool, merge.WithFiles(files...), merge.SourceOf(from, "spec"))
}

func (g *Generator) kubelet() []*merge.Fragment {
	assigned := KubeletConfigs(&g.Input.Objects, g.Pools, g.Rules, g.Log)
	if refuseRivals(g, assigned); !g.ready() {
		return nil
	}
	node := ignition.Value(g.Input.Node)
	type variant struct{ role, latency string }
	type prepared struct {
		kubelet.Base
		file types.File
	}
	variants, byPool := map[variant]*prepared{}, map[string]*prepared{}
	var out []*merge.Fragment
	for _, pool := range g.Pools {
		v := variant{role: BaseRole(pool.Name, g.Rules)}
		if pool.Name == names.Worker {
			v.latency = node.Spec.WorkerLatencyProfile
		}
		if variants[v] == nil {
			p := &prepared{Base: kubelet.Base{Gates: g.Gates, Latency: v.latency, Rules: g.Rules}}
			text, err := g.originals(v.role)(kubelet.ConfigPath)
			if err == nil {
				p.Template, err = doc.ParseOne(text)
			}
			if err == nil {
				p.file, err = p.File()
			}
			if g.failed(err, finding.Place{Object: "MachineConfig 98-" + pool.Name + "-generated-kubelet", Field: kubelet.ConfigPath}) {
				return nil
			}
			variants[v] = p
		}
		byPool[pool.Name] = variants[v]
		fromNode := fragment("97-"+pool.Name+"-generated-kubelet", pool.Name, node.Object, variants[v].file)
		// A custom pool has these arguments from worker; upstream's bootstrap gives them twice.
		if pool.Name == BaseRole(pool.Name, g.Rules) {
			fromNode.Spec.KernelArguments = kubelet.CgroupArguments(node.Spec.CgroupMode, g.Rules)
		}
		out = append(out, fromNode, fragment("98-"+pool.Name+"-generated-kubelet", pool.Name, g.Input.FeatureGate.Object, variants[v].file))
	}
	for _, a := range assigned {
		if files, err := byPool[a.Pool].Files(a.Config); !g.failed(err, a.Config.At("spec.kubeletConfig")) {
			out = append(out, fragment("99-"+a.Pool+"-generated-kubelet"+a.Suffix, a.Pool, a.Config.Object, files...))
		}
	}
	return out
}

// refuseRivals stops an install whose names would depend on the order in which the cluster sees two configs.
func refuseRivals[T objects.Object](g *Generator, assigned []Assigned[T]) {
	for _, a := range assigned {
		if a.Rival != nil && g.Input.Cluster == nil {
			g.Log.Add(finding.CodeNameConflict, a.Config.Header().At("spec.machineConfigPoolSelector"),
				fmt.Sprintf("%s selects the pool %s too, and the rendered name depends on which the cluster sees first", report.Where(a.Rival.At("")), a.Pool),
				"give each pool one of this kind at install")
		}
	}
}

func (g *Generator) runtime() []*merge.Fragment {
	assigned := RuntimeConfigs(&g.Input.Objects, g.Pools, g.Rules, g.Log)
	if refuseRivals(g, assigned); !g.ready() {
		return nil
	}
	withStores := g.Rules.HasAdditionalStores() && g.Gates["AdditionalStorageConfig"]
	var out []*merge.Fragment
	for _, a := range assigned {
		settings, at := a.Config.Spec.ContainerRuntimeConfig, a.Config.At("spec.containerRuntimeConfig")
		if settings == nil {
			g.Log.Add(finding.CodeMissingInput, at, "upstream's controller crashes on a config without this field", "add it, or remove the object")
		}
		if g.Rules.HasAdditionalStores() && !withStores && containers.HasStores(settings) {
			g.Log.Add(finding.CodeIgnored, at, "additional stores are left out while the gate AdditionalStorageConfig is off", "enable the gate")
		}
		if files, err := containers.RuntimeFiles(settings, withStores, g.originals(BaseRole(a.Pool, g.Rules))); !g.failed(err, at) {
			out = append(out, fragment("99-"+a.Pool+"-generated-containerruntime"+a.Suffix, a.Pool, a.Config.Object, files...))
		}
	}
	return out
}

func (g *Generator) registries() []*merge.Fragment {
	o := g.Input.Objects
	if !g.Gates["SigstoreImageVerification"] {
		for _, policy := range slices.Concat(o.ClusterImagePolicies, o.ImagePolicies) {
			g.Log.Add(finding.CodeIgnored, policy.At(""), "image policies are left out while the gate SigstoreImageVerification is off", "enable the gate")
		}
		o.ClusterImagePolicies, o.ImagePolicies = nil, nil
	}
	releaseImage := cmp.Or(g.Input.Payload.Image, ignition.Value(g.Input.ControllerConfig).Spec.ReleaseImage)
	if image := o.Image; image != nil && len(image.Spec.RegistrySources.BlockedRegistries) > 0 && releaseImage == "" {
		g.Log.Add(finding.CodeIncompleteInput, image.At("spec.registrySources.blockedRegistries"), "the cluster never blocks the release image, which is not known here",
			"give --release-image, or the ClusterVersion")
	}
	registries := Registries(o, releaseImage, g.Rules, g.Log)
	if !g.ready() {
		return nil
	}
	var from manifests.Object
	switch {
	case len(o.MirrorSets) > 0:
		from = o.MirrorSets[0].Object
	case o.Image != nil:
		from = o.Image.Object
	case len(o.ClusterImagePolicies) > 0:
		from = o.ClusterImagePolicies[0].Object
	}
	var out []*merge.Fragment
	for _, pool := range g.Pools {
		// A custom pool has this from worker; upstream's bootstrap makes it one of its own.
		if _, labelled := pool.Labels[names.BuiltInLabel]; !labelled && !names.IsBuiltIn(pool.Name) {
			continue
		}
		if files, err := registries.Files(g.originals(BaseRole(pool.Name, g.Rules)), g.Log); !g.failed(err, from.At("spec")) {
			out = append(out, fragment("99-"+pool.Name+"-generated-registries", pool.Name, from, files...))
		}
	}
	return out
}
