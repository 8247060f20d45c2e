package lint

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/format/quantity"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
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
			const message = "this has no effect: only the Machine Config Daemon applies it, " +
				"and a node that boots from the embedded templates does not run that daemon"
			log.Add(finding.CodeIgnoredByEmbedded, at, message,
				"remove it, and set it in the node's OS image instead; "+useTheReleasesTemplates)
		}
	}
	for _, f := range users {
		needsDaemon(len(f.Spec.KernelArguments) > 0, f.At("spec.kernelArguments"))
		needsDaemon(f.Spec.KernelType != "" && f.Spec.KernelType != "default", f.At("spec.kernelType"))
		needsDaemon(len(f.Spec.Extensions) > 0, f.At("spec.extensions"))
		needsDaemon(f.Spec.FIPS, f.At("spec.fips"))
		needsDaemon(f.Spec.OSImageURL != "", f.At("spec.osImageURL"))
		warnOfUnread(f, log)
	}
	for _, config := range in.RuntimeConfigs {
		warnOfOverlaySize(config, log)
	}
	node := optional.Value(in.Node)
	needsDaemon(node.Spec.CgroupMode == "v1", node.At("spec.cgroupMode"))

	lacks := func(isSet bool, field, what string) {
		if isSet {
			message := "this has no effect: the embedded templates have no " + what
			log.Add(finding.CodeIgnoredByEmbedded, infra.At("status."+field), message,
				"remove the setting; "+useTheReleasesTemplates)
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

// Only the units of a release's own templates read these paths and variables.
var (
	releasesPath = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^/etc/(default/nodeip-configuration$|kubernetes/kubelet-workaround$|` +
			`(nmstate/openshift|openshift/kubelet\.conf\.d|ovnk)/)`)
	})
	releasesVariable = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\bKUBELET_(NODE_IPS|PROVIDERID)=`)
	})
)

// warnOfUnread reports what a MachineConfig writes for a unit that only an OpenShift node has.
func warnOfUnread(f *merge.Fragment, log *report.Log) {
	warn := func(item merge.Item, what string) {
		message := "this has no effect: no unit of the embedded templates reads " + what
		(&cluster{log: log}).report(finding.CodeIgnoredByEmbedded, origin{f, item}, "", message,
			"remove it, or add a unit that reads it; "+useTheReleasesTemplates)
	}
	checkVariables := func(item merge.Item, text []byte) {
		if !bytes.Contains(text, []byte("KUBELET_")) {
			return // the pattern is slow on a large file
		}
		if variable := releasesVariable().Find(text); variable != nil {
			warn(item, strings.TrimSuffix(string(variable), "="))
		}
	}
	config := optional.Value(f.Config)
	for _, file := range config.Storage.Files {
		item := merge.Item{Kind: merge.File, Name: file.Path}
		if path := releasesPath().FindString(file.Path); path != "" {
			warn(item, path)
		} else if text, err := ignition.Decode(file.Contents); err == nil { // other checks report bad contents
			checkVariables(item, text)
		}
	}
	for _, unit := range config.Systemd.Units {
		checkVariables(merge.Item{Kind: merge.Unit, Name: unit.Name}, []byte(optional.Value(unit.Contents)))
		for _, dropin := range unit.Dropins {
			item := merge.Item{Kind: merge.Dropin, Name: unit.Name + ".d/" + dropin.Name}
			checkVariables(item, []byte(optional.Value(dropin.Contents)))
		}
	}
}

func warnOfOverlaySize(config manifests.ContainerRuntimeConfig, log *report.Log) {
	text := optional.Value(config.Spec.ContainerRuntimeConfig).OverlaySize
	if size, err := quantity.Parse(string(text)); err == nil && size.Value != 0 {
		log.Add(finding.CodeIgnoredByEmbedded, config.At("spec.containerRuntimeConfig.overlaySize"),
			"with this, CRI-O and podman fail unless /var/lib/containers is on XFS with project quotas, "+
				"which CoreOS has and the embedded templates do not set up",
			"remove it, or mount such a file system there with the option prjquota")
	}
}
