package bootnode

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/format/pod"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/platform"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	kubeconfig     = "/etc/kubernetes/kubeconfig"
	installerFiles = "/opt/openshift/manifests"
	resources      = "/etc/kubernetes/static-pod-resources/"
)

// network is how the bootstrap node answers for the cluster's addresses.
// The release's runtimecfg program fills in the two config templates on the node.
type network struct {
	namespace                 string
	api, apiInternal, ingress []string
	// flags give runtimecfg those addresses.
	flags      []string
	keepalived bool
}

func networkOf(status *manifests.PlatformStatus, rules release.Rules) *network {
	join := func(addresses []string) string { return strings.Join(addresses, ",") }
	if hosted := platform.HostedDNS(status, rules); hosted != nil {
		n := &network{
			namespace:   "openshift-cloud-platform-infra",
			api:         hosted.APILoadBalancerIPs,
			apiInternal: hosted.APIIntLoadBalancerIPs,
			ingress:     hosted.IngressLoadBalancerIPs,
		}
		n.flags = []string{
			"--cloud-ext-lb-ips", join(n.api),
			"--cloud-int-lb-ips", join(n.apiInternal),
			"--cloud-ingress-lb-ips", join(n.ingress),
		}
		return n
	}
	details, name := platform.OnPrem(status)
	if details == nil || (name == "vsphere" && !platform.ManagesVIPs(status)) {
		return nil
	}
	return &network{
		namespace: "openshift-" + name + "-infra", keepalived: platform.ManagesVIPs(status),
		api: details.APIServerInternalIPs, apiInternal: details.APIServerInternalIPs, ingress: details.IngressIPs,
		flags: []string{"--api-vips", join(details.APIServerInternalIPs), "--ingress-vips", join(details.IngressIPs)},
	}
}

// checkedNetwork returns nil where the bootstrap node answers for no address.
func checkedNetwork(cc *manifests.ControllerConfig, rules release.Rules, log *report.Log) *network {
	infra, dns := cc.Spec.Infra, cc.Spec.DNS
	at := infra.At("status.platformStatus")
	balancer := platform.WantsHostedDNS(infra.Status.PlatformStatus, rules)
	if balancer != nil && balancer.ClusterHosted == nil {
		log.Add(finding.CodeMissingInput, at,
			"dnsType is ClusterHosted, but cloudLoadBalancerConfig.clusterHosted has no addresses",
			"render once the installer has made the load balancers")
	}
	n := networkOf(infra.Status.PlatformStatus, rules)
	if n == nil {
		return nil
	}
	for _, address := range slices.Concat(n.api, n.apiInternal, n.ingress) {
		if ip, err := netip.ParseAddr(address); err != nil || ip.Zone() != "" {
			log.Add(finding.CodeInvalidValue, at, fmt.Sprintf("%q is not an IP address", address), "correct it")
		}
	}
	if !names.IsObjectName(strings.ToLower(strings.TrimSuffix(dns.Spec.BaseDomain, "."))) {
		log.Add(finding.CodeInvalidValue, dns.At("spec.baseDomain"), "this is not a domain name", "correct it")
	}
	return n
}

func (n *network) addTo(files *layout.Files, cc *manifests.ControllerConfig, images *manifests.Images) {
	dir, dns := cc.Spec.Platform, cc.Spec.DNS
	files.Add(dir+"/manifests/coredns.yaml", doc.Encode(n.corednsPod(images)), layout.Public)
	files.AddText(dir+"/static-pod-resources/coredns/Corefile.tmpl", n.corefile(dns.Spec.BaseDomain), layout.Public)
	if n.keepalived {
		files.Add(dir+"/manifests/keepalived.yaml", doc.Encode(n.keepalivedPod(images)), layout.Public)
		files.AddText(dir+"/static-pod-resources/keepalived/keepalived.conf.tmpl", keepalivedConf(), layout.Public)
	}
}

// runtimecfg returns a container of that image, with what it reads on the host.
func (n *network) runtimecfg(p *pod.Pod, name string, images *manifests.Images, command ...string) pod.Container {
	c := pod.NewContainer(name, images.BaremetalRuntimeCfg,
		p.Host("kubeconfig", kubeconfig, kubeconfig),
		p.Host("templates", resources+p.Name, "/config"),
		p.Host("installer", installerFiles, installerFiles))
	c.Command = slices.Concat(command, n.flags, []string{"--cluster-config", installerFiles + "/cluster-config.yaml"})
	return c
}

func request(c *pod.Container) {
	c.Resources.Requests = map[string]string{"cpu": "100m", "memory": "200Mi"}
}
