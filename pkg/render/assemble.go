package render

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/fragments"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Assemble returns the result that existing MachineConfigs describe, and generates nothing.
// It reads them by the rules of the release that they name.
//
// Where there are rendered MachineConfigs, each pool has the one that it points
// at, or else its newest. A lone MachineConfig is a pool by itself. Any other set
// is merged pool by pool, into configs that have no name: it is not a pool's whole
// input. The error is a [finding.List], and comes with no result.
func Assemble(objects manifests.Objects) (*Result, error) {
	var log report.Log
	log.Append(slices.DeleteFunc(slices.Clone(objects.Findings), isOnlyAdvice)...)
	a := newAssembly(objects)
	pieces := a.parsePieces(&log)
	result := &Result{
		Version: a.build.Version, Gates: a.gates(), APIServer: objects.APIServer,
		HasNodes: len(objects.Nodes) > 0, MachineConfiguration: objects.MachineConfiguration,
	}
	for _, f := range pieces {
		result.Fragments = append(result.Fragments, f.MachineConfig)
	}
	for i := range a.pools {
		if pool, exists := a.assemble(&a.pools[i], pieces, &log); exists {
			result.Pools = append(result.Pools, pool)
		}
	}
	return conclude(result, &log)
}

// isOnlyAdvice tells what is for package check to say from what stops a result, or leaves a gap in it.
func isOnlyAdvice(f finding.Finding) bool {
	return !report.Refuses(f) && f.Code != finding.CodeIncompleteInput
}

// assembly is a set of existing objects, by what they are.
type assembly struct {
	objects manifests.Objects
	// pieces are the MachineConfigs that are not rendered ones.
	rendered, pieces []manifests.MachineConfig
	// pools are in order of name. Those that only a MachineConfig names are the stock ones.
	pools []manifests.MachineConfigPool
	// currentConfigs has the config of each pool that need not be merged.
	currentConfigs map[string]*manifests.MachineConfig
	build          release.Build
	pods           podDecoder
}

func newAssembly(objects manifests.Objects) *assembly {
	a := &assembly{objects: objects, currentConfigs: map[string]*manifests.MachineConfig{}}
	for _, mc := range objects.MachineConfigs {
		if names.IsRendered(mc.Name, mc.Labels[manifests.RoleLabel]) {
			a.rendered = append(a.rendered, mc)
		} else {
			a.pieces = append(a.pieces, creditingProfile(mc, objects.PerformanceProfiles))
		}
	}
	known := map[string]manifests.MachineConfigPool{}
	for _, pool := range objects.Pools {
		known[pool.Name] = pool
	}
	named := a.rendered
	if len(named) == 0 {
		named = a.pieces
	}
	for i := range named {
		mc := &named[i]
		name := poolOf(mc)
		if _, exists := known[name]; !exists {
			known[name] = pools.BuiltIn(name)
		}
		needsNoMerge := len(a.rendered) > 0 || len(a.pieces) == 1
		if needsNoMerge && isBetter(mc, a.currentConfigs[name], pointedAt(known[name])) {
			a.currentConfigs[name] = mc
		}
	}
	for _, name := range slices.Sorted(maps.Keys(known)) {
		a.pools = append(a.pools, known[name])
	}
	a.build = a.findBuild()
	return a
}

func poolOf(mc *manifests.MachineConfig) string {
	role := mc.Labels[manifests.RoleLabel]
	if names.IsRendered(mc.Name, role) {
		return names.PoolOf(mc.Name)
	}
	return cmp.Or(role, "config")
}

func isBetter(mc, best *manifests.MachineConfig, current string) bool {
	return best == nil || mc.Name == current || (best.Name != current && mc.CreationTimestamp > best.CreationTimestamp)
}

// findBuild asks the ClusterVersion last: during an upgrade it is ahead of upstream.
func (a *assembly) findBuild() release.Build {
	var build release.Build
	for _, pool := range a.pools {
		if current := a.currentConfigs[pool.Name]; current != nil {
			named := merge.BuildOf(current)
			build.Version = cmp.Or(build.Version, named.Version)
			build.Commit = cmp.Or(build.Commit, named.Commit)
		}
	}
	build.Version = cmp.Or(build.Version, optional.Value(a.objects.ClusterVersion).Status.Desired.Version)
	return build
}

