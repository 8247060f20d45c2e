package live

import "slices"

// request is one "get": of a resource's objects in every namespace, or of some in one.
type request struct {
	resource, namespace string
	names               []string
}

func (r request) args() []string {
	scope := "--all-namespaces"
	if r.namespace != "" {
		scope = "--namespace=" + r.namespace
	}
	return append([]string{"get", "--output=json", "--ignore-not-found", r.resource, scope}, r.names...)
}

// name is what findings call the answer.
func (r request) name() string {
	if r.namespace == "" {
		return "cluster:" + r.resource
	}
	return "cluster:" + r.namespace + "/" + r.resource
}

// smallRequests ask for no secret but those that reach nodes.
func smallRequests() []request {
	const operator = "openshift-machine-config-operator"
	return slices.Concat(
		inGroup("machineconfiguration.openshift.io", "machineconfigpools", "kubeletconfigs", "containerruntimeconfigs",
			"controllerconfigs", "machineosconfigs", "osimagestreams", "internalreleaseimages"),
		inGroup("config.openshift.io", "infrastructures", "networks", "proxies", "dnses", "featuregates", "nodes",
			"apiservers", "images", "clusterversions", "imagedigestmirrorsets", "imagetagmirrorsets",
			"clusterimagepolicies", "imagepolicies", "criocredentialproviderconfigs"),
		inGroup("operator.openshift.io", "etcds", "imagecontentsourcepolicies", "machineconfigurations"),
		[]request{
			{"configmaps", operator, []string{
				"machine-config-operator-images", "machine-config-osimageurl", "machine-config-server-ca",
				"crio-default-ulimits", "crio-default-container-runtime",
			}},
			{"configmaps", "openshift-config-managed", []string{"kube-cloud-config", "kube-apiserver-client-ca"}},
			{"configmaps", "kube-system", []string{"root-ca", "bootstrap"}},
			{"configmaps", "openshift-config", nil}, // the Proxy and the Infrastructure choose among these
			{"secrets", "openshift-config", []string{"pull-secret"}},
			{"secrets", operator, []string{"internal-release-image-tls", "internal-release-image-registry-auth"}},
		},
	)
}

// largeRequests end with the MachineConfigs: by then the pools and the nodes have said which rendered ones to keep.
func largeRequests() []request {
	return []request{{resource: "nodes"}, {resource: "machineconfigs.machineconfiguration.openshift.io"}}
}

func inGroup(group string, resources ...string) []request {
	requests := make([]request, len(resources))
	for i, resource := range resources {
		requests[i].resource = resource + "." + group
	}
	return requests
}
