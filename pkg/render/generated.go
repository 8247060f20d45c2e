package render

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/tlsprofile"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	tmpl "github.com/bootstrap-render/bootstrap-render/internal/stage/templates"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// generate returns every MachineConfig that is not a user's, and works out each pool's OS image.
func (r *run) generate(users []*merge.Fragment) []*merge.Fragment {
	g := &generate.Generator{Input: r.in, Pools: r.pools, Gates: facts.Gates(r.in), Rules: r.rules, Log: &r.log}
	held := r.heldByCluster()
	r.chooseOSImages(g)
	var made []*merge.Fragment
	if r.templates == nil {
		g.Base = r.reuseBase(held)
	} else if r.result.ControllerConfig != nil && !r.log.Refused() {
		g.Base = r.expandTemplates()
		for _, role := range r.roles() {
			made = append(made, g.Base[role]...)
		}
	}
	for _, family := range []names.Family{names.Kubelet, names.Runtime, names.Registries, names.Once} {
		if r.isStale(family) {
			made = append(made, g.Family(family)...)
		}
	}
	byName := map[string]*merge.Fragment{}
	for _, f := range made {
		if familyOf(f) != names.Once {
			f.Annotations = map[string]string{names.ControllerVersionAnnotation: r.controllerVersion()}
		}
		byName[f.Name] = f
	}
	for _, f := range held {
		if family := familyOf(f); family == names.Once || (byName[f.Name] == nil && (family == names.NotGenerated || !r.isStale(family))) {
			byName[f.Name] = f
		}
	}
	for _, f := range users {
		if rival := byName[f.Name]; rival != nil {
			lint.GeneratedName(f, cmp.Or(rival.From.File, "its own defaults"), &r.log)
		}
	}
	return slices.Collect(maps.Values(byName))
}

func familyOf(f *merge.Fragment) names.Family {
	return names.FamilyOf(f.Name, f.Labels[manifests.RoleLabel])
}

func (r *run) controllerVersion() string {
	var stamped string
	if cc := r.result.ControllerConfig; cc != nil {
		stamped = cc.Annotations[names.VersionAnnotation]
	}
	return cmp.Or(r.in.Payload.ControllerVersion, stamped, "unknown")
}

func (r *run) chooseOSImages(g *generate.Generator) {
	fromRelease, cc := r.in.Payload.OSImage, r.result.ControllerConfig
	if cc != nil {
		fromRelease = manifests.OSImage{Base: cc.Spec.BaseOSContainerImage, Extensions: cc.Spec.BaseOSExtensionsContainerImage, Legacy: cc.Spec.OSImageURL}
		byDefault := g.OSImage(&manifests.MachineConfigPool{}, fromRelease, r.hosted())
		cc.Spec.BaseOSContainerImage, cc.Spec.BaseOSExtensionsContainerImage = byDefault.Base, byDefault.Extensions
	} else if r.templates == nil && fromRelease.Base+fromRelease.Legacy == "" {
		r.log.Add(finding.CodeMissingInput, r.in.Cluster.Generated[0].At(""), "the dump has neither the ConfigMap machine-config-osimageurl nor the ControllerConfig, so the OS image is unknown",
			"add one of them")
	}
	r.osImages = map[string]manifests.OSImage{}
	for i, pool := range r.pools {
		r.osImages[pool.Name] = g.OSImage(&r.pools[i], fromRelease, r.hosted())
	}
}

func (r *run) expandTemplates() map[string][]*merge.Fragment {
	cc := r.result.ControllerConfig
	data := tmpl.Data{ControllerConfigSpec: &cc.Spec, PullSecret: r.pullSecret, EtcdOperatorEnabled: facts.EtcdOperatorEnabled(r.in.Etcd)}
	if r.in.ControllerConfig != nil && cc.Spec.Images["etcdKey"] != "" {
		data.EtcdOperatorEnabled = cc.Annotations[facts.EtcdAnnotation] == "true"
	}
	data.TLSMinVersion, data.TLSCipherSuites = tlsprofile.Resolve(tlsprofile.OfCluster(r.in.APIServer), r.rules)
	roles := r.roles()
	for _, pool := range r.pools {
		if role := generate.BaseRole(pool.Name, r.rules); !slices.Contains(roles, role) {
			roles = append(roles, role)
		}
	}
	base := tmpl.Expand((*tmpl.Set)(r.templates), roles, data, r.rules, &r.log)
	for _, fragments := range base {
		for _, f := range fragments {
			if r.rules.TemplatesCarryOSImage() {
				f.Spec.OSImageURL = cmp.Or(cc.Spec.BaseOSContainerImage, cc.Spec.OSImageURL)
			}
		}
	}
	return base
}
