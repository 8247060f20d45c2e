package release

// Every difference between builds is a predicate of this package. No other package compares versions or dates.

// WritesIgnition35 is true where configs are read up to, and written as, spec 3.5.
func (r Rules) WritesIgnition35() bool { return r.holds("WritesIgnition35") }

// DropsSpecialModeBits is true where a config older than spec 3.4 loses its setuid, setgid and sticky bits.
func (r Rules) DropsSpecialModeBits() bool { return r.holds("DropsSpecialModeBits") }

// ResetsCompression is true where a plain file that overrides a compressed one drops "gzip".
func (r Rules) ResetsCompression() bool { return r.holds("ResetsCompression") }

// TemplatesCarryOSImage is true where each template MachineConfig names the OS image, and so overrides earlier ones.
func (r Rules) TemplatesCarryOSImage() bool { return r.holds("TemplatesCarryOSImage") }

// HasPreBuiltImages is true where a MachineOSConfig can name a pool's image at install.
func (r Rules) HasPreBuiltImages() bool { return r.holds("HasPreBuiltImages") }

// HasAWSCredentialProvider is true where the kubelet gets the flags of a credential provider on AWS.
func (r Rules) HasAWSCredentialProvider() bool { return r.holds("HasAWSCredentialProvider") }

// HasGCPCredentialProvider is true where the kubelet gets the flags of a credential provider on GCP.
func (r Rules) HasGCPCredentialProvider() bool { return r.holds("HasGCPCredentialProvider") }

// HasAzureCredentialProvider is true where the kubelet gets the flags of a credential provider on Azure.
func (r Rules) HasAzureCredentialProvider() bool { return r.holds("HasAzureCredentialProvider") }

// HasCloudConfigFlag is true where templates can call cloudConfigFlag.
func (r Rules) HasCloudConfigFlag() bool { return r.holds("HasCloudConfigFlag") }

// PrintsRegistrySecret is true where the templates print the image registry's pull secret, which they see as text.
func (r Rules) PrintsRegistrySecret() bool { return r.holds("PrintsRegistrySecret") }

// HasAlibabaOverlay is true where Alibaba Cloud has templates of its own.
func (r Rules) HasAlibabaOverlay() bool { return r.holds("HasAlibabaOverlay") }

// TemplatesSeeTLSProfile is true where templates see the APIServer's TLS profile, and can call join.
func (r Rules) TemplatesSeeTLSProfile() bool { return r.holds("TemplatesSeeTLSProfile") }

// HostsDNSOnGCP is true where GCP can have cluster-hosted DNS.
func (r Rules) HostsDNSOnGCP() bool { return r.holds("HostsDNSOnGCP") }

// HostsDNSOnAWS is true where AWS can have cluster-hosted DNS.
func (r Rules) HostsDNSOnAWS() bool { return r.holds("HostsDNSOnAWS") }

// HostsDNSOnAzure is true where Azure can have cluster-hosted DNS.
func (r Rules) HostsDNSOnAzure() bool { return r.holds("HostsDNSOnAzure") }

// HasCloudDNSOverlay is true where cluster-hosted DNS selects the cloud-platform-alt-dns templates, and templates can
// call platformType.
func (r Rules) HasCloudDNSOverlay() bool { return r.holds("HasCloudDNSOverlay") }

// HasDNSRecordsType is true where templates can call dnsRecordsType.
func (r Rules) HasDNSRecordsType() bool { return r.holds("HasDNSRecordsType") }

// HasArbiter is true where the arbiter pool and its templates exist.
func (r Rules) HasArbiter() bool { return r.holds("HasArbiter") }

// HasTwoNodeOverlay is true where the two-node-with-fencing overlay exists, and templates can add extensions.
func (r Rules) HasTwoNodeOverlay() bool { return r.holds("HasTwoNodeOverlay") }

// ReadsServerCA is true where the cluster prefers the machine-config-server-ca ConfigMap to root-ca.
func (r Rules) ReadsServerCA() bool { return r.holds("ReadsServerCA") }

// HasRegistryImage is true where the ControllerConfig names the docker-registry image.
func (r Rules) HasRegistryImage() bool { return r.holds("HasRegistryImage") }

// RefusesEmptyCloudConfig is true where an install stops if the cloud config that the Infrastructure names is empty.
func (r Rules) RefusesEmptyCloudConfig() bool { return r.holds("RefusesEmptyCloudConfig") }

// AllowsAbsentCAFiles is true where the files of --kube-ca and --cloud-provider-ca-file need not exist.
func (r Rules) AllowsAbsentCAFiles() bool { return r.holds("AllowsAbsentCAFiles") }

