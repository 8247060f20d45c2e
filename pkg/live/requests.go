package live

import "slices"

// request is one "get": of a resource's objects in every namespace, or of some in one.
type request struct {
	resource, namespace string
	names               []string
	// isStatus is set for what only tells how the cluster is doing, and so changes no render.
	isStatus bool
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
		inGroup("performance.openshift.io", "performanceprofiles"),
		inGroup("tuned.openshift.io", "tuneds"),
		[]request{
			status("clusteroperators.config.openshift.io"),
			status("machineosbuilds.machineconfiguration.openshift.io"),
			stores("configmaps", operator,
				"machine-config-operator-images", "machine-config-osimageurl", "machine-config-server-ca",
				"crio-default-ulimits", "crio-default-container-runtime"),
			stores("configmaps", "openshift-config-managed", "kube-cloud-config", "kube-apiserver-client-ca"),
			stores("configmaps", "kube-system", "root-ca", "bootstrap"),
			stores("configmaps", "openshift-config"), // the Proxy and the Infrastructure choose among these
			stores("secrets", "openshift-config", "pull-secret"),
			stores("secrets", operator, "internal-release-image-tls", "internal-release-image-registry-auth"),
		},
	)
}

// largeRequests end with the MachineConfigs: by then the pools and the nodes have said which rendered ones to keep.
func largeRequests() []request {
	return []request{
		status("machineconfignodes.machineconfiguration.openshift.io"),
		status("certificatesigningrequests.certificates.k8s.io"),
		{resource: "nodes"},
		{resource: "machineconfigs.machineconfiguration.openshift.io"},
	}
}

func status(resource string) request { return request{resource: resource, isStatus: true} }

func stores(resource, namespace string, names ...string) request {
	return request{resource: resource, namespace: namespace, names: names}
}

func inGroup(group string, resources ...string) []request {
	requests := make([]request, len(resources))
	for i, resource := range resources {
		requests[i].resource = resource + "." + group
	}
	return requests
}
