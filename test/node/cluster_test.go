//go:build e2e

package node

import (
	"errors"
	"strings"
)

const adminKubeconfig = `apiVersion: v1
kind: Config
current-context: admin
contexts: [{name: admin, context: {cluster: demo, user: admin}}]
clusters: [{name: demo, cluster: {server: "https://127.0.0.1:6443", certificate-authority: ca.crt}}]
users: [{name: admin, user: {client-certificate: admin.crt, client-key: admin.key}}]
`

func kubectl(args ...string) []string {
	return append([]string{"kubectl", "--kubeconfig=kubeconfig", "--cache-dir=cache", "--request-timeout=2m"}, args...)
}

// startDNS answers for the example's domain, and knows no other.
func (l lab) startDNS() {
	l.serve("dnsmasq", "dnsmasq", "--no-daemon", "--conf-file=/dev/null", "--no-resolv", "--no-hosts", "--local=/#/",
		"--listen-address=127.0.0.1", "--bind-interfaces",
		"--host-record=api-int."+domain+",mirror."+domain+","+hostIP, "--host-record="+nodeName+","+nodeIP,
		"--srv-host=_etcd-server-ssl._tcp."+domain+","+nodeName+",2380")
}

// startCluster runs a control plane that lets the token of examples/node-kubeconfig ask for a node's certificate.
func (l lab) startCluster() {
	l.write("kubeconfig", adminKubeconfig)
	l.write("tokens", "made-up,new-node,1,system:bootstrappers\n")
	const etcd = "http://127.0.0.1:12379"
	l.serve("etcd", "etcd", "--data-dir=etcd-data", "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls=http://127.0.0.1:12380")
	l.serve("kube-apiserver", "kube-apiserver", "--etcd-servers="+etcd, "--bind-address=127.0.0.1",
		"--advertise-address="+hostIP, "--endpoint-reconciler-type=none", "--service-cluster-ip-range=172.30.0.0/16",
		"--tls-cert-file=server.crt", "--tls-private-key-file=server.key", "--client-ca-file=ca.crt",
		"--token-auth-file=tokens", "--authorization-mode=Node,RBAC", "--enable-admission-plugins=NodeRestriction",
		"--service-account-issuer=test", "--service-account-key-file=server.key",
		"--service-account-signing-key-file=server.key", "--allow-privileged",
		"--kubelet-certificate-authority=ca.crt", "--kubelet-preferred-address-types=InternalIP",
		"--kubelet-client-certificate=admin.crt", "--kubelet-client-key=admin.key")
	l.awaitOutput("ok", kubectl("get", "--raw=/readyz")...)
	l.serve("kube-controller-manager", "kube-controller-manager", "--kubeconfig=kubeconfig", "--secure-port=0",
		"--leader-elect=false", "--controllers=csrapproving,csrsigning",
		"--cluster-signing-cert-file=ca.crt", "--cluster-signing-key-file=ca.key")
	for _, role := range []string{"certificates.k8s.io:certificatesigningrequests:nodeclient", "node-bootstrapper"} {
		l.run(kubectl("create", "clusterrolebinding", role, "--clusterrole=system:"+role,
			"--group=system:bootstrappers")...)
	}
	l.run(kubectl("create", "namespace", "openshift-etcd")...)
}

// approveServingCertificate does what Kubernetes leaves to an administrator, and waits until the kubelet serves.
func (l lab) approveServingCertificate() {
	l.Helper()
	l.await(func() error {
		requests, err := l.try(kubectl("get", "csr", "--output=name",
			"--field-selector=spec.signerName=kubernetes.io/kubelet-serving")...)
		if err != nil || requests == "" {
			return errors.Join(errors.New("the kubelet has not asked for a serving certificate"), err)
		}
		_, approving := l.try(kubectl(append([]string{"certificate", "approve"}, strings.Fields(requests)...)...)...)
		_, asking := l.try(askKubelet("healthz")...)
		return errors.Join(approving, asking)
	})
}

func askKubelet(page string) []string {
	return kubectl("get", "--raw=/api/v1/nodes/"+nodeName+"/proxy/"+page)
}

func nodeFields(template string) []string {
	return kubectl("get", "node", nodeName, "--output=jsonpath="+template)
}
