package bootnode

import (
	"fmt"
	"net/netip"
	"regexp"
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
	healthPort     = 18080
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
		n := &network{namespace: "openshift-cloud-platform-infra", api: hosted.APILoadBalancerIPs, apiInternal: hosted.APIIntLoadBalancerIPs, ingress: hosted.IngressLoadBalancerIPs}
		n.flags = []string{"--cloud-ext-lb-ips", join(n.api), "--cloud-int-lb-ips", join(n.apiInternal), "--cloud-ingress-lb-ips", join(n.ingress)}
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

func writeNetworking(files *layout.Files, cc *manifests.ControllerConfig, images *manifests.Images, rules release.Rules, log *report.Log) {
	infra, dns := cc.Spec.Infra, cc.Spec.DNS
	if config := platform.WantsHostedDNS(infra.Status.PlatformStatus, rules); config != nil && config.ClusterHosted == nil {
		log.Add(finding.CodeMissingInput, infra.At("status.platformStatus"), "dnsType is ClusterHosted, but cloudLoadBalancerConfig.clusterHosted has no addresses",
			"render once the installer has made the load balancers")
	}
	n := networkOf(infra.Status.PlatformStatus, rules)
	if n == nil {
		return
	}
	for _, address := range slices.Concat(n.api, n.apiInternal, n.ingress) {
		if ip, err := netip.ParseAddr(address); err != nil || ip.Zone() != "" {
			log.Add(finding.CodeInvalidValue, infra.At("status.platformStatus"), fmt.Sprintf("%q is not an IP address", address), "correct it")
		}
	}
	if !names.IsObjectName(strings.ToLower(strings.TrimSuffix(dns.Spec.BaseDomain, "."))) {
		log.Add(finding.CodeInvalidValue, dns.At("spec.baseDomain"), "this is not a domain name", "correct it")
	}
	dir := cc.Spec.Platform
	files.Add(dir+"/manifests/coredns.yaml", doc.Encode(n.corednsPod(images)), layout.Public)
	files.AddText(dir+"/static-pod-resources/coredns/Corefile.tmpl", n.corefile(dns.Spec.BaseDomain), layout.Public)
	if n.keepalived {
		files.Add(dir+"/manifests/keepalived.yaml", doc.Encode(n.keepalivedPod(images)), layout.Public)
		files.AddText(dir+"/static-pod-resources/keepalived/keepalived.conf.tmpl", keepalivedConf, layout.Public)
	}
}

// runtimecfg returns a container of that image, with what it reads on the host.
func (n *network) runtimecfg(p *pod.Pod, name string, images *manifests.Images, command ...string) pod.Container {
	c := pod.NewContainer(name, images.BaremetalRuntimeCfg,
		p.Host("kubeconfig", kubeconfig, kubeconfig), p.Host("templates", resources+p.Name, "/config"), p.Host("installer", installerFiles, installerFiles))
	c.Command = slices.Concat(command, n.flags, []string{"--cluster-config", installerFiles + "/cluster-config.yaml"})
	return c
}

func request(c *pod.Container) {
	c.Resources.Requests = map[string]string{"cpu": "100m", "memory": "200Mi"}
}

func (n *network) corednsPod(images *manifests.Images) *pod.Pod {
	const confDir, nodeIP = "/etc/coredns", "/run/nodeip-configuration"
	p := managementPod(n.namespace, "coredns")
	conf := p.Scratch("conf", confDir)
	render := n.runtimecfg(p, "render-config", images, "runtimecfg", "render", kubeconfig, "/config", "--out-dir", confDir)
	render.VolumeMounts = append(render.VolumeMounts, conf, p.Host("node-ip", nodeIP, nodeIP))

	serve := pod.NewContainer("coredns", images.CoreDNS, conf)
	serve.Args = []string{"--conf", confDir + "/Corefile"}
	serve.LivenessProbe = pod.Probe{InitialDelaySeconds: 60, TimeoutSeconds: 5, FailureThreshold: 5}
	serve.LivenessProbe.HTTPGet.Path, serve.LivenessProbe.HTTPGet.Port = "/health", healthPort
	request(&serve)
	p.Spec.InitContainers, p.Spec.Containers = []pod.Container{render}, []pod.Container{serve}
	return p
}

// corefile answers for the API and the routes, and forwards all else. A name's
// other address family gets an empty answer, so that it is not looked up outside.
func (n *network) corefile(domain string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "# The bootstrap node's DNS. runtimecfg fills in the upstream servers.\n. {\n    errors\n    health :%d\n    cache 30\n    reload\n", healthPort)
	b.WriteString("    forward .{{range .DNSUpstreams}} {{.}}{{end}} {\n        policy sequential\n    }\n")
	suffix := regexp.QuoteMeta("."+strings.TrimSuffix(domain, ".")+".") + "$"
	for _, record := range []struct {
		pattern   string
		addresses []string
	}{{"^api", n.api}, {"^api-int", n.apiInternal}, {`^.+\.apps`, n.ingress}} {
		if len(record.addresses) == 0 {
			continue
		}
		address, own, other := record.addresses[0], "A", "AAAA"
		if strings.Contains(address, ":") {
			own, other = other, own
		}
		const block = "    template IN %s %s {\n        match %s\n%s        fallthrough\n    }\n"
		answer := fmt.Sprintf("        answer \"{{`{{ .Name }}`}} 60 IN %s %s\"\n", own, address)
		fmt.Fprintf(&b, block, own, domain, record.pattern+suffix, answer)
		fmt.Fprintf(&b, block, other, domain, record.pattern+suffix, "")
	}
	return b.String() + "}\n"
}

