package release

// Every difference between releases is a method in this file, and a row of the
// table in docs/releases.md. No other file compares version numbers.

// WritesIgnition35 is true where configs are read up to, and written as, spec 3.5.
func (r Rules) WritesIgnition35() bool { return r.minor >= 20 }

// ResetsCompression is true where a plain file that overrides a compressed one drops "gzip".
func (r Rules) ResetsCompression() bool { return r.minor >= 20 }

// HasSmallTopologies is true where the arbiter pool, the two-node overlay and template extensions exist.
func (r Rules) HasSmallTopologies() bool { return r.minor >= 20 }

// HasCloudDNSOverlay is true where cluster-hosted DNS selects the cloud-platform-alt-dns templates.
func (r Rules) HasCloudDNSOverlay() bool { return r.minor >= 20 }

// HostsDNSOnAzure is true where Azure can have cluster-hosted DNS.
func (r Rules) HostsDNSOnAzure() bool { return r.minor >= 21 }

// ReadsServerCA is true where the cluster prefers the machine-config-server-ca ConfigMap to root-ca.
func (r Rules) ReadsServerCA() bool { return r.minor >= 20 }

// AllowsCgroupV1 is true where the Node config may ask for cgroup v1.
func (r Rules) AllowsCgroupV1() bool { return r.minor < 20 }

// DisablesPSI is true where cgroup v2 comes with the kernel argument psi=0.
func (r Rules) DisablesPSI() bool { return r.minor < 21 }

// PinsUpgradeDefaults is true where master and worker get the auto-sizing and ulimits MachineConfigs.
func (r Rules) PinsUpgradeDefaults() bool { return r.minor == 20 }

// HasKubelet133Fields is true where the kubelet config has crashLoopBackOff and its five siblings.
func (r Rules) HasKubelet133Fields() bool { return r.minor >= 20 }

// CoercesKubeletScalars is true where a KubeletConfig may give a number or a boolean for a string.
func (r Rules) CoercesKubeletScalars() bool { return r.minor >= 20 }

// ReservesSwapSettings is true where a KubeletConfig may not set failSwapOn or swapBehavior.
func (r Rules) ReservesSwapSettings() bool { return r.minor >= 21 }

// AllowsKubeletLogLevelZero is true where a KubeletConfig's logLevel starts at 0, not 1.
func (r Rules) AllowsKubeletLogLevelZero() bool { return r.minor >= 22 }

// ReconcilesReservedCgroup is true where systemReservedCgroup follows the user's other settings.
func (r Rules) ReconcilesReservedCgroup() bool { return r.minor >= 22 }

// KnowsECDHE3DES is true where a custom TLS profile may name ECDHE-RSA-DES-CBC3-SHA.
func (r Rules) KnowsECDHE3DES() bool { return r.minor >= 22 }

// WritesLayerStoreAuthHelper is true where a rewritten registries.conf has additional-layer-store-auth-helper.
func (r Rules) WritesLayerStoreAuthHelper() bool { return r.minor >= 20 }

// HasAdditionalStores is true where a runtime config may add layer, image and artifact stores.
func (r Rules) HasAdditionalStores() bool { return r.minor >= 22 }

// HasStableImageAPIs is true where image policies and PinnedImageSets are v1, not v1alpha1, and policies may trust a PKI.
func (r Rules) HasStableImageAPIs() bool { return r.minor >= 20 }

// IndentsNamespacePoliciesByTwo is true where a namespace's policy file is indented by two spaces, not one.
func (r Rules) IndentsNamespacePoliciesByTwo() bool { return r.minor >= 20 }

// TemplatesCarryOSImage is true where each template MachineConfig names the OS image, and so overrides earlier ones.
func (r Rules) TemplatesCarryOSImage() bool { return r.minor < 21 }

// HasInternalRegistry is true where the docker-registry image and InternalReleaseImage exist.
func (r Rules) HasInternalRegistry() bool { return r.minor >= 21 }

// HasPreBuiltImages is true where a MachineOSConfig can name a pool's image at install.
func (r Rules) HasPreBuiltImages() bool { return r.minor >= 21 }

// HasOSStreams is true where the OSStreams gate takes OS images from an OSImageStream. OKD never does.
func (r Rules) HasOSStreams() bool { return r.minor >= 21 && !r.okd }

// RefinesOSStreams is true where custom pools inherit worker's stream, hosted clusters have none, and a stream excludes osImageURL.
func (r Rules) RefinesOSStreams() bool { return r.minor >= 22 }

// HasWasmExtension is true where wasm is a known extension.
func (r Rules) HasWasmExtension() bool { return r.minor < 22 }

// HasCredentialProviderConfig is true where CRIOCredentialProviderConfig exists, and its files change without a reboot.
func (r Rules) HasCredentialProviderConfig() bool { return r.minor >= 22 }

// RestartsInternalRegistry is true where the internal registry's files and unit change without a reboot.
func (r Rules) RestartsInternalRegistry() bool { return r.minor >= 22 }
