package lint

import (
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/platform"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const useTheReleasesTemplates = "for an OpenShift node, render with --release or the release's own --templates"

// IgnoredByEmbedded warns of each setting that has no effect on a node that boots from the embedded templates.
// infra is the Infrastructure that the templates print.
func IgnoredByEmbedded(
	in *manifests.Input, infra *manifests.Infrastructure, users []*merge.Fragment, rules release.Rules, log *report.Log,
) {
	needsDaemon := func(isSet bool, at finding.Place) {
		if isSet {
			const message = "this has no effect: the Machine Config Daemon applies it, " +
				"and the embedded templates run none"
			log.Add(finding.CodeIgnoredByEmbedded, at, message,
				"set it in the node's OS image; "+useTheReleasesTemplates)
		}
	}
	for _, f := range users {
		needsDaemon(len(f.Spec.KernelArguments) > 0, f.At("spec.kernelArguments"))
		needsDaemon(f.Spec.KernelType != "" && f.Spec.KernelType != "default", f.At("spec.kernelType"))
		needsDaemon(len(f.Spec.Extensions) > 0, f.At("spec.extensions"))
		needsDaemon(f.Spec.FIPS, f.At("spec.fips"))
		needsDaemon(f.Spec.OSImageURL != "", f.At("spec.osImageURL"))
	}
	node := ignition.Value(in.Node)
	needsDaemon(node.Spec.CgroupMode == "v1", node.At("spec.cgroupMode"))

	lacks := func(isSet bool, field, what string) {
		if isSet {
			message := "this has no effect: the embedded templates have no " + what
			log.Add(finding.CodeIgnoredByEmbedded, infra.At("status."+field), message, useTheReleasesTemplates)
		}
	}
	status := infra.Status
	onPrem, _ := platform.OnPrem(status.PlatformStatus)
	lacks(onPrem != nil && len(onPrem.APIServerInternalIPs) > 0 && platform.ManagesVIPs(status.PlatformStatus),
		"platformStatus", "pods that hold the virtual IPs")
	lacks(platform.WantsHostedDNS(status.PlatformStatus, rules) != nil, "platformStatus", "pod for cluster-hosted DNS")
	lacks(status.ControlPlaneTopology == platform.TwoNode, "controlPlaneTopology", "fencing")
	lacks(status.CPUPartitioning == "AllNodes", "cpuPartitioning",
		"workload partitioning, which needs OpenShift's kubelet")
}