func (a *assembly) gates() map[string]bool {
	in := &manifests.Input{Payload: manifests.Payload{Version: a.build.Version}}
	in.FeatureGate = a.objects.FeatureGate
	gates := facts.Gates(facts.Settle(in, new(report.Log)))
	if len(gates) == 0 {
		return nil
	}
	return gates
}

// parse reads configs, and returns the faults that a render refuses. With no release named, it reads what any does.
func (a *assembly) parse(configs ...manifests.MachineConfig) ([]*merge.Fragment, finding.List) {
	rules := release.Of(a.build)
	if a.build.Version == "" {
		promised := release.Names()
		rules = release.For(promised[len(promised)-1])
	}
	var said report.Log
	parsed := fragments.Parse(configs, fragments.Options{Rules: rules, Check: lint.MachineConfigs(rules)}, &said)
	return parsed, said.Refusals()
}

// parsePieces returns them in the order of merging. Beside rendered configs they only say
// who wrote what, and a fault in one stops nothing, as in the cluster that they are from.
func (a *assembly) parsePieces(log *report.Log) []*merge.Fragment {
	pieces, faults := a.parse(a.pieces...)
	if len(a.rendered) > 0 {
		log = log.Waiving()
	}
	log.Append(faults...)
	merge.Sort(pieces)
	return pieces
}

func (a *assembly) merge(pool *manifests.MachineConfigPool, parsed ...*merge.Fragment) *merge.Merged {
	return merge.Merge(pool, parsed, manifests.OSImage{}, release.Of(a.build))
}

// assemble reports false for a pool that has no config.
func (a *assembly) assemble(
	object *manifests.MachineConfigPool, pieces []*merge.Fragment, log *report.Log,
) (Pool, bool) {
	pool := Pool{Name: object.Name, Object: *object, ClusterName: pointedAt(*object)}
	merged := a.merge(object, merge.Select(object, pieces)...)
	switch current := a.currentConfigs[pool.Name]; {
	case current != nil:
		pool.Config = *current
		merged = a.trace(current, merged, log)
	case len(merged.Fragments) == 0:
		return Pool{}, false
	default:
		merged.CheckName(log)
		pool.Config = manifests.MachineConfig{Object: merge.Header("MachineConfig", ""), Spec: merged.Spec}
	}
	if pool.ClusterName != "" && pool.ClusterName != pool.Config.Name && len(a.rendered) > 0 {
		standIn := cmp.Or(pool.Config.Name, "a merge of the pool's MachineConfigs")
		log.Add(finding.CodeIncompleteInput, object.At("spec.configuration.name"),
			"the input lacks this MachineConfig, so "+standIn+" is used instead", "add it to the dump")
	}
	pool.Origins, pool.StaticPods = originsOf(merged), a.pods.decode(&merged.Config)
	pool.Layered = isLayered(pool.Name, a.objects.MachineOSConfigs)
	pool.Nodes = nodesOf(pool.Name, a.pools, a.objects.Nodes)
	pool.Running = running(&pool, object.Status, a.rendered)
	return pool, true
}

// trace returns a current config as a merge whose writers are the pool's pieces, wherever they account for it.
func (a *assembly) trace(current *manifests.MachineConfig, pieces *merge.Merged, log *report.Log) *merge.Merged {
	parsed, faults := a.parse(*current)
	log.Append(faults...)
	if release.Of(a.build).Promised() && len(a.rendered) > 0 {
		merge.WarnIfEdited(current, log)
	}
	traced := a.merge(pieces.Pool, parsed...)
	for item, writers := range pieces.Writers {
		traced.Writers[item] = writers
	}
	if slices.Equal(pieces.Spec.KernelArguments, current.Spec.KernelArguments) {
		traced.Fragments = pieces.Fragments
	}
	return traced
}
