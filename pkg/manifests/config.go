package manifests

// Network is the cluster's networks. Of its status, only a migration matters.
type Network struct {
	Object
	Spec   NetworkSpec `json:"spec"`
	Status struct {
		NetworkType string `json:"networkType,omitempty"`
		Migration   *struct {
			NetworkType string        `json:"networkType,omitempty"`
			MTU         *MTUMigration `json:"mtu,omitempty"`
		} `json:"migration,omitempty"`
		Other Other `json:"-" doc:"other"`
	} `json:"status"`
}

// NetworkSpec is the networks chosen at install.
type NetworkSpec struct {
	ServiceNetwork []string `json:"serviceNetwork"`
	ClusterNetwork []struct {
		CIDR       string `json:"cidr"`
		HostPrefix int    `json:"hostPrefix,omitempty"`
	} `json:"clusterNetwork,omitempty"`
	NetworkType string `json:"networkType"`
	Other       Other  `json:"-" doc:"other"`
}

// MTUMigration is a change of the pods' and the machines' MTU.
type MTUMigration struct {
	Network *MTUChange `json:"network,omitempty"`
	Machine *MTUChange `json:"machine,omitempty"`
}

// MTUChange is an MTU before and after.
type MTUChange struct {
	To   *uint32 `json:"to"`
	From *uint32 `json:"from,omitempty"`
}

// Proxy is the cluster's proxy. Nodes get its status, not its spec.
type Proxy struct {
	Object
	Spec struct {
		ProxyStatus
		TrustedCA          Reference `json:"trustedCA"`
		ReadinessEndpoints []string  `json:"readinessEndpoints,omitempty"`
	} `json:"spec"`
	Status ProxyStatus `json:"status"`
}

// ProxyStatus is the values of the three proxy variables.
type ProxyStatus struct {
	HTTPProxy  string `json:"httpProxy,omitempty"`
	HTTPSProxy string `json:"httpsProxy,omitempty"`
	NoProxy    string `json:"noProxy,omitempty"`
}

// DNS is the cluster's domain.
type DNS struct {
	Object
	Spec struct {
		BaseDomain string `json:"baseDomain"`
		Other      Other  `json:"-" doc:"other"`
	} `json:"spec"`

	_ struct{} `drop:"status"`
}

// FeatureGate chooses a feature set. Its status lists the gates that follow from it.
type FeatureGate struct {
	Object
	Spec struct {
		FeatureSet      string `json:"featureSet,omitempty"`
		CustomNoUpgrade struct {
			Enabled  []string `json:"enabled,omitempty"`
			Disabled []string `json:"disabled,omitempty"`
		} `json:"customNoUpgrade,omitempty"`
	} `json:"spec"`
	Status struct {
		FeatureGates []Gates `json:"featureGates"`

		_ struct{} `drop:"conditions"`
	} `json:"status"`
}

// Gates is the feature gates of one version. An empty version stands for any.
type Gates struct {
	Version  string      `json:"version"`
	Enabled  []Reference `json:"enabled"`
	Disabled []Reference `json:"disabled"`
}

// Node is the nodes.config.openshift.io object: settings for all nodes.
type Node struct {
	Object
	Spec struct {
		CgroupMode           string `json:"cgroupMode,omitempty"`
		WorkerLatencyProfile string `json:"workerLatencyProfile,omitempty"`

		_ struct{} `drop:"minimumKubeletVersion"`
	} `json:"spec"`

	_ struct{} `drop:"status"`
}

// APIServer holds the cluster's TLS profile.
type APIServer struct {
	Object
	Spec struct {
		TLSSecurityProfile *TLSProfile `json:"tlsSecurityProfile,omitempty"`
		Other              Other       `json:"-" doc:"other"`
	} `json:"spec"`

	_ struct{} `drop:"status"`
}

// TLSProfile chooses ciphers and a lowest TLS version.
type TLSProfile struct {
	// Type is Old, Intermediate, Modern or Custom.
	Type   string     `json:"type"`
	Custom *CustomTLS `json:"custom,omitempty"`
	Other  Other      `json:"-" doc:"other"`
}

// CustomTLS is a Custom profile. Ciphers have OpenSSL's names.
type CustomTLS struct {
	Ciphers       []string `json:"ciphers"`
	MinTLSVersion string   `json:"minTLSVersion"`
}

// Etcd is the etcd operator's resource. Only "Managed" turns the operator on.
type Etcd struct {
	Object
	Spec struct {
		ManagementState string `json:"managementState"`
		Other           Other  `json:"-" doc:"other"`
	} `json:"spec"`

	_ struct{} `drop:"status"`
}

// ClusterVersion names the release image, and the payload objects to leave alone.
type ClusterVersion struct {
	Object
	Spec struct {
		Overrides []Override `json:"overrides,omitempty"`
		Other     Other      `json:"-" doc:"other"`
	} `json:"spec"`
	Status struct {
		Desired struct {
			Version string `json:"version"`
			Image   string `json:"image"`
			Other   Other  `json:"-" doc:"other"`
		} `json:"desired"`
		Other Other `json:"-" doc:"other"`
	} `json:"status"`
}

// Override keeps a payload object out of the cluster, if Unmanaged is set.
type Override struct {
	Group     string `json:"group"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Unmanaged bool   `json:"unmanaged"`
}

// MachineConfiguration is upstream's own settings, with the cluster's node disruption policy.
type MachineConfiguration struct {
	Object
	Spec struct {
		NodeDisruptionPolicy DisruptionPolicy `json:"nodeDisruptionPolicy,omitempty"`
		// IrreconcilableValidationOverrides lists the storage sections that may change for new nodes.
		IrreconcilableValidationOverrides struct {
			Storage []string `json:"storage,omitempty"`
		} `json:"irreconcilableValidationOverrides,omitempty"`
		Other Other `json:"-" doc:"other"`
	} `json:"spec"`

	_ struct{} `drop:"status"`
}

// DisruptionPolicy says which changes a node takes without a reboot.
type DisruptionPolicy struct {
	Files  []DisruptionRule `json:"files,omitempty"`
	Units  []DisruptionRule `json:"units,omitempty"`
	SSHKey DisruptionRule   `json:"sshkey,omitempty"`
}

// DisruptionRule is the actions for a file or folder (Path) or a unit (Name).
type DisruptionRule struct {
	Path    string             `json:"path,omitempty"`
	Name    string             `json:"name,omitempty"`
	Actions []DisruptionAction `json:"actions,omitempty"`
}

// DisruptionAction is None, DaemonReload, Reload, Restart, Drain or Reboot.
type DisruptionAction struct {
	Type    string  `json:"type"`
	Reload  Service `json:"reload,omitempty"`
	Restart Service `json:"restart,omitempty"`
}

// Service names a systemd unit.
type Service struct {
	ServiceName string `json:"serviceName"`
}
