package manifests

import (
	"cmp"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Payload is what a release brings. One value can serve any number of inputs.
type Payload struct {
	// Version, such as "4.20.3", chooses the rules.
	Version string
	// Image is the release image's pull spec. It matters where registries are blocked.
	Image string
	// ControllerVersion is the commit that upstream's controller was built from.
	ControllerVersion string
	// ControllerBuild is the version string of upstream's programs, which is from "git describe" and in no payload.
	// Upstream's controller accepts a ControllerConfig only if it carries this.
	ControllerBuild string `json:",omitempty"`
	// TuningVersion is the commit that the Node Tuning Operator was built from.
	TuningVersion string
	// Created is when the payload was built, in RFC 3339. It chooses the rules where the commit is not known.
	Created string
	// Profile is the cluster profile. Empty means ibm-cloud-managed where the control plane is hosted, and
	// self-managed-high-availability elsewhere.
	Profile string

	Images  Images
	OSImage OSImage
	// Tags maps the payload's tags to pull specs.
	Tags map[string]string
	// ImageLabels has the labels of the payload's OS and extensions images, by pull spec.
	// OS streams are read from them, and only a registry has them.
	ImageLabels map[string]map[string]string

	// Etcd counts when the input has none of its own.
	Etcd *Etcd
	// FeatureGates has one object for each profile and feature set.
	FeatureGates []FeatureGate
	// ImagePolicies are the payload's ClusterImagePolicies.
	ImagePolicies []ImagePolicy

	// Findings is what the reader had to say.
	Findings finding.List
}

// Images is images.json.
type Images struct {
	MachineConfigOperator string `json:"machineConfigOperator"`
	Infra                 string `json:"infraImage"`
	Keepalived            string `json:"keepalivedImage"`
	CoreDNS               string `json:"corednsImage"`
	HAProxy               string `json:"haproxyImage"`
	BaremetalRuntimeCfg   string `json:"baremetalRuntimeCfgImage"`
	KubeRBACProxy         string `json:"kubeRbacProxy"`
	DockerRegistry        string `json:"dockerRegistryImage"`
	// Etcd, KubeClientAgent and ClusterEtcdOperator are only in releases that run etcd from a MachineConfig.
	Etcd                string `json:"etcd"`
	KubeClientAgent     string `json:"kubeClientAgentImage"`
	ClusterEtcdOperator string `json:"clusterEtcdOperatorImage"`

	From finding.Place `json:"-"`
}

// OSImage is the machine-config-osimageurl ConfigMap.
type OSImage struct {
	Base       string `json:"baseOSContainerImage"`
	Extensions string `json:"baseOSExtensionsContainerImage"`
	// Legacy counts only where Base is empty.
	Legacy string `json:"osImageURL"`

	From finding.Place `json:"-"`
}

// URL returns the image that a rendered config names, unless a MachineConfig overrides it.
func (o OSImage) URL() string { return cmp.Or(o.Base, o.Legacy) }
