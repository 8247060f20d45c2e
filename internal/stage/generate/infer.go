package generate

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/kubelet"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// kubeletConfIn returns nil if a config has no kubelet.conf that can be read.
func kubeletConfIn(config *ignition.Config) *doc.Node {
	text, ok := ignition.FileData(config, kubelet.ConfigPath)
	if !ok {
		return nil
	}
	root, err := doc.ParseOne(text)
	if err != nil {
		return nil
	}
	return root
}

func latencyIn(config *ignition.Config) string {
	switch kubeletConfIn(config).Str("nodeStatusUpdateFrequency") {
	case "20s":
		return mediumLatency
	case "1m0s":
		return highLatency
	}
	return defaultLatency
}

func gatesIn(config *ignition.Config) map[string]bool {
	gates := map[string]bool{}
	for _, gate := range kubeletConfIn(config).Each("featureGates") {
		gates[gate.Key] = gate.Text == "true"
	}
	return gates
}

// Infer returns a copy of a cluster's input in which the Node config and the feature gates,
// if the dump lacks them, are read off the MachineConfigs that were made from them.
func (m Memory) Infer(in *manifests.Input) *manifests.Input {
	out := *in
	if held := m.held[names.FromNodeConfig(names.Worker)]; held != nil && in.Node == nil {
		out.Node = &manifests.Node{}
		if latency := latencyIn(held.Config); latency != defaultLatency {
			out.Node.Spec.WorkerLatencyProfile = latency
		}
		if slices.Contains(held.Spec.KernelArguments, "systemd.unified_cgroup_hierarchy=0") {
			out.Node.Spec.CgroupMode = cgroupV1
		}
	}
	held := m.withGates()
	gatesChange := in.Cluster.Upgrade || slices.ContainsFunc(in.Cluster.Changed, ofKind("FeatureGate"))
	if held == nil || gatesChange || listsGates(in.FeatureGate, in.Payload.Version) {
		return &out
	}
	var list manifests.Gates
	for name, isOn := range gatesIn(held.Config) {
		if isOn {
			list.Enabled = append(list.Enabled, manifests.Reference{Name: name})
		} else {
			list.Disabled = append(list.Disabled, manifests.Reference{Name: name})
		}
	}
	gate := optional.Value(in.FeatureGate)
	gate.Status.FeatureGates = []manifests.Gates{list}
	out.FeatureGate = &gate
	return &out
}

// withGates returns a MachineConfig that has the cluster's feature gates, or nil. Any one may have been deleted.
func (m Memory) withGates() *merge.Fragment {
	return cmp.Or(
		m.held[names.FromFeatureGates(names.Worker)], m.held[names.FromFeatureGates(names.Master)],
		m.held[names.FromNodeConfig(names.Worker)], m.held[names.FromNodeConfig(names.Master)],
	)
}

func listsGates(gate *manifests.FeatureGate, version string) bool {
	isFor := func(list manifests.Gates) bool { return list.Version == version || list.Version == "" }
	return gate != nil && slices.ContainsFunc(gate.Status.FeatureGates, isFor)
}
