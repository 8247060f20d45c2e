package render

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Assemble returns the result that existing MachineConfigs describe, and generates nothing.
//
// Where there are rendered MachineConfigs, each pool has the one that it points
// at, or else its newest. A lone MachineConfig is a pool by itself. Any other set
// is merged pool by pool. The error is a [finding.List].
func Assemble(objects manifests.Objects) (*Result, error) {
	r := &assembly{rules: release.Default()}
	r.result.MachineConfiguration = objects.MachineConfiguration
	var said report.Log
	said.Append(objects.Findings...)
	all := fragments.Parse(objects.MachineConfigs, fragments.Options{Rules: r.rules, Check: lint.MachineConfigs(r.rules)}, &said)
	r.log.Append(refusalsIn(&said)...) // package check tells the rest
	if r.log.Refused() {
		return conclude(&r.result, &r.log)
	}
	pieces := slices.DeleteFunc(slices.Clone(all), isRendered)
	merge.Sort(pieces)
	known, whole := map[string]manifests.MachineConfigPool{}, map[string]*merge.Fragment{}
	for _, pool := range objects.Pools {
		known[pool.Name] = pool
	}
	for _, f := range all {
		name := cmp.Or(f.Labels[manifests.RoleLabel], "config")
		if isRendered(f) {
			name = names.PoolOf(f.Name)
		} else if len(pieces) < len(all) {
			continue
		}
		if _, ok := known[name]; !ok {
			known[name] = pools.BuiltIn(name)
		}
		if current := pointedAt(known[name]); (isRendered(f) || len(all) == 1) && isBetter(f, whole[name], current) {
			whole[name] = f
		}
	}
	var pods podDecoder
	for _, name := range slices.Sorted(maps.Keys(known)) {
		r.assemblePool(known[name], whole[name], pieces, &pods)
	}
	for _, f := range pieces {
		r.result.Fragments = append(r.result.Fragments, f.MachineConfig)
	}
	return conclude(&r.result, &r.log)
}

func isRendered(f *merge.Fragment) bool {
	return names.IsRendered(f.Name, f.Labels[manifests.RoleLabel])
}

type assembly struct {
	rules  release.Rules
	log    report.Log
	result Result
}

func isBetter(f, best *merge.Fragment, current string) bool {
	return best == nil || f.Name == current || (best.Name != current && f.CreationTimestamp > best.CreationTimestamp)
}

func (r *assembly) assemblePool(pool manifests.MachineConfigPool, whole *merge.Fragment, pieces []*merge.Fragment, pods *podDecoder) {
	m := merge.Merge(&pool, merge.Select(&pool, pieces), manifests.OSImage{}, r.rules)
	out := Pool{Name: pool.Name, Object: pool, ClusterName: pointedAt(pool)}
	switch {
	case whole != nil:
		if len(m.Fragments) == 0 {
			m = merge.Merge(&pool, []*merge.Fragment{whole}, manifests.OSImage{}, r.rules)
		}
		out.Config, m.Config = whole.MachineConfig, ignition.Value(whole.Config)
		r.result.Version = cmp.Or(r.result.Version, whole.Annotations[names.ReleaseVersionAnnotation])
	case len(m.Fragments) == 0:
		return
	default:
		m.CheckName(&r.log)
		name := m.Name
		out.Config = manifests.MachineConfig{Object: merge.Header("MachineConfig", name), Spec: m.Spec}
	}
	out.Origins, out.StaticPods = originsOf(m), pods.decode(&m.Config)
	r.result.Pools = append(r.result.Pools, out)
}
