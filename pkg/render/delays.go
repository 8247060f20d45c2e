package render

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// delaysOf lists the changes to a pool's merge that the render controller overlooks, if nothing else sets it to work.
// It renders only the pools that select a MachineConfig as it is now, and ignores an update that changes the owner.
func delaysOf(in *manifests.Input, m *merge.Merged, outcome generate.Outcome) []string {
	if triggersRender(in.Cluster, m, outcome) {
		return nil
	}
	var delays []string
	for _, source := range m.Pool.Spec.Configuration.Source {
		isMerged := slices.ContainsFunc(m.Fragments, func(f *merge.Fragment) bool { return f.Name == source.Name })
		isIt := func(mc manifests.MachineConfig) bool { return mc.Name == source.Name }
		switch {
		case isMerged && outcome.TakenOver[source.Name]:
			delays = append(delays, "another config has taken over MachineConfig "+source.Name)
		case isMerged:
		case slices.ContainsFunc(in.MachineConfigs, isIt):
			delays = append(delays, "the labels of MachineConfig "+source.Name+" have taken it out of the pool")
		default:
			return nil // it was deleted, and that is noticed
		}
	}
	return delays
}

// triggersRender reports a restart, a change to the pool, or a MachineConfig that is new or changed in it.
func triggersRender(cluster *manifests.Cluster, m *merge.Merged, outcome generate.Outcome) bool {
	changed, sources := map[string]bool{}, map[string]bool{}
	for _, o := range cluster.Changed {
		changed[o.Kind+" "+o.Name] = true
	}
	for _, source := range m.Pool.Spec.Configuration.Source {
		sources[source.Name] = true
	}
	isNews := func(f *merge.Fragment) bool {
		return !sources[f.Name] || changed["MachineConfig "+f.Name] || outcome.Rewritten[f.Name]
	}
	return restarts(cluster) || changed["MachineConfigPool "+m.Pool.Name] || slices.ContainsFunc(m.Fragments, isNews)
}

// warnOfUnseenTakeover speaks of a pool that is behind its configs' MachineConfigs, in a dump without those configs.
func warnOfUnseenTakeover(cluster *manifests.Cluster, m *merge.Merged, log *report.Log) {
	isAsDumped := cluster.Before == nil && !cluster.Upgrade
	isBehind := pointedAt(*m.Pool) != "" && pointedAt(*m.Pool) != m.Name
	isOfConfig := func(f *merge.Fragment) bool {
		_, hasSuffix := names.SuffixOf(f.Name, f.Family(), f.Role())
		return hasSuffix && (f.Family() == names.Kubelet || f.Family() == names.Runtime)
	}
	if isAsDumped && isBehind && slices.ContainsFunc(m.Fragments, isOfConfig) {
		log.Add(finding.CodeIncompleteInput, m.Pool.At("spec.configuration.name"),
			"the cluster may keep this name for now, if one config has written over another's MachineConfig",
			"add the KubeletConfigs and ContainerRuntimeConfigs to the dump")
	}
}

func reportDelays(v verdict, next string, log *report.Log) {
	// Upstream's render_controller.go queues a pool at any update, in updateMachineConfigPool.
	const remedy = "wait, or edit any annotation of the pool to start the update now, which may drain and reboot nodes"
	for _, why := range v.delays {
		log.Add(finding.CodeLeftover, v.stored.At(""),
			why+", which the controller does not notice; the pool gets "+next+" only at its next change, "+
				"or within 40 minutes", remedy)
	}
}
