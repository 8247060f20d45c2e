package tuning

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func named(kind, name string) func(manifests.Object) bool {
	return func(o manifests.Object) bool { return o.Kind == kind && o.Name == name }
}

// isChanged reports whether a cluster's object has been applied or deleted.
func (o *operator) isChanged(kind, name string) bool {
	cluster := optional.Value(o.Input.Cluster)
	return slices.ContainsFunc(cluster.Changed, named(kind, name)) ||
		slices.ContainsFunc(cluster.Deleted, named(kind, name))
}

// isEdited tells a MachineConfig of the operator's that a person has changed, and whose files prove nothing.
func (o *operator) isEdited(name string) bool { return o.isChanged(names.KindMachineConfig, name) }

// reconcile follows the operator's controller. What that has made stays as it is, unless it has a reason to act,
// or the assets are there to show work that it still owes.
func (o *operator) reconcile(written *manifests.PerformanceProfile, all []manifests.PerformanceProfile) {
	isApplied := o.isChanged(names.KindProfile, written.Name)
	var said report.Log
	p, isUsable := o.admit(written, all, &said)
	p.isReconciled = true
	if isUsable {
		p.kubeletConfig(o.Rules, &said)
	}
	isRejected := said.Refused() || (isApplied && slices.ContainsFunc(said.Findings(), isWebhookError))
	o.log.Waiving().Append(said.Findings()...)
	if isRejected && isApplied {
		o.reject(written, said.Findings())
	}
	if isPaused(written) && isApplied {
		o.log.Add(finding.CodeIgnored, written.At("metadata.annotations"),
			"the profile is paused, so the Node Tuning Operator does not act on this change",
			"remove the annotation performance.openshift.io/pause-reconcile to roll it out")
	}
	if !isUsable || isRejected || isPaused(written) {
		o.idle[written.Name] = true
		return
	}
	if !o.Assets.areWhole() && !o.hasWork(p) {
		o.credit(p)
		return
	}
	o.warnOfEdits(p)
	earlier := p
	if was := find(optional.Value(o.Input.Cluster.Before).PerformanceProfiles, p.Name); was != nil {
		earlier.PerformanceProfile = was
	}
	p.build = o.settleBuild(p, earlier)
	o.put(p, o.componentsOf(p, new(report.Log)))
}

func isWebhookError(f finding.Finding) bool { return f.Code == finding.CodeInvalidProfile }

func (o *operator) reject(p *manifests.PerformanceProfile, said finding.List) {
	for _, f := range said {
		if f.Severity == finding.Error {
			o.out.Rejected = append(o.out.Rejected, f)
		}
	}
	o.log.Add(finding.CodeIgnored, p.At(""),
		"the Node Tuning Operator does not apply this profile, so no node changes",
		"correct the profile's errors, and apply it again")
}

// hasWork reports whether anything has happened that bears on a profile's components.
func (o *operator) hasWork(p profile) bool {
	name := machineConfigName(p.Name)
	isTouched := o.isChanged(names.KindProfile, p.Name) || o.isEdited(name) ||
		o.isChanged(names.KindKubeletConfig, kubeletConfigName(p.Name))
	isGateChanged := p.Spec.WorkloadHints.MixedCPUs && o.isChanged("FeatureGate", "cluster")
	isUnmade := find(o.Input.MachineConfigs, name) == nil || o.lacksKubeletConfig(p)
	return o.Input.Cluster.Upgrade || isTouched || isGateChanged || isUnmade || o.changesRuntime(p.build)
}

// lacksKubeletConfig allows for a dump that has only the MachineConfig that was made of it.
func (o *operator) lacksKubeletConfig(p profile) bool {
	isOfKubeletConfig := func(mc manifests.MachineConfig) bool {
		family := names.FamilyOf(mc.Name, mc.Labels[manifests.RoleLabel])
		return family == names.Kubelet && strings.HasPrefix(mc.Name, "99-")
	}
	return find(o.Input.KubeletConfigs, kubeletConfigName(p.Name)) == nil &&
		!slices.ContainsFunc(o.Input.Cluster.Generated, isOfKubeletConfig)
}

// warnOfEdits warns of changes to what the operator puts back. One that comes with the profile's is taken to match it.
func (o *operator) warnOfEdits(p profile) {
	cluster := o.Input.Cluster
	for _, object := range slices.Concat(cluster.Changed, cluster.Deleted) {
		if slices.Contains(OutputsOf(p.Name), object.Kind+" "+object.Name) && !o.isChanged(names.KindProfile, p.Name) {
			o.log.Add(finding.CodeIgnored, object.At(""),
				"the Node Tuning Operator generates this from the PerformanceProfile "+p.Name+", and undoes the change",
				"make the change in that profile")
		}
	}
}

// credit names the profile as the author of the MachineConfig that the cluster holds.
func (o *operator) credit(p profile) {
	find(o.out.Input.MachineConfigs, machineConfigName(p.Name)).Source = p.Source
}

// finishDeletions removes what was made of each deleted profile, paused or not.
func (o *operator) finishDeletions() {
	in := o.out.Input
	for _, deleted := range o.Input.Cluster.Deleted {
		if deleted.Kind != names.KindProfile || find(in.PerformanceProfiles, deleted.Name) != nil {
			continue
		}
		o.deleteMachineConfig(machineConfigName(deleted.Name))
		name := kubeletConfigName(deleted.Name)
		in.KubeletConfigs = without(in.KubeletConfigs, name)
		in.Cluster.Deleted = append(in.Cluster.Deleted, merge.Header(names.KindKubeletConfig, name))
	}
}

func (o *operator) deleteMachineConfig(name string) {
	in := o.out.Input
	if held := find(in.MachineConfigs, name); held != nil {
		in.Cluster.Deleted = append(in.Cluster.Deleted, held.Object)
		in.MachineConfigs = without(in.MachineConfigs, name)
	}
}

// warnOfOrphans warns where a MachineConfig may be made anew from a profile that the dump lacks.
func (o *operator) warnOfOrphans() {
	cluster := o.Input.Cluster
	var orphans []manifests.Object
	for _, object := range cluster.Deleted {
		if object.Kind == names.KindMachineConfig {
			orphans = append(orphans, object)
		}
	}
	for _, mc := range o.out.Input.MachineConfigs {
		if isOwnedByProfile(mc.Object) && (cluster.Upgrade || o.isEdited(mc.Name) || o.changesRuntime(o.builds[0])) {
			orphans = append(orphans, mc.Object)
		}
	}
	for _, orphan := range orphans {
		profile, isProfiles := strings.CutPrefix(orphan.Name, names.ProfilePrefix)
		isKnown := find(o.Input.PerformanceProfiles, profile) != nil || o.isChanged(names.KindProfile, profile)
		if isProfiles && !isKnown {
			o.log.Add(finding.CodeNameUnknown, orphan.At(""),
				"the Node Tuning Operator generates this again from the PerformanceProfile "+profile+
					", which the dump lacks, so the pool's rendered name is not known",
				"add the output of oc get performanceprofiles -o yaml to the dump")
		}
	}
}

// changesRuntime reports whether a ContainerRuntimeConfig changes, in a build whose MachineConfigs depend on those.
func (o *operator) changesRuntime(build release.Tuning) bool {
	isRuntimeConfig := func(object manifests.Object) bool { return object.Kind == names.KindRuntimeConfig }
	cluster := o.Input.Cluster
	return build.NamesRuntime() && slices.ContainsFunc(slices.Concat(cluster.Changed, cluster.Deleted), isRuntimeConfig)
}
