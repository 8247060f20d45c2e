package tuning

import (
	"bytes"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/platform"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const partitioningField = "status.cpuPartitioning"

func partitioningName(pool string) string { return "01-" + pool + "-cpu-partitioning" }

func isPartitioning(mc manifests.MachineConfig) bool {
	return mc.Name == partitioningName(mc.Labels[manifests.RoleLabel])
}

func isOfProfile(mc manifests.MachineConfig) bool {
	return strings.HasPrefix(mc.Name, names.ProfilePrefix)
}

func infrastructureOf(in *manifests.Input) manifests.Infrastructure {
	if in.Infrastructure == nil && in.ControllerConfig != nil {
		return optional.Value(in.ControllerConfig.Spec.Infra)
	}
	return optional.Value(in.Infrastructure)
}

// partitioner returns the object that asks for workload partitioning, or nil. On a single node,
// a MachineConfig that writes the kubelet's pinning file does so too: that was the way before the installer had one.
func partitioner(in *manifests.Input) *manifests.Object {
	infra := infrastructureOf(in)
	if infra.Status.CPUPartitioning == "AllNodes" {
		return &infra.Object
	}
	for i, mc := range in.MachineConfigs {
		if isOldWay(in, mc) || (in.Cluster != nil && in.Infrastructure == nil && isPartitioning(mc)) {
			return &in.MachineConfigs[i].Object
		}
	}
	return nil
}

func isOldWay(in *manifests.Input, mc manifests.MachineConfig) bool {
	isSingleNode := infrastructureOf(in).Status.ControlPlaneTopology == "SingleReplica"
	if !isSingleNode || !bytes.Contains(mc.Spec.Config, []byte("openshift-workload-pinning")) {
		return false
	}
	config, _ := doc.ParseJSON(mc.Spec.Config) // a broken one is reported when it is merged
	isPinningFile := func(file doc.Node) bool { return file.Str("path") == kubeletPinningPath }
	return slices.ContainsFunc(config.Each("storage", "files"), isPinningFile)
}

// onlyAsksForPartitioning knows the older way's MachineConfig. A profile is meant to override it, and it must stay.
func (o *operator) onlyAsksForPartitioning(mc manifests.MachineConfig) bool {
	if len(o.Input.PerformanceProfiles) == 0 || !isOldWay(o.Input, mc) {
		return false
	}
	config := optional.Value(o.ignitionOf(&mc))
	isOther := func(item merge.Item) bool { return !strings.Contains(item.Name, "workload") }
	return !slices.ContainsFunc(merge.Items(&config), isOther)
}

// partition gives each pool of an install its 01-POOL-cpu-partitioning. In a running cluster nothing makes those.
func (o *operator) partition() {
	if o.Input.Cluster != nil {
		return
	}
	for _, pool := range o.partitionedPools() {
		name := partitioningName(pool)
		o.out.own[name] = true
		if find(o.out.Input.MachineConfigs, name) != nil {
			continue
		}
		d := &draft{contents: o.contents(name)}
		d.addAsset(configAt(kubeletPinningPath), pinningValues(""))
		d.addFile(defaultCRIOPinningPath, d.of(configAt(crioPinningPath), pinningValues("")))
		mc := d.machineConfig(name, map[string]string{manifests.RoleLabel: pool}, o.partitioner.Source)
		o.putMachineConfig(mc)
		if d.isGuess {
			o.noteGuess(o.partitioner.At(partitioningField), mc.Labels)
		} else {
			o.warnIfUnread(o.partitioner.At(partitioningField), true)
		}
	}
}

// partitionedPools leaves out an arbiter pool that the operator neither knows nor finds among the manifests.
func (o *operator) partitionedPools() []string {
	if o.partitioner == nil {
		return nil
	}
	pools := []string{names.Master, names.Worker}
	hasArbiter := infrastructureOf(o.Input).Status.ControlPlaneTopology == platform.WithArbiter
	if hasArbiter && o.builds[0].PartitionsArbiter() {
		pools = append(pools, names.Arbiter)
	}
	isSecondStep := o.Input.ControllerConfig != nil
	for _, pool := range o.Input.Pools {
		if !isSecondStep || !names.IsBuiltIn(pool.Name) {
			pools = append(pools, pool.Name)
		}
	}
	return pools
}
