package manifests

import (
	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Input is everything that a render depends on, apart from the templates.
//
// An install needs the payload's version, images and OS image, Infrastructure,
// Network, DNS, PullSecret and RootCA. Everything else is optional.
//
// An Input that has been through encoding/json renders to the same names.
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

	hiddenInstall
}

type hiddenInstall = hidden.Field[read.InstallFacts]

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

	InternalReleaseImage     *InternalReleaseImage
	CredentialProviderConfig *CRIOCredentialProviderConfig

	// Pools are added to the built-in ones, or replace those of the same name.
	Pools                []MachineConfigPool
	MachineConfigs       []MachineConfig
	KubeletConfigs       []KubeletConfig
	RuntimeConfigs       []ContainerRuntimeConfig
	MirrorSets           []MirrorSet
	ClusterImagePolicies []ImagePolicy
	ImagePolicies        []ImagePolicy
	MachineOSConfigs     []MachineOSConfig
	PerformanceProfiles  []PerformanceProfile
	Tuneds               []Tuned

	// Nodes are the cluster's machines, each once, by name.
	Nodes []ClusterNode
	// OldRendered are the rendered MachineConfigs of a dump that were passed over, by name.
	// Each has only its name, creation time and source. See [Collection.KeepRendered].
	OldRendered []Object

	// Foreign are objects from which other programs make MachineConfigs, such as a Network with IPsec.
	// Each of PerformanceProfiles has its header here too.
	Foreign []Object
	// Findings is what the reader had to say.
	Findings finding.List
}
