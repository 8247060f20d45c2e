package bootnode

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/pod"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const healthPort = 18080

func (n *network) corednsPod(images *manifests.Images) *pod.Pod {
	const confDir, nodeIP = "/etc/coredns", "/run/nodeip-configuration"
	p := managementPod(n.namespace, "coredns")
	conf := p.Scratch("conf", confDir)
	render := n.runtimecfg(p, "render-config", images, "runtimecfg", "render", kubeconfig, "/config", "--out-dir",
		confDir)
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
	b.WriteString("# The bootstrap node's DNS. runtimecfg fills in the upstream servers.\n")
	fmt.Fprintf(&b, ". {\n    errors\n    health :%d\n    cache 30\n    reload\n", healthPort)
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
