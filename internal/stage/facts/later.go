package facts

import (
	"net/url"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/platform"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// WarnOfLaterChanges reports the inputs of an install that another operator
// changes soon after, so that the cluster renders a new name.
func WarnOfLaterChanges(in *manifests.Input, rules release.Rules, log *report.Log) {
	// HyperShift gives its nodes its own list, whatever the network operator adds.
	isSelfManaged := in.Infrastructure != nil && in.Infrastructure.Status.ControlPlaneTopology != platform.Hosted
	if in.Proxy != nil && in.Network != nil && isSelfManaged {
		warnOfNoProxy(in, log)
	}
	if in.Infrastructure != nil && !isSelfManaged && hidden.In(in).FromInstaller && in.Payload.Profile == "" {
		log.Add(finding.CodeIncompleteInput, in.Infrastructure.At("status.controlPlaneTopology"),
			"these are the installer's files, so the names are those of a self-managed cluster; "+
				"HyperShift uses other feature gates and image policies, and gets other names",
			"for a NodePool, give as the assets the files that HyperShift's ignition server renders from")
	}
	if infra := in.Infrastructure; infra != nil && infra.Status.PlatformStatus != nil {
		hosted := platform.HostedDNS(infra.Status.PlatformStatus, rules)
		if hosted != nil && len(hosted.IngressLoadBalancerIPs) == 0 {
			log.Add(finding.CodeChangesAfterInstall, infra.At("status.platformStatus"),
				"the ingress operator will add ingressLoadBalancerIPs, which nodes' DNS config holds",
				"expect the nodes to update once more after the install")
		}
	}
	for _, o := range in.Foreign {
		switch o.Kind {
		case "Network":
			log.Add(finding.CodeChangesAfterInstall, o.At("spec.defaultNetwork.ovnKubernetesConfig.ipsecConfig"),
				"the network operator will add MachineConfigs for IPsec",
				"add them to the install's manifests, or expect the nodes to update once more")
		case names.KindProfile:
			isIt := func(p manifests.PerformanceProfile) bool { return p.Name == o.Name }
			if log.Refused() || slices.ContainsFunc(in.PerformanceProfiles, isIt) {
				continue // the reader has said what is wrong with it, or the tuning stage renders it
			}
			log.Add(finding.CodeChangesAfterInstall, o.At(""),
				"the Node Tuning Operator makes a MachineConfig and a KubeletConfig from this",
				"give the whole profile, and not only its name")
		}
	}
}

func warnOfNoProxy(in *manifests.Input, log *report.Log) {
	spec, status := in.Proxy.Spec.ProxyStatus, in.Proxy.Status
	if spec.HTTPProxy != status.HTTPProxy || spec.HTTPSProxy != status.HTTPSProxy {
		log.Add(finding.CodeChangesAfterInstall, in.Proxy.At("status"),
			"nodes use the status, which differs from the spec until the network operator copies it",
			"set the proxy in install-config.yaml, so that the installer writes both")
		return
	}
	if status.HTTPProxy+status.HTTPSProxy == "" || status.NoProxy == "*" {
		return
	}
	always := []string{".cluster.local", ".svc", "127.0.0.1", "localhost"}
	want := slices.Concat(always, in.Network.Spec.ServiceNetwork, strings.Split(spec.NoProxy, ","))
	for _, network := range in.Network.Spec.ClusterNetwork {
		want = append(want, network.CIDR)
	}
	if api, err := url.Parse(in.Infrastructure.Status.APIServerInternalURL); err == nil {
		want = append(want, api.Hostname())
	}
	have := strings.Split(status.NoProxy, ",")
	want = slices.DeleteFunc(want, func(entry string) bool { return entry == "" || slices.Contains(have, entry) })
	slices.Sort(want)
	if len(want) > 0 {
		message := "the network operator will add " + strings.Join(slices.Compact(want), ", ")
		const remedy = "add them, and keep the list sorted"
		log.Add(finding.CodeChangesAfterInstall, in.Proxy.At("status.noProxy"), message, remedy)
	}
}
