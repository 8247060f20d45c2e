package manifests

// Infrastructure is the cluster's platform and topology.
type Infrastructure struct {
	Object
	Spec struct {
		CloudConfig struct {
			Name string `json:"name"`
			Key  string `json:"key,omitempty"`
		} `json:"cloudConfig"`
		Other Other `json:"-" doc:"other"`
	} `json:"spec"`
	Status InfrastructureStatus `json:"status"`
}

// InfrastructureStatus is what the installer found and chose.
type InfrastructureStatus struct {
	InfrastructureName   string          `json:"infrastructureName"`
	Platform             string          `json:"platform,omitempty"`
	PlatformStatus       *PlatformStatus `json:"platformStatus,omitempty"`
	EtcdDiscoveryDomain  string          `json:"etcdDiscoveryDomain"`
	APIServerURL         string          `json:"apiServerURL"`
	APIServerInternalURL string          `json:"apiServerInternalURI"`
	// ControlPlaneTopology is HighlyAvailable, HighlyAvailableArbiter, DualReplica, SingleReplica or External.
	ControlPlaneTopology   string `json:"controlPlaneTopology"`
	InfrastructureTopology string `json:"infrastructureTopology,omitempty"`
	CPUPartitioning        string `json:"cpuPartitioning,omitempty"`
	Other                  Other  `json:"-" doc:"other"`
}

// PlatformStatus names the platform, and holds its details in the matching field.
type PlatformStatus struct {
	Type      string            `json:"type"`
	AWS       *CloudPlatform    `json:"aws,omitempty"`
	Azure     *CloudPlatform    `json:"azure,omitempty"`
	GCP       *CloudPlatform    `json:"gcp,omitempty"`
	BareMetal *OnPremPlatform   `json:"baremetal,omitempty"`
	Nutanix   *OnPremPlatform   `json:"nutanix,omitempty"`
	OpenStack *OnPremPlatform   `json:"openstack,omitempty"`
	Ovirt     *OnPremPlatform   `json:"ovirt,omitempty"`
	VSphere   *OnPremPlatform   `json:"vsphere,omitempty"`
	External  *ExternalPlatform `json:"external,omitempty"`
	Other     Other             `json:"-" doc:"other"`
}

// OnPremPlatform is a platform whose nodes can host their own virtual IPs.
type OnPremPlatform struct {
	APIServerInternalIPs []string      `json:"apiServerInternalIPs"`
	IngressIPs           []string      `json:"ingressIPs"`
	LoadBalancer         *LoadBalancer `json:"loadBalancer,omitempty"`
	DNSRecordsType       string        `json:"dnsRecordsType,omitempty"`
	Other                Other         `json:"-" doc:"other"`
}

// LoadBalancer says who serves the virtual IPs: OpenShiftManagedDefault or UserManaged.
type LoadBalancer struct {
	Type string `json:"type,omitempty"`
}

// CloudPlatform is a platform that can have the cluster host its DNS.
type CloudPlatform struct {
	Region                  string             `json:"region,omitempty"`
	CloudLoadBalancerConfig *CloudLoadBalancer `json:"cloudLoadBalancerConfig,omitempty"`
	Other                   Other              `json:"-" doc:"other"`
}

// CloudLoadBalancer says who resolves the load balancers' names: PlatformDefault or ClusterHosted.
type CloudLoadBalancer struct {
	DNSType       string           `json:"dnsType,omitempty"`
	ClusterHosted *LoadBalancerIPs `json:"clusterHosted,omitempty"`
}

// LoadBalancerIPs is the addresses that cluster-hosted DNS answers with.
type LoadBalancerIPs struct {
	APIIntLoadBalancerIPs  []string `json:"apiIntLoadBalancerIPs,omitempty"`
	APILoadBalancerIPs     []string `json:"apiLoadBalancerIPs,omitempty"`
	IngressLoadBalancerIPs []string `json:"ingressLoadBalancerIPs,omitempty"`
}

// ExternalPlatform is a platform that OpenShift has no built-in support for.
type ExternalPlatform struct {
	CloudControllerManager struct {
		State string `json:"state"`
	} `json:"cloudControllerManager"`
}