// KnowsTLS13Ciphers is true where a profile's list keeps the three ciphers of TLS 1.3.
func (r Rules) KnowsTLS13Ciphers() bool { return r.holds("KnowsTLS13Ciphers") }

// KnowsECDHE3DES is true where a custom profile may name ECDHE-RSA-DES-CBC3-SHA.
func (r Rules) KnowsECDHE3DES() bool { return r.holds("KnowsECDHE3DES") }

// WritesKubeletYAML is true where a generated kubelet.conf is YAML, not JSON.
func (r Rules) WritesKubeletYAML() bool { return r.holds("WritesKubeletYAML") }

// OmitsDefaultGatesConfig is true where there is no 98-POOL-generated-kubelet while the feature gates are the default
// ones.
func (r Rules) OmitsDefaultGatesConfig() bool { return r.holds("OmitsDefaultGatesConfig") }

// KubeletConfigsResetTLS is true where a KubeletConfig without a TLS profile replaces the template's TLS settings all
// the same.
func (r Rules) KubeletConfigsResetTLS() bool { return r.holds("KubeletConfigsResetTLS") }

// EnablesPSI is true where cgroup v2 comes with the kernel argument psi=1.
func (r Rules) EnablesPSI() bool { return r.holds("EnablesPSI") }

// DisablesPSI is true where cgroup v2 comes with the kernel argument psi=0.
func (r Rules) DisablesPSI() bool { return r.holds("DisablesPSI") }

// AllowsCgroupV1 is true where the Node config may ask for cgroup v1.
func (r Rules) AllowsCgroupV1() bool { return r.holds("AllowsCgroupV1") }

// HasKubelet129Fields is true where the kubelet's config has the fields that Kubernetes 1.29 added.
func (r Rules) HasKubelet129Fields() bool { return r.holds("HasKubelet129Fields") }

// HasKubelet130Fields is true where the kubelet's config has the fields that Kubernetes 1.30 added.
func (r Rules) HasKubelet130Fields() bool { return r.holds("HasKubelet130Fields") }

// HasKubelet131Fields is true where the kubelet's config has the fields that Kubernetes 1.31 added.
func (r Rules) HasKubelet131Fields() bool { return r.holds("HasKubelet131Fields") }

// HasKubelet132Fields is true where the kubelet's config has the fields that Kubernetes 1.32 added.
func (r Rules) HasKubelet132Fields() bool { return r.holds("HasKubelet132Fields") }

// HasKubelet133Fields is true where the kubelet's config has the fields that Kubernetes 1.33 added.
func (r Rules) HasKubelet133Fields() bool { return r.holds("HasKubelet133Fields") }

// HasKubelet136Fields is true where the kubelet's config has the fields that Kubernetes 1.36 added.
func (r Rules) HasKubelet136Fields() bool { return r.holds("HasKubelet136Fields") }

// CoercesKubeletScalars is true where a KubeletConfig may give a number or a boolean for a string.
func (r Rules) CoercesKubeletScalars() bool { return r.holds("CoercesKubeletScalars") }

// ReservesSwapSettings is true where a KubeletConfig may not set failSwapOn or swapBehavior.
func (r Rules) ReservesSwapSettings() bool { return r.holds("ReservesSwapSettings") }

// AllowsKubeletLogLevelZero is true where a KubeletConfig's logLevel starts at 0, not 1.
func (r Rules) AllowsKubeletLogLevelZero() bool { return r.holds("AllowsKubeletLogLevelZero") }

// ReconcilesReservedCgroup is true where systemReservedCgroup follows the user's other settings.
func (r Rules) ReconcilesReservedCgroup() bool { return r.holds("ReconcilesReservedCgroup") }

// ChecksStaticPodPathByPool is true where a KubeletConfig for the control plane may not have the key staticPodPath,
// even empty.
func (r Rules) ChecksStaticPodPathByPool() bool { return r.holds("ChecksStaticPodPathByPool") }

// PinsAutoSizing is true where master and worker get 50-POOL-auto-sizing-disabled.
func (r Rules) PinsAutoSizing() bool { return r.holds("PinsAutoSizing") }

// PinsAutoSizingInEveryPool is true where the other pools get 50-POOL-auto-sizing-disabled too.
func (r Rules) PinsAutoSizingInEveryPool() bool { return r.holds("PinsAutoSizingInEveryPool") }

// HasWasmExtension is true where wasm is a known extension.
func (r Rules) HasWasmExtension() bool { return r.holds("HasWasmExtension") }

// IgnitionSpec returns the spec that the build writes, which is the newest that it reads.
func (r Rules) IgnitionSpec() string {
	if r.WritesIgnition35() {
		return "3.5.0"
	}
	return "3.4.0"
}
