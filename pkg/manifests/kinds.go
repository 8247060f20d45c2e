package manifests

import (
	"slices"
	"strings"
)

const (
	machineGroup  = "machineconfiguration.openshift.io"
	configGroup   = "config.openshift.io"
	operatorGroup = "operator.openshift.io"
	addonsGroup   = "bootstrap-render"

	operatorNamespace = "openshift-machine-config-operator"
	configNamespace   = "openshift-config"
	managedNamespace  = "openshift-config-managed"
	systemNamespace   = "kube-system"
)

// clusterNamespaces hold the ConfigMaps and the Secret that a render reads.
func clusterNamespaces() []string {
	return []string{operatorNamespace, configNamespace, managedNamespace, systemNamespace}
}

// kind is a kind of object that we know.
type kind struct {
	group, name string
	// versions are those that some promised release serves.
	versions string
	// only is the one name that the cluster reads, if it reads only one.
	only string
	// distinct is set if no other project is likely to have a kind of this name.
	distinct bool
}

var kinds = [...]kind{
	{machineGroup, "MachineConfig", "v1", "", true},
	{machineGroup, "MachineConfigPool", "v1", "", true},
	{machineGroup, "KubeletConfig", "v1", "", true},
	{machineGroup, "ContainerRuntimeConfig", "v1", "", true},
	{machineGroup, "ControllerConfig", "v1", "", false},
	{machineGroup, "PinnedImageSet", "v1 v1alpha1", "", true},
	{machineGroup, "MachineOSConfig", "v1 v1alpha1", "", true},
	{machineGroup, "MachineOSBuild", "v1 v1alpha1", "", false},
	{machineGroup, "MachineConfigNode", "v1 v1alpha1", "", false},
	{machineGroup, "OSImageStream", "v1 v1alpha1", "cluster", true},
	{machineGroup, "InternalReleaseImage", "v1 v1alpha1", "cluster", true},
	{configGroup, "Infrastructure", "v1", "cluster", false},
	{configGroup, "Network", "v1", "cluster", false},
	{configGroup, "Proxy", "v1", "cluster", false},
	{configGroup, "DNS", "v1", "cluster", false},
	{configGroup, "FeatureGate", "v1", "cluster", false},
	{configGroup, "Node", "v1", "cluster", false},
	{configGroup, "APIServer", "v1", "cluster", false},
	{configGroup, "Image", "v1", "cluster", false},
	{configGroup, "ClusterVersion", "v1", "version", false},
	{configGroup, "ImageDigestMirrorSet", "v1", "", true},
	{configGroup, "ImageTagMirrorSet", "v1", "", true},
	{configGroup, "ClusterImagePolicy", "v1 v1alpha1", "", true},
	{configGroup, "ImagePolicy", "v1 v1alpha1", "", false},
	{configGroup, "CRIOCredentialProviderConfig", "v1 v1alpha1", "cluster", false},
	{operatorGroup, "ImageContentSourcePolicy", "v1alpha1", "", true},
	{operatorGroup, "Etcd", "v1", "cluster", false},
	{operatorGroup, "Network", "v1", "cluster", false},
	{operatorGroup, "MachineConfiguration", "v1", "cluster", false},
	{"performance.openshift.io", "PerformanceProfile", "v2 v1 v1alpha1", "", false},
	{addonsGroup, "Addons", "v1", "", false},
}

func (k kind) apiVersion() string { return k.group + "/" + strings.Fields(k.versions)[0] }

// usualAPIVersion returns "" for a kind that we do not know.
func usualAPIVersion(kindName string) string {
	if kindName == "ConfigMap" || kindName == "Secret" {
		return "v1"
	}
	for _, k := range kinds {
		if k.name == kindName {
			return k.apiVersion()
		}
	}
	return ""
}

// kind returns the document's kind, if it is one that we know.
func (d *document) kind() (kind, bool) {
	group := d.group()
	i := slices.IndexFunc(kinds[:], func(k kind) bool { return k.name == d.Kind && k.group == group })
	if i < 0 {
		return kind{}, false
	}
	return kinds[i], true
}

func (d *document) isKnown() bool {
	_, isKnown := d.kind()
	return isKnown
}

// isStore knows a ConfigMap or a Secret.
func (d *document) isStore() bool {
	return d.APIVersion == "v1" && (d.Kind == "ConfigMap" || d.Kind == "Secret")
}
