package release

var changes = []change{
	{"WritesIgnition35", starts, "main", "2025-04-28T20:18:16Z", "e44d38068"},
	{"ResetsCompression", starts, "main", "2025-04-28T20:18:16Z", "e44d38068"},
	{"HasSmallTopologies", starts, "main", "2025-04-28T20:18:16Z", "e44d38068"},
	{"HasCloudDNSOverlay", starts, "main", "2025-04-28T20:18:16Z", "e44d38068"},
	{"HostsDNSOnAzure", starts, "main", "2025-12-11T22:54:30Z", "5edd33dbd"},
	{"ReadsServerCA", starts, "main", "2025-04-28T20:18:16Z", "e44d38068"},
	{"AllowsCgroupV1", ends, "main", "2025-04-28T20:18:16Z", "e44d38068"},
	{"DisablesPSI", ends, "main", "2025-12-11T22:54:30Z", "5edd33dbd"},
	{"PinsUpgradeDefaults", starts, "4.20", "2025-11-20T04:09:32Z", "0a8e1230d"},
	{"HasKubelet133Fields", starts, "main", "2025-08-29T15:11:11Z", "7a56cf004"},
	{"CoercesKubeletScalars", starts, "main", "2025-08-29T15:11:11Z", "7a56cf004"},
	{"ReservesSwapSettings", starts, "main", "2025-12-11T22:54:30Z", "5edd33dbd"},
	{"AllowsKubeletLogLevelZero", starts, "main", "2026-04-10T02:07:57Z", "449e78f7e"},
	{"ReconcilesReservedCgroup", starts, "main", "2026-04-10T02:07:57Z", "449e78f7e"},
	{"KnowsECDHE3DES", starts, "main", "2026-04-10T02:07:57Z", "449e78f7e"},
	{"TemplatesCarryOSImage", ends, "main", "2025-12-11T22:54:30Z", "5edd33dbd"},
	{"HasPreBuiltImages", starts, "main", "2025-12-11T22:54:30Z", "5edd33dbd"},
	{"HasWasmExtension", ends, "main", "2026-04-10T02:07:57Z", "449e78f7e"},
	{"RestartsInternalRegistry", starts, "main", "2026-04-10T02:07:57Z", "449e78f7e"},
}

// WritesIgnition35 is true where configs are read up to, and written as, spec 3.5.
func (r Rules) WritesIgnition35() bool { return r.holds("WritesIgnition35") }

// ResetsCompression is true where a plain file that overrides a compressed one drops "gzip".
func (r Rules) ResetsCompression() bool { return r.holds("ResetsCompression") }

// HasSmallTopologies is true where the arbiter pool, the two-node overlay and template extensions exist.
func (r Rules) HasSmallTopologies() bool { return r.holds("HasSmallTopologies") }

// HasCloudDNSOverlay is true where cluster-hosted DNS selects the cloud-platform-alt-dns templates.
func (r Rules) HasCloudDNSOverlay() bool { return r.holds("HasCloudDNSOverlay") }

// HostsDNSOnAzure is true where Azure can have cluster-hosted DNS.
func (r Rules) HostsDNSOnAzure() bool { return r.holds("HostsDNSOnAzure") }

// ReadsServerCA is true where the cluster prefers the machine-config-server-ca ConfigMap to root-ca.
func (r Rules) ReadsServerCA() bool { return r.holds("ReadsServerCA") }

// AllowsCgroupV1 is true where the Node config may ask for cgroup v1.
func (r Rules) AllowsCgroupV1() bool { return r.holds("AllowsCgroupV1") }

// DisablesPSI is true where cgroup v2 comes with the kernel argument psi=0.
func (r Rules) DisablesPSI() bool { return r.holds("DisablesPSI") }

// PinsUpgradeDefaults is true where master and worker get the auto-sizing and ulimits MachineConfigs.
func (r Rules) PinsUpgradeDefaults() bool { return r.holds("PinsUpgradeDefaults") }

// HasKubelet133Fields is true where the kubelet config has crashLoopBackOff and its five siblings.
func (r Rules) HasKubelet133Fields() bool { return r.holds("HasKubelet133Fields") }

// CoercesKubeletScalars is true where a KubeletConfig may give a number or a boolean for a string.
func (r Rules) CoercesKubeletScalars() bool { return r.holds("CoercesKubeletScalars") }

// ReservesSwapSettings is true where a KubeletConfig may not set failSwapOn or swapBehavior.
func (r Rules) ReservesSwapSettings() bool { return r.holds("ReservesSwapSettings") }

// AllowsKubeletLogLevelZero is true where a KubeletConfig's logLevel starts at 0, not 1.
func (r Rules) AllowsKubeletLogLevelZero() bool { return r.holds("AllowsKubeletLogLevelZero") }

// ReconcilesReservedCgroup is true where systemReservedCgroup follows the user's other settings.
func (r Rules) ReconcilesReservedCgroup() bool { return r.holds("ReconcilesReservedCgroup") }

// KnowsECDHE3DES is true where a custom TLS profile may name ECDHE-RSA-DES-CBC3-SHA.
func (r Rules) KnowsECDHE3DES() bool { return r.holds("KnowsECDHE3DES") }

// TemplatesCarryOSImage is true where each template MachineConfig names the OS image, and so overrides earlier ones.
func (r Rules) TemplatesCarryOSImage() bool { return r.holds("TemplatesCarryOSImage") }

// HasPreBuiltImages is true where a MachineOSConfig can name a pool's image at install.
func (r Rules) HasPreBuiltImages() bool { return r.holds("HasPreBuiltImages") }

// HasWasmExtension is true where wasm is a known extension.
func (r Rules) HasWasmExtension() bool { return r.holds("HasWasmExtension") }

// RestartsInternalRegistry is true where the internal registry's files and unit change without a reboot.
func (r Rules) RestartsInternalRegistry() bool { return r.holds("RestartsInternalRegistry") }

// IgnitionSpec returns the spec that the build writes.
func (r Rules) IgnitionSpec() string {
	if r.WritesIgnition35() {
		return "3.5.0"
	}
	return "3.4.0"
}
