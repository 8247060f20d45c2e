package manifests

// ControllerConfig is the cluster's facts and images, as templates see them.
type ControllerConfig struct {
	Object
	Spec ControllerConfigSpec `json:"spec"`

	_ struct{} `drop:"status"`
}

// ControllerConfigSpec has upstream's field names, because templates use them.
type ControllerConfigSpec struct {
	ClusterDNSIP                   string            `json:"clusterDNSIP"`
	CloudProviderConfig            string            `json:"cloudProviderConfig"`
	Platform                       string            `json:"platform,omitempty"`
	EtcdDiscoveryDomain            string            `json:"etcdDiscoveryDomain,omitempty"`
	KubeAPIServerServingCAData     []byte            `json:"kubeAPIServerServingCAData"`
	RootCAData                     []byte            `json:"rootCAData"`
	CloudProviderCAData            []byte            `json:"cloudProviderCAData"`
	AdditionalTrustBundle          []byte            `json:"additionalTrustBundle"`
	ImageRegistryBundleUserData    []RegistryBundle  `json:"imageRegistryBundleUserData"`
	ImageRegistryBundleData        []RegistryBundle  `json:"imageRegistryBundleData"`
	InternalRegistryPullSecret     []byte            `json:"internalRegistryPullSecret"`
	Images                         map[string]string `json:"images"`
	BaseOSContainerImage           string            `json:"baseOSContainerImage"`
	BaseOSExtensionsContainerImage string            `json:"baseOSExtensionsContainerImage"`
	OSImageURL                     string            `json:"osImageURL"`
	ReleaseImage                   string            `json:"releaseImage"`
	Proxy                          *ProxyStatus      `json:"proxy"`
	Infra                          *Infrastructure   `json:"infra"`
	DNS                            *DNS              `json:"dns"`
	IPFamilies                     string            `json:"ipFamilies"`
	NetworkType                    string            `json:"networkType,omitempty"`
	Network                        *NetworkInfo      `json:"network"`
	Other                          Other             `json:"-" doc:"other"`
}

// RegistryBundle is a registry's CA bundle.
type RegistryBundle struct {
	File string `json:"file"`
	Data []byte `json:"data"`
}

// NetworkInfo tells templates of a change of MTU that is under way.
type NetworkInfo struct {
	MTUMigration *MTUMigration `json:"mtuMigration"`
}
