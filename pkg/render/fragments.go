package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/platform"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/tlsprofile"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/internalregistry"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	tmpl "github.com/bootstrap-render/bootstrap-render/internal/stage/templates"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

func (s clusterModel) expandAddons(log *report.Log) addons.Output {
	isSplit := strings.HasPrefix(s.topology, platform.HighlyAvailable)
	return addons.Expand(s.in, s.pools, isSplit, log)
}

// parseUsers parses the users' MachineConfigs, among which those of the add-ons and of node tuning count.
func (s clusterModel) parseUsers(added addons.Output, log *report.Log) []*merge.Fragment {
	parsing := fragments.Options{
		Rules: s.rules, Unselected: pools.Unselected(s.pools), Check: lint.MachineConfigs(s.rules),
	}
	tuned, written := s.tuned.Parse(s.in.MachineConfigs, s.rules, log)
	users := fragments.Parse(slices.Concat(written, added.MachineConfigs), parsing, log)
	lint.Roles(users, s.pools, log)
	return append(users, tuned...)
}

// base is the templates' MachineConfigs.
type base struct {
	byRole map[string][]*merge.Fragment
	// inCluster leaves out a role that only lends its files to a pool of its name.
	inCluster []*merge.Fragment
}

func (s clusterModel) internalRegistry() *internalregistry.Registry {
	return internalregistry.Read(s.in.InternalReleaseImage, s.gates, s.rules)
}

// expandTemplates returns no MachineConfigs once the log has a refusal. The registry may be nil.
func (s clusterModel) expandTemplates(set *templates.Set, registry *internalregistry.Registry, log *report.Log) base {
	if log.Refused() {
		return base{}
	}
	spec := &s.controllerConfig.Spec
	data := tmpl.Data{ControllerConfigSpec: spec, EtcdOperatorEnabled: s.etcdIsOperated}
	data.PullSecret = registry.PullSecret(s.pullSecret, s.controllerConfig, log)
	data.TLSMinVersion, data.TLSCipherSuites = tlsprofile.ResolveCluster(s.in.APIServer, s.rules)
	roles := s.roles()
	for _, pool := range s.pools {
		if role := generate.BaseRole(pool.Name, s.rules); !slices.Contains(roles, role) {
			roles = append(roles, role)
		}
	}
	expanded := base{byRole: tmpl.Expand((*tmpl.Set)(set), roles, data, s.rules, log)}
	for _, role := range s.roles() {
		expanded.inCluster = append(expanded.inCluster, s.carryingOSImage(expanded.byRole[role])...)
	}
	ofRegistry := registry.MachineConfigs((*tmpl.Set)(set), s.controllerConfig, log)
	expanded.inCluster = append(expanded.inCluster, ofRegistry...)
	return expanded
}

// carryingOSImage returns copies of template MachineConfigs that name the release's OS image, if it has them do so.
func (s clusterModel) carryingOSImage(templated []*merge.Fragment) []*merge.Fragment {
	var image string
	if s.rules.TemplatesCarryOSImage() {
		image = cmp.Or(s.images.Default.URL(), s.osImage.Legacy)
	}
	copies := make([]*merge.Fragment, len(templated))
	for i, f := range templated {
		carrying := *f
		carrying.Spec.OSImageURL = image
		copies[i] = &carrying
	}
	return copies
}

func (s clusterModel) generator(from base, stamp string) generate.Generator {
	return generate.Generator{
		Input: s.in, Pools: s.pools, Gates: s.gates, Rules: s.rules,
		Base: from.byRole, Templated: from.inCluster, Stamp: stamp,
	}
}

func refuseGeneratedNames(users, generated []*merge.Fragment, log *report.Log) {
	byName := map[string]*merge.Fragment{}
	for _, f := range generated {
		byName[f.Name] = f
	}
	for _, f := range users {
		if rival := byName[f.Name]; rival != nil {
			lint.GeneratedName(f, cmp.Or(rival.From.File, "its own defaults"), log)
		}
	}
}
