package tuning

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// components are what the operator makes of one profile.
type components struct {
	machineConfig manifests.MachineConfig
	kubeletConfig manifests.KubeletConfig
	isGuess       bool
}

func (o *operator) componentsOf(p profile, log *report.Log) components {
	from := o.contents(machineConfigName(p.Name))
	made := components{machineConfig: p.machineConfig(from), kubeletConfig: p.kubeletConfig(o.Rules, log)}
	made.isGuess = from.isGuess
	return made
}

func (o *operator) put(p profile, made components) {
	o.putMachineConfig(made.machineConfig)
	o.putKubeletConfig(made.kubeletConfig)
	o.out.DiffersFromCommand = o.out.DiffersFromCommand || !p.isLikeCommand()
	switch {
	case made.isGuess:
		o.noteGuess(p.At(""), made.machineConfig.Labels)
	case !o.isShown(made):
		o.warnIfUnread(p.At(""), p.isLikeCommand())
	}
}

// holds reports whether the input has these components already, as far as it has them at all.
func (o *operator) holds(made components) bool {
	mc := find(o.Input.MachineConfigs, made.machineConfig.Name)
	kc := find(o.Input.KubeletConfigs, made.kubeletConfig.Name)
	return mc != nil && o.sameMachineConfig(mc, &made.machineConfig) &&
		(kc == nil || o.sameKubeletConfig(kc, &made.kubeletConfig))
}

// settleBuild chooses among the builds that the operator may be of: by the one that has made what the input holds
// from the profile as it was then. Failing that, it warns if the choice matters.
func (o *operator) settleBuild(p, earlier profile) release.Tuning {
	if len(o.builds) == 1 {
		return o.builds[0]
	}
	under := func(p profile, build release.Tuning) components {
		p.build = build
		return o.componentsOf(p, new(report.Log))
	}
	builds := o.builds
	if !optional.Value(o.Input.Cluster).Upgrade {
		isRuledOut := func(build release.Tuning) bool { return !o.holds(under(earlier, build)) }
		if left := slices.DeleteFunc(slices.Clone(builds), isRuledOut); len(left) > 0 {
			builds = left
		}
	}
	likeliest := under(p, builds[0])
	differs := func(build release.Tuning) bool {
		other := under(p, build)
		return !o.sameMachineConfig(&likeliest.machineConfig, &other.machineConfig) ||
			!o.sameKubeletConfig(&likeliest.kubeletConfig, &other.kubeletConfig)
	}
	if !likeliest.isGuess && slices.ContainsFunc(builds[1:], differs) {
		message := fmt.Sprintf("the input does not say which build of the Node Tuning Operator %s has, "+
			"and the rendered names depend on that; assuming the likeliest", o.Rules.Name())
		o.log.Add(finding.CodeUnsettledBuild, p.At(""), message,
			"give --release, or a payload whose image-references names that operator's commit")
	}
	return builds[0]
}

// install makes a profile's components for a new cluster.
func (o *operator) install(written *manifests.PerformanceProfile, all []manifests.PerformanceProfile) {
	var said report.Log
	p, isUsable := o.admit(written, all, &said)
	o.log.Append(said.Findings()...)
	if !isUsable {
		return
	}
	// bootkube.sh creates the render command's output in the cluster, where a paused profile leaves it as it is.
	p.isReconciled = !isPaused(written)
	rendered := p
	rendered.isReconciled = false
	p.build = o.settleBuild(p, rendered)
	rendered.build = p.build
	o.selectCgroups(p)
	o.warnOfOldVersion(written)

	made := o.componentsOf(p, o.log)
	if find(o.Input.MachineConfigs, made.machineConfig.Name) == nil || o.holds(made) {
		o.put(p, made)
		return
	}
	switch byCommand := o.componentsOf(rendered, new(report.Log)); {
	case o.holds(byCommand):
		o.put(p, made)
	case !o.isCheck && !isPaused(written):
		o.log.Add(finding.CodeChangesAfterInstall, p.At(""),
			"the MachineConfig "+made.machineConfig.Name+" or the KubeletConfig "+made.kubeletConfig.Name+
				" in the manifests differs from what this profile generates; both are rendered as they are, "+
				"but the Node Tuning Operator may replace them, which reboots the pool",
			"remove both from the manifests, unless this release's operator has just made them from this profile")
	}
}

// warnOfOldVersion is for an install. The render command knows only v2, and a cluster converts the others.
func (o *operator) warnOfOldVersion(p *manifests.PerformanceProfile) {
	if !o.isCheck && isOldVersion(p) {
		o.log.Add(finding.CodeBootstrapDisagrees, p.At("apiVersion"),
			"the stock installer's bootstrap skips a profile of this API version, and the cluster then applies it; "+
				"the names shown are those with the profile", "write performance.openshift.io/v2, which both apply")
	}
}

func (o *operator) selectCgroups(p profile) {
	if !p.build.SelectsCgroupsV1() || p.annotation("ignore-cgroups-version") == "true" {
		return
	}
	node := optional.Value(o.out.Input.Node)
	node.Name, node.Spec.CgroupMode = "cluster", "v1"
	o.out.Input.Node = &node
}
