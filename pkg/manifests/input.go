package manifests

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

// Input is everything that a render depends on, apart from the templates.
//
// An install needs the payload's version, images and OS image, Infrastructure,
// Network, DNS, PullSecret and RootCA. Everything else is optional.
type Input struct {
	Payload Payload
	Objects

	// PullSecret is the JSON of a .dockerconfigjson.
	PullSecret Blob
	// RootCA is the machine-config server's CA, and KubeCA the bundle by which kubelets know their clients.
	RootCA, KubeCA Blob
	// CloudConfig and CloudCA are the cloud provider's configuration and CA.
	CloudConfig, CloudCA Blob
	// TrustBundles are joined in order: user-ca-bundle, then the one that the Proxy names.
	TrustBundles []Blob

	// ControllerConfig, if set, stands in for the images, the blobs other than
	// PullSecret and TrustBundles, and Infrastructure, Network, Proxy and DNS.
	// The second bootstrap step is given one.
	ControllerConfig *ControllerConfig

	// Cluster is set when the input is a running cluster's.
	Cluster *Cluster
}

// Blob is bytes, and where they were read.
type Blob struct {
	Data []byte
	From finding.Place
}

// Objects is the manifests that concern a render. Their order never matters.
type Objects struct {
	Infrastructure       *Infrastructure
	Network              *Network
	Proxy                *Proxy
	DNS                  *DNS
	FeatureGate          *FeatureGate
	Node                 *Node
	APIServer            *APIServer
	Image                *Image
	Etcd                 *Etcd
	ClusterVersion       *ClusterVersion
	MachineConfiguration *MachineConfiguration
	OSImageStream        *OSImageStream
	Addons               *Addons

	// Pools are added to the built-in ones, or replace those of the same name.
	Pools                []MachineConfigPool
	MachineConfigs       []MachineConfig
	KubeletConfigs       []KubeletConfig
	RuntimeConfigs       []ContainerRuntimeConfig
	MirrorSets           []MirrorSet
	ClusterImagePolicies []ImagePolicy
	ImagePolicies        []ImagePolicy
	MachineOSConfigs     []MachineOSConfig

	// Foreign are objects from which other programs make MachineConfigs, such as a PerformanceProfile.
	Foreign []Object
	// Findings is what the reader had to say.
	Findings finding.List
}

// Payload is what a release brings. One value can serve any number of inputs.
type Payload struct {
	// Version, such as "4.20.3", chooses the rules.
	Version string
	// Image is the release image's pull spec. It matters where registries are blocked.
	Image string
	// ControllerVersion is the commit that upstream's controller was built from.
	ControllerVersion string
	// Profile is the cluster profile. Empty means self-managed-high-availability.
	Profile string

	Images  Images
	OSImage OSImage
	// Tags maps the payload's tags to pull specs.
	Tags map[string]string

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

// Cluster is what a running cluster's controllers have made so far.
type Cluster struct {
	// Generated and Rendered are kept out of Objects.MachineConfigs, which are the users'.
	Generated, Rendered []MachineConfig
	// Changed are the objects that Collection.Apply put in.
	Changed []Object
	// Upgrade is set when Input.Payload is not the cluster's own.
	Upgrade bool
}