func (n *network) keepalivedPod(images *manifests.Images) *pod.Pod {
	p := managementPod(n.namespace, "keepalived")
	conf, run := p.Host("conf", "/etc/keepalived", "/etc/keepalived"), p.Scratch("run", "/var/run/keepalived")

	vrrp := pod.NewContainer("keepalived", images.Keepalived, conf, run)
	vrrp.Command = []string{"/bin/bash", "-c", pod.Literal(keepalivedSupervisor)}
	vrrp.Env = []pod.Env{{Name: "NSS_SDB_USE_CACHE", Value: "no"}}
	vrrp.SecurityContext.Privileged = true
	vrrp.LivenessProbe = pod.Probe{InitialDelaySeconds: 20}
	vrrp.LivenessProbe.Exec.Command = []string{"/bin/bash", "-c", keepalivedAlive}

	monitor := n.runtimecfg(p, "keepalived-monitor", images,
		"dynkeepalived", kubeconfig, "/config/keepalived.conf.tmpl", "/etc/keepalived/keepalived.conf", "--check-interval", "5s")
	monitor.VolumeMounts = append(monitor.VolumeMounts, conf, run)
	monitor.Env = []pod.Env{{Name: "ENABLE_UNICAST", Value: "yes"}, {Name: "IS_BOOTSTRAP", Value: "yes"}, {Name: "POD_NAMESPACE", Value: n.namespace}}
	request(&vrrp)
	request(&monitor)
	p.Spec.Containers = []pod.Container{vrrp, monitor}
	return p
}

// keepalivedSupervisor obeys the monitor, which writes "reload" or "stop" to a socket.
const keepalivedSupervisor = `set -u
run=/var/run/keepalived
conf=/etc/keepalived/keepalived.conf

obey() {
  case $1 in
    reload)
      rm -f "$run/stopped"
      pkill -HUP -o -x keepalived || /usr/sbin/keepalived --use-file "$conf" --vrrp --dont-fork --log-console --log-detail &
      ;;
    stop)
      touch "$run/stopped"
      pkill -TERM -o -x keepalived
      ;;
  esac
}

# Once the masters hold the address, a restart must not take it back.
if [ -s "$conf" ] && [ ! -e "$run/stopped" ]; then
  obey reload
fi
socat -u "UNIX-LISTEN:$run/keepalived.sock,fork,unlink-early" STDOUT | while read -r order; do
  echo "order from the monitor: $order"
  obey "$order"
done
`

const keepalivedAlive = "[ ! -s /etc/keepalived/keepalived.conf ] || [ -e /var/run/keepalived/stopped ] || pgrep -x keepalived"

// keepalivedConf must agree with the masters' in router ID and password. Its
// priority puts the bootstrap node above a master whose API is not yet up.
const keepalivedConf = `# The bootstrap node holds each API address until the masters can.
{{- range $index, $family := .Configs}}
{{- $cluster := $family.Cluster}}

vrrp_instance {{$cluster.Name}}_API_{{$index}} {
    interface {{$family.VRRPInterface}}
    virtual_ipaddress {
        {{$cluster.APIVIP}}/{{$cluster.VIPNetmask}} label vip
    }
    virtual_router_id {{$cluster.APIVirtualRouterID}}
    authentication {
        auth_type PASS
        auth_pass {{$cluster.Name}}_api_vip
    }
    state BACKUP
    priority 70
    advert_int 1
    {{- if $family.EnableUnicast}}
    unicast_src_ip {{$family.NonVirtualIP}}
    unicast_peer {
        {{- range $family.LBConfig.Backends}}
        {{.Address}}
        {{- end}}
    }
    {{- end}}
}
{{- end}}
`
