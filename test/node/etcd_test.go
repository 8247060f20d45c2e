//go:build e2e

package node

import (
	"strings"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const (
	etcdPod      = "/etc/kubernetes/manifests/etcd-member.yaml"
	etcdResource = "/etc/kubernetes/static-pod-resources/etcd-member/"
)

func etcdctl(args ...string) []string {
	return append([]string{
		"etcdctl", "--endpoints=https://" + nodeIP + ":2379", "--cacert=ca.crt", "--cert=admin.crt", "--key=admin.key",
		"--dial-timeout=10s", "--command-timeout=10s",
	}, args...)
}

func etcdPodFields(template string) []string {
	return kubectl("get", "pod", "--namespace=openshift-etcd", "etcd-member-"+nodeName, "--output=jsonpath="+template)
}

// The test does the operator's part, which is to write the member's certificates and settings.
func (n node) operatedEtcdRuns() {
	const waiting = "{.status.phase} {.status.initContainerStatuses[0]['name', 'started']}"
	n.awaitOutput("Pending wait-for-operator true", etcdPodFields(waiting)...)
	for _, name := range []string{"ca.crt", "peer.key", "peer.crt"} {
		n.putOnNode(etcdResource+name, n.read(name))
	}
	n.putOnNode(etcdResource+"member.env", "ETCD_INITIAL_CLUSTER="+nodeName+"=https://"+nodeName+":2380\n")
	n.awaitOutput("OK\n", etcdctl("put", "key", "kept")...)
}

// No daemon updates this node, so the test copies the new pod to it. The member keeps its certificates, and with
// its data gone it has only DNS from which to learn of its cluster.
func (n node) standaloneEtcdRuns() {
	assets := n.assets()
	unmanaged := strings.Replace(string(assets["manifests/etcd.yaml"].Data), "State: Managed", "State: Unmanaged", 1)
	n.render(fixture.With(assets, "manifests/etcd.yaml", unmanaged), "unmanaged")
	n.onNode("rm " + etcdResource + "member.env; mv /var/lib/etcd /var/lib/etcd.old")
	n.putOnNode(etcdPod, n.shown("unmanaged", etcdPod))
	n.awaitOutput("Running request-certificate", etcdPodFields("{.status.phase} {.spec.initContainers[0].name}")...)
	n.awaitOutput("", etcdctl("get", "key")...)
}
