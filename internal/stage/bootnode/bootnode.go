// Package bootnode writes the bootstrap node's own files: what upstream's first
// program writes, under the same names.
package bootnode

import (
	"encoding/base64"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/format/pod"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	handOver             = "bootstrap/manifests/"
	controllerConfigFile = "machineconfigcontroller-controllerconfig.yaml"
)

// Files returns those of an install with the given built-in pools.
func Files(
	in *manifests.Input, cc *manifests.ControllerConfig, roles []string, rules release.Rules, log *report.Log,
) []layout.File {
	var files layout.Files
	files.Add(handOver+controllerConfigFile, doc.Encode(cc), layout.Secret)
	files.Add(handOver+"machineconfigcontroller-pull-secret", doc.Encode(pullSecret(in.PullSecret.Data)), layout.Secret)
	for _, name := range roles {
		files.Add(handOver+name+".machineconfigpool.yaml", doc.Encode(pools.BuiltIn(name)), layout.Public)
	}
	files.Add("bootstrap/machineconfigoperator-bootstrap-pod.yaml", doc.Encode(serverPod(&in.Payload)), layout.Public)
	files.Add("manifests/csr-bootstrap-role-binding.yaml", doc.Encode(bootstrapperBinding()), layout.Public)
	clientCA := initialCA(in.KubeCA.Data)
	files.Add("manifests/kube-apiserver-serving-ca-configmap.yaml", doc.Encode(clientCA), layout.Public)
	if n := checkedNetwork(cc, rules, log); n != nil {
		n.addTo(&files, cc, &in.Payload.Images)
	}
	if files.Err != nil {
		log.Add(finding.CodeInvalidValue, finding.Place{}, files.Err.Error(), "remove the character from the input")
	}
	return files.List
}

func header(apiVersion, kind, namespace, name string) manifests.Object {
	metadata := manifests.Metadata{Namespace: namespace, Name: name}
	return manifests.Object{APIVersion: apiVersion, Kind: kind, Metadata: metadata}
}

// dataObject is a ConfigMap or a Secret.
type dataObject struct {
	manifests.Object
	Type string            `json:"type,omitempty"`
	Data map[string]string `json:"data"`
}

func pullSecret(json []byte) dataObject {
	return dataObject{
		header("v1", "Secret", "openshift-config", "pull-secret"), "kubernetes.io/dockerconfigjson",
		map[string]string{".dockerconfigjson": base64.StdEncoding.EncodeToString(json)},
	}
}

// initialCA is where the cluster's operator finds the bundle until the install is over.
func initialCA(bundle []byte) dataObject {
	text := strings.TrimRight(strings.ReplaceAll(string(bundle), "\r\n", "\n"), "\n")
	if text != "" {
		text += "\n"
	}
	m := dataObject{Object: header("v1", "ConfigMap", "openshift-config", "initial-kube-apiserver-server-ca")}
	m.Data = map[string]string{"ca-bundle.crt": text}
	m.Annotations = map[string]string{"openshift.io/owning-component": "Machine Config Operator"}
	return m
}

type roleBinding struct {
	manifests.Object
	Subjects []manifests.Reference `json:"subjects"`
	RoleRef  map[string]string     `json:"roleRef"`
}

// bootstrapperBinding lets new nodes ask for their certificates.
func bootstrapperBinding() roleBinding {
	const group = "rbac.authorization.k8s.io"
	return roleBinding{
		header(group+"/v1", "ClusterRoleBinding", "", "system-bootstrap-node-bootstrapper"),
		[]manifests.Reference{
			{Kind: "ServiceAccount", Namespace: "openshift-machine-config-operator", Name: "node-bootstrapper"},
		},
		map[string]string{"apiGroup": group, "kind": "ClusterRole", "name": "system:node-bootstrapper"},
	}
}

func managementPod(namespace, name string) *pod.Pod {
	p := pod.New(namespace, name)
	p.Annotations = map[string]string{
		"target.workload.openshift.io/management": `{"effect": "PreferredDuringScheduling"}`,
	}
	return p
}

// serverPod serves the masters their config. Where bootkube.sh has not put a
// render in place, it has upstream's controller make one first.
func serverPod(payload *manifests.Payload) *pod.Pod {
	const given, served = "/etc/mcc/bootstrap", "/etc/mcs/bootstrap"
	image, version := payload.Images.MachineConfigOperator, "--payload-version="+pod.Literal(payload.Version)
	p := managementPod("", "bootstrap-machine-config-operator")
	rendered := p.Host("rendered", served, served)

	render := pod.NewContainer("machine-config-controller", image, p.Host("manifests", given, given), rendered)
	// The controller takes only a ControllerConfig that has its own version string, which no payload records.
	const unlessRendered = `test -e ` + served + "/machine-pools/master.yaml && exit\n" +
		"version=`\"$0\" version | sed -E 's/^[^ ]+ //; s/-([0-9a-f]+|was-not-built-properly)$//'`\n" +
		`sed -i "/generated-by-version:/s|: .*|: '$version'|" ` + given + "/" + controllerConfigFile + "\n" +
		`exec "$0" "$@"`
	render.Command = []string{"/bin/sh", "-c", unlessRendered, "/usr/bin/machine-config-controller"}
	render.Args = []string{
		"bootstrap", "--manifest-dir=" + given, "--dest-dir=" + served,
		"--pull-secret=" + given + "/machineconfigcontroller-pull-secret", version,
	}

	serve := pod.NewContainer("machine-config-server", image,
		p.Host("certificates", "/etc/ssl/mcs", "/etc/ssl/mcs"),
		p.Host("kubeconfig", "/etc/mcs/kubeconfig", "/etc/kubernetes/kubeconfig"),
		rendered)
	serve.Command, serve.Args = []string{"/usr/bin/machine-config-server"}, []string{"bootstrap", version}

	render.SecurityContext.Privileged, serve.SecurityContext.Privileged = true, true
	p.Spec.InitContainers, p.Spec.Containers = []pod.Container{render}, []pod.Container{serve}
	return p
}
