package render

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/reconcilable"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// verdict is what the render controller makes of a pool's merge.
type verdict struct {
	stored *manifests.MachineConfigPool
	// current is the rendered config that the pool points at. It is nil if there is none, or the dump lacks it.
	current *manifests.MachineConfig
	// refusals say why the merge does not become the pool's config.
	refusals []string
	// delays say why it becomes that only later.
	delays []string
}

// judge gives each merge its verdict. faults has what is wrong with single objects, and gains what is wrong in a merge.
func judge(
	model clusterModel, merges []*merge.Merged, added addons.Output, outcome generate.Outcome, faults *report.Log,
) []verdict {
	inObjects := faults.Refusals()
	together := faults.Part()
	lint.Pools(model.in, merges, model.rules, together)

	verdicts := make([]verdict, len(merges))
	for i, m := range merges {
		var own report.Log
		model.checkMerge(m, added, &own)
		faults.Append(own.Findings()...)
		if together.Refused() {
			lint.Pools(model.in, merges[i:i+1], model.rules, &own)
		}
		v := verdict{stored: m.Pool, current: renderedNamed(model.in.Cluster, pointedAt(*m.Pool))}
		v.refusals = slices.Clone(outcome.Waits[m.Pool.Name])
		for _, f := range slices.Concat(faultsOfFragments(m, inObjects), own.Refusals()) {
			v.refusals = append(v.refusals, fmt.Sprintf("%s: %s: %s", f.Object, f.Field, f.Message))
		}
		if len(v.refusals) == 0 {
			v.refusals = refusedChanges(model, v.current, m)
		}
		if len(v.refusals) == 0 && len(model.in.Cluster.States) == 0 {
			warnOfUnrendered(m, faults)
			warnOfUnseenTakeover(model.in.Cluster, m, faults)
		}
		if len(v.refusals) == 0 && pointedAt(*m.Pool) != m.Name {
			v.delays = delaysOf(model.in, m, outcome)
		}
		verdicts[i] = v
	}
	return verdicts
}

// warnOfUnrendered speaks of a stored MachineConfig that its pool has not taken up, for no reason that the dump shows.
func warnOfUnrendered(m *merge.Merged, log *report.Log) {
	sources := map[string]bool{}
	for _, source := range m.Pool.Spec.Configuration.Source {
		sources[source.Name] = true
	}
	for _, f := range m.Fragments {
		if len(sources) > 0 && !sources[f.Name] && f.CreationTimestamp != "" {
			message := "the cluster has not rendered " + f.Name + ", and may wait for a failed config"
			log.Add(finding.CodeIncompleteInput, m.Pool.At("spec.configuration.source"), message,
				"add the KubeletConfigs and ContainerRuntimeConfigs to the dump")
			return
		}
	}
}

func faultsOfFragments(m *merge.Merged, faults finding.List) finding.List {
	return slices.DeleteFunc(slices.Clone(faults), func(fault finding.Finding) bool {
		isAtFault := func(f *merge.Fragment) bool { return f.At("").Object == fault.Object }
		return !slices.ContainsFunc(m.Fragments, isAtFault)
	})
}

// refusedChanges lists what keeps a pool from going from its current config to a valid merge.
func refusedChanges(model clusterModel, current *manifests.MachineConfig, m *merge.Merged) []string {
	if current != nil && current.Name == m.Name {
		return nil
	}
	if len(m.Spec.Config) > names.EtcdLimit {
		return []string{"the rendered config does not fit etcd"}
	}
	if current == nil || !model.rules.RefusesIrreconcilable() {
		return nil
	}
	config, _ := ignition.ReadRendered(current.Spec.Config)
	if config == nil {
		return nil // no cluster rendered this, and the dump is reported as edited
	}
	from := reconcilable.Config{Ignition: *config, FIPS: current.Spec.FIPS}
	to := reconcilable.Config{Ignition: m.Config, FIPS: m.Spec.FIPS}
	var refusals []string
	overrides := reconcilable.Overrides(model.in.MachineConfiguration, model.gates)
	for _, r := range reconcilable.Refusals(from, to, overrides) {
		refusals = append(refusals, r.Field+": "+r.Why)
	}
	return refusals
}

