package tuning

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const nodeSelectorField = "spec.nodeSelector"

// admit checks a profile and finds its pool. It reports false if the operator can make nothing of it.
// The log is the profile's own.
func (o *operator) admit(
	written *manifests.PerformanceProfile, all []manifests.PerformanceProfile, log *report.Log,
) (profile, bool) {
	p := profile{
		PerformanceProfile: written, build: o.builds[0],
		isPartitioned: o.partitioner != nil, mayShareCPUs: o.Gates["MixedCPUsAllocation"],
	}
	p.validate(log)
	o.checkNodes(p, log)
	o.checkRivals(written, all, log)
	pool := o.poolOf(written, log)
	if pool == nil {
		return p, false
	}
	p.poolLabels = pool.Labels
	if p.build.NamesRuntime() {
		p.runtime = o.runtimeOf(p, pool, log)
	}
	isBound := checkBinding(p, pool, log)
	o.checkFeatures(p, log)
	// The render command heeds neither a pool's selector nor its labels, and the controller both.
	return p, !log.Refused() && (isBound || o.Input.Cluster == nil)
}

// poolsFor returns the pools whose node selector the profile's labels meet.
func (o *operator) poolsFor(p *manifests.PerformanceProfile) []manifests.MachineConfigPool {
	return slices.DeleteFunc(slices.Clone(o.Pools), func(pool manifests.MachineConfigPool) bool {
		selector := pool.Spec.NodeSelector
		return selector == nil || (!selector.Empty() && !selector.Matches(p.Spec.NodeSelector))
	})
}

func (o *operator) poolOf(p *manifests.PerformanceProfile, log *report.Log) *manifests.MachineConfigPool {
	switch pools, at := o.poolsFor(p), p.At(nodeSelectorField); {
	case len(pools) == 1:
		return &pools[0]
	case len(pools) > 1:
		message := fmt.Sprintf("the pools %s and %s both select nodes with this label, "+
			"and a profile can tune only one pool",
			pools[0].Name, pools[1].Name)
		log.Add(finding.CodeInvalidValue, at, message, "select a label that only one pool's spec.nodeSelector has")
	case len(p.Spec.NodeSelector) > 0:
		code := finding.CodeInvalidValue
		if o.isCheck {
			code = finding.CodeNoPool
		}
		log.Add(code, at, "no pool selects nodes with this label, so the Node Tuning Operator refuses the profile",
			"add a MachineConfigPool for these nodes, or use the label from an existing pool's spec.nodeSelector")
	}
	return nil
}

// checkRivals reports another profile for the same pool, on the one that is new or else comes later by name.
func (o *operator) checkRivals(p *manifests.PerformanceProfile, all []manifests.PerformanceProfile, log *report.Log) {
	own, isNew := o.poolsFor(p), o.isChanged(p.Kind, p.Name)
	for i := range all {
		other := &all[i]
		isOtherNew := o.isChanged(other.Kind, other.Name)
		isEarlier := (isNew && !isOtherNew) || (isNew == isOtherNew && other.Name < p.Name)
		theirs := o.poolsFor(other)
		isSamePool := len(own) == 1 && len(theirs) == 1 && own[0].Name == theirs[0].Name
		if isEarlier && (isSamePool || maps.Equal(p.Spec.NodeSelector, other.Spec.NodeSelector)) {
			log.Add(finding.CodeInvalidProfile, p.At(nodeSelectorField),
				"the profile "+other.Name+" tunes the same nodes, and a pool can have only one",
				"merge the two profiles, or give one a pool of its own")
		}
	}
}

// checkBinding reports whether the pool takes the profile's MachineConfig and can be selected by its KubeletConfig.
func checkBinding(p profile, pool *manifests.MachineConfigPool, log *report.Log) bool {
	switch own := p.Spec.MachineConfigPoolSelector; {
	case len(pool.Labels) == 0:
		log.Add(finding.CodeInvalidProfile, p.At(nodeSelectorField),
			"the pool "+pool.Name+" has no label by which the profile's KubeletConfig could select it",
			"give the pool the label pools.operator.machineconfiguration.openshift.io/"+pool.Name)
		return false
	case !pool.Spec.MachineConfigSelector.Matches(roleLabels(p.PerformanceProfile)):
		log.Add(finding.CodeInvalidProfile, p.At("spec.machineConfigLabel"),
			"the pool "+pool.Name+" does not select the profile's MachineConfig, so the profile is degraded",
			"set this to a label that the pool's spec.machineConfigSelector matches")
		return false
	case own != nil && !(&manifests.Selector{MatchLabels: own}).Matches(pool.Labels):
		log.Add(finding.CodeNoPool, p.At("spec.machineConfigPoolSelector"),
			"the pool "+pool.Name+" lacks this label, so its kubelets do not get the profile's settings",
			"remove the field, or use one of the pool's labels")
	}
	return true
}

// runtimeOf returns the default runtime that a pool's ContainerRuntimeConfig sets, or "".
func (o *operator) runtimeOf(p profile, pool *manifests.MachineConfigPool, log *report.Log) string {
	var first *manifests.ContainerRuntimeConfig
	for i, config := range o.Input.RuntimeConfigs {
		switch {
		case !config.Spec.MachineConfigPoolSelector.Matches(pool.Labels):
		case first == nil:
			first = &o.Input.RuntimeConfigs[i]
		case first.Name != config.Name:
			message := fmt.Sprintf("the ContainerRuntimeConfigs %s and %s both select the pool %s, "+
				"and release %s's Node Tuning Operator allows only one",
				first.Name, config.Name, pool.Name, o.Rules.Name())
			log.Add(finding.CodeInvalidValue, p.At(nodeSelectorField), message, "merge them into one")
		}
	}
	return optional.Value(optional.Value(first).Spec.ContainerRuntimeConfig).DefaultRuntime
}

// checkFeatures reports what the controller passes over or stops at, for want of a gate or of another setting.
func (o *operator) checkFeatures(p profile, log *report.Log) {
	p.isReconciled = true
	if p.Spec.WorkloadHints.MixedCPUs && !p.mayShareCPUs && !o.isCheck {
		log.Add(finding.CodeIgnored, p.At("spec.workloadHints.mixedCpus"),
			"the feature gate MixedCPUsAllocation is off, so no CPUs are shared", "remove the hint and spec.cpu.shared")
	}
	if p.sharedCPUs() != "" && p.yieldsToDRA() {
		log.Add(finding.CodeInvalidValue, p.At("spec.workloadHints.mixedCpus"),
			"shared CPUs cannot be used while DRA manages the CPUs", "remove this, or the annotation for DRA")
	}
	if p.dpdkCPUs() == "" || p.isPartitioned || (o.isCheck && o.Input.Infrastructure == nil) {
		return
	}
	if p.snippet(o.Rules, new(report.Log)).Str("cpuManagerPolicyOptions", "strict-cpu-reservation") != "true" {
		log.Add(finding.CodeInvalidValue, p.At("spec.cpu.ovsDpdk"),
			"CPUs for OVS-DPDK need workload partitioning, or the kubelet's strict-cpu-reservation",
			`add {"cpuManagerPolicyOptions": {"strict-cpu-reservation": "true"}} to the annotation `+snippetAnnotation)
	}
}