// excuse passes the faults on as warnings, since the cluster goes on in spite of them, and returns those that it
// rejects. They stay refusals if no controller has run yet, or if they are faults of the dump and not of an object.
func excuse(faults finding.List, from clusterBase, log *report.Log) finding.List {
	var rejected finding.List
	for _, f := range faults {
		isOfDump := f.Code == finding.CodeLimit || (f.Code == finding.CodeNameConflict && f.Field == "metadata.name")
		if report.Refuses(f) && !from.isFirst && !isOfDump {
			rejected = append(rejected, f)
			f = report.Waived(f)
		}
		log.Append(f)
	}
	return rejected
}

// settlePools gives each pool its nodes, and lets one that is refused keep the config that it has.
func settlePools(model clusterModel, rendered []Pool, verdicts []verdict, log *report.Log) []Pool {
	var settled []Pool
	for i, v := range verdicts {
		pool := rendered[i]
		checkCurrent(v, pool.Config.Name, model.rules, log)
		noteDegradedNodes(v.stored, model, log)
		if len(v.refusals) > 0 {
			reportRefusals(v, log)
			if v.current == nil {
				continue
			}
			pool = keeping(v, pool.Layered)
		}
		reportDelays(v, pool.Config.Name, log)
		pool.ClusterName, pool.Delays = pointedAt(*v.stored), v.delays
		pool.Nodes = nodesOf(pool.Name, model.pools, model.in.Nodes)
		pool.Running = running(&pool, v.stored.Status, model.in.Cluster.Rendered)
		settled = append(settled, pool)
	}
	return settled
}

// checkCurrent warns of a pool whose current config cannot be trusted, or cannot be seen.
func checkCurrent(v verdict, next string, rules release.Rules, log *report.Log) {
	name := pointedAt(*v.stored)
	switch {
	case v.current != nil && rules.Promised():
		merge.WarnIfEdited(v.current, log)
	case v.current == nil && name != "" && name != next && len(v.refusals) == 0:
		log.Add(finding.CodeIncompleteInput, v.stored.At("spec.configuration.name"),
			"the dump lacks this MachineConfig, so a change that the cluster would refuse goes unseen",
			"add it to the dump")
	}
}

func reportRefusals(v verdict, log *report.Log) {
	const remedy = "undo or correct that change; until then no other change reaches the pool"
	at, name := v.stored.At(""), pointedAt(*v.stored)
	for _, why := range v.refusals {
		switch {
		case name == "":
			log.Add(finding.CodeRefusedChange, at, "the pool gets no rendered config: "+why, remedy)
		case v.current == nil:
			log.Add(finding.CodeMissingInput, at,
				"the pool keeps "+name+", which the dump lacks: "+why, "add it to the dump")
		default:
			log.Add(finding.CodeRefusedChange, at, "the pool keeps "+name+": "+why, remedy)
		}
	}
}

// keeping returns a pool with the config that it points at. All of it is traced to that config itself.
func keeping(v verdict, layered bool) Pool {
	config, _ := ignition.ReadRendered(v.current.Spec.Config) // one that cannot be read has no static pods
	kept := optional.Value(config)
	whole := &merge.Fragment{MachineConfig: *v.current, Config: &kept, From: merge.SourceOf(v.current.Object, "spec")}
	var pods podDecoder
	return Pool{
		Name: v.stored.Name, Config: *v.current, Object: withConfiguration(*v.stored, v.stored.Spec.Configuration),
		Origins:    originsOf(merge.Merge(v.stored, []*merge.Fragment{whole}, manifests.OSImage{}, release.Default())),
		StaticPods: pods.decode(&kept), Layered: layered, Refusals: v.refusals,
	}
}
