package release

var containerChanges = []change{
	{"VerifiesReleaseImage", starts, "main", "2024-06-12T03:03:45Z", "eafd0ba4b"},
	{"IndentsPolicy", starts, "main", "2024-06-21T03:29:29Z", "612b9cd6a"},
	{"FindsSignaturesOnMirrors", starts, "main", "2024-07-11T12:25:34Z", "35ce1c18e"},
	{"HasNamespacePolicies", starts, "main", "2024-10-25T17:34:16Z", "368422c15"},
	{"AllowsSeveralPolicyNamespaces", starts, "main", "2025-01-09T15:36:54Z", "b08fa0ed3"},
	{"AllowsSeveralPolicyNamespaces", starts, "4.18", "2025-01-15T02:40:26Z", "8f7a3b8d1"},
	{"IndentsNamespacePoliciesByTwo", starts, "main", "2025-03-20T23:05:14Z", "53e78f369"},
	{"TrustsPKI", starts, "main", "2025-03-20T23:05:14Z", "53e78f369"},
	{"OmitsEmptyPKIFields", starts, "main", "2025-07-25T12:06:02Z", "1c5ebabac"},
	{"HasStableImagePolicies", starts, "main", "2025-07-29T09:16:27Z", "00ef4691f"},
	{"SortsPolicyNamespaces", starts, "main", "2025-08-01T03:53:55Z", "d88a5c150"},
	{"WritesLayerStoreAuthHelper", starts, "main", "2025-03-20T23:05:14Z", "53e78f369"},
	{"PinsRuncInOwnDropin", starts, "4.17", "2024-11-22T02:50:57Z", "fd148574a"},
	{"PinsRuncInOwnDropin", ends, "4.17", "2024-11-23T18:07:43Z", "f5d2289db"},
	{"PinsRunc", starts, "4.17", "2024-12-18T23:01:46Z", "d7c30c8b0"},
	{"DropsRuncPin", starts, "main", "2025-11-26T01:15:55Z", "71ee88ea1"},
	{"DropsRuncPin", starts, "4.20", "2025-12-06T02:18:15Z", "2a29ea49e"},
	{"DropsRuncPin", ends, "main", "2026-06-23T17:47:05Z", "17014017b"},
	{"PinsUlimits", starts, "4.20", "2026-01-15T21:41:03Z", "930bff171"},
	{"HasAdditionalStores", starts, "main", "2026-03-17T00:36:24Z", "b06051fa5"},
	{"MarksLayerStoresByReference", starts, "main", "2026-04-30T12:09:18Z", "c89db1030"},
	{"MarksLayerStoresByReference", starts, "4.22", "2026-05-01T19:06:38Z", "65804f01d"},
	{"HasCredentialProviderConfig", starts, "main", "2026-03-17T16:21:10Z", "7663df131"},
	{"HasStableCredentialProviderConfig", starts, "main", "2026-07-14T07:20:14Z", "344534aec"},
	{"HasInternalRegistry", starts, "main", "2025-12-02T23:17:43Z", "8e6beb0a3"},
	{"SecuresInternalRegistry", starts, "main", "2025-12-13T00:12:47Z", "0bc0e71b9"},
	{"SecuresInternalRegistry", starts, "4.21", "2026-02-05T09:16:38Z", "c3866b265"},
	{"HasInternalRegistryPassword", starts, "main", "2026-04-27T03:46:24Z", "e0916a28a"},
	{"HasInternalRegistryPassword", starts, "4.22", "2026-07-30T11:03:43Z", "be2cdd92d"},
	{"HasStableInternalReleaseImage", starts, "main", "2026-07-10T16:08:52Z", "4d59cd4cf"},
	{"HasStableInternalReleaseImage", starts, "4.22", "2026-07-30T11:03:43Z", "be2cdd92d"},
	{"HasOSStreams", starts, "main", "2025-12-19T18:04:33Z", "bf7ba38c2"},
	{"HasOSStreams", starts, "4.21", "2026-02-10T13:52:29Z", "b59e48e72"},
	{"OKDHasOSStreams", starts, "main", "2026-07-23T12:35:59Z", "067b924f1"},
	{"TellsOSImagesByBootc", starts, "main", "2026-02-19T17:01:45Z", "634385693"},
	{"TellsOSImagesByBootc", ends, "main", "2026-02-26T00:10:48Z", "b8e0c0c1d"},
	{"TellsOSImagesByBootc", starts, "main", "2026-04-07T14:46:41Z", "aed269b86"},
	{"InheritsWorkerOSStream", starts, "main", "2026-03-09T16:38:20Z", "7a8a6987d"},
	{"HostedClustersLackOSStreams", starts, "main", "2026-03-18T11:41:27Z", "a865294eb"},
	{"HostedClustersLackOSStreams", ends, "main", "2026-07-23T20:49:52Z", "2c2abc8c8"},
	{"ChoosesDefaultOSStream", starts, "main", "2026-03-19T20:03:49Z", "eec89cc22"},
	{"OSStreamExcludesURL", starts, "main", "2026-04-08T17:43:54Z", "63da37a41"},
	{"HasStableOSImageStream", starts, "main", "2026-06-03T13:03:47Z", "1d9692760"},
	{"DefaultsToRHEL9", starts, "main", "2026-06-09T06:00:06Z", "108a4065c"},
	{"DefaultsToRHEL9", ends, "main", "2026-06-13T12:31:41Z", "6a2c5c654"},
	{"RefusesRuncOnRHEL10", starts, "main", "2026-06-25T15:00:51Z", "60b01ff35"},
	{"InspectsOwnOSImage", starts, "main", "2026-07-26T13:16:46Z", "3b4a5c7d9"},
}

// VerifiesReleaseImage is true where a ClusterImagePolicy's scope may hold the release image.
func (r Rules) VerifiesReleaseImage() bool { return r.holds("VerifiesReleaseImage") }

// IndentsPolicy is true where a rewritten policy.json is indented, not on one line.
func (r Rules) IndentsPolicy() bool { return r.holds("IndentsPolicy") }

// FindsSignaturesOnMirrors is true where signatures are looked for on the mirrors of a signed scope too.
func (r Rules) FindsSignaturesOnMirrors() bool { return r.holds("FindsSignaturesOnMirrors") }

// HasNamespacePolicies is true where an ImagePolicy gives its namespace a policy file.
func (r Rules) HasNamespacePolicies() bool { return r.holds("HasNamespacePolicies") }

// AllowsSeveralPolicyNamespaces is true where more than one namespace may have an ImagePolicy.
func (r Rules) AllowsSeveralPolicyNamespaces() bool {
	return r.holds("AllowsSeveralPolicyNamespaces")
}

// IndentsNamespacePoliciesByTwo is true where a namespace's policy file is indented by two spaces, not one.
func (r Rules) IndentsNamespacePoliciesByTwo() bool {
	return r.holds("IndentsNamespacePoliciesByTwo")
}

// TrustsPKI is true where an image policy's root of trust may be a PKI.
func (r Rules) TrustsPKI() bool { return r.holds("TrustsPKI") }

// OmitsEmptyPKIFields is true where policy.json leaves out the fields of a PKI that are not set.
func (r Rules) OmitsEmptyPKIFields() bool { return r.holds("OmitsEmptyPKIFields") }

// HasStableImagePolicies is true where image policies are read as v1, not v1alpha1.
func (r Rules) HasStableImagePolicies() bool { return r.holds("HasStableImagePolicies") }

// SortsPolicyNamespaces is true where the namespaces' policy files come in a fixed order.
func (r Rules) SortsPolicyNamespaces() bool { return r.holds("SortsPolicyNamespaces") }

// WritesLayerStoreAuthHelper is true where a rewritten registries.conf has additional-layer-store-auth-helper.
func (r Rules) WritesLayerStoreAuthHelper() bool { return r.holds("WritesLayerStoreAuthHelper") }

// PinsRuncInOwnDropin is true where master and worker keep runc by a drop-in that no runtime config overrides.
func (r Rules) PinsRuncInOwnDropin() bool { return r.holds("PinsRuncInOwnDropin") }

// PinsRunc is true where master and worker get a MachineConfig that keeps runc as the default runtime.
func (r Rules) PinsRunc() bool { return r.holds("PinsRunc") }

// DropsRuncPin is true where a cluster deletes the MachineConfigs that keep runc. Only OKD does.
func (r Rules) DropsRuncPin() bool { return r.holds("DropsRuncPin") && r.okd }

// PinsUlimits is true where master and worker get a MachineConfig that keeps CRI-O's limit on open files.
func (r Rules) PinsUlimits() bool { return r.holds("PinsUlimits") }

// HasAdditionalStores is true where a runtime config may add layer, image and artifact stores.
func (r Rules) HasAdditionalStores() bool { return r.holds("HasAdditionalStores") }

// MarksLayerStoresByReference is true where ":ref" follows the path of each additional layer store.
func (r Rules) MarksLayerStoresByReference() bool {
	return r.holds("MarksLayerStoresByReference")
}

// HasCredentialProviderConfig is true where CRIOCredentialProviderConfig exists.
func (r Rules) HasCredentialProviderConfig() bool {
	return r.holds("HasCredentialProviderConfig")
}

// HasStableCredentialProviderConfig is true where CRIOCredentialProviderConfig is v1, not v1alpha1.
func (r Rules) HasStableCredentialProviderConfig() bool {
	return r.holds("HasStableCredentialProviderConfig")
}

// HasInternalRegistry is true where InternalReleaseImage exists.
func (r Rules) HasInternalRegistry() bool { return r.holds("HasInternalRegistry") }

// SecuresInternalRegistry is true where the internal registry has a certificate, and MachineConfigs for both roles.
func (r Rules) SecuresInternalRegistry() bool { return r.holds("SecuresInternalRegistry") }

// HasInternalRegistryPassword is true where the internal registry has a password, which joins the pull secret.
func (r Rules) HasInternalRegistryPassword() bool {
	return r.holds("HasInternalRegistryPassword")
}

// HasStableInternalReleaseImage is true where InternalReleaseImage is read as v1 as well as v1alpha1.
func (r Rules) HasStableInternalReleaseImage() bool {
	return r.holds("HasStableInternalReleaseImage")
}

// HasOSStreams is true where the gate OSStreams has a pool's OS image chosen among streams.
func (r Rules) HasOSStreams() bool {
	return r.holds("HasOSStreams") && (!r.okd || r.OKDHasOSStreams())
}

// TellsOSImagesByBootc is true where the label containers.bootc marks an OS image, not ostree.linux.
func (r Rules) TellsOSImagesByBootc() bool { return r.holds("TellsOSImagesByBootc") }

// InheritsWorkerOSStream is true where a custom pool that names no stream takes worker's.
func (r Rules) InheritsWorkerOSStream() bool { return r.holds("InheritsWorkerOSStream") }

// HostedClustersLackOSStreams is true where a hosted cluster has no streams, whatever the gate.
func (r Rules) HostedClustersLackOSStreams() bool {
	return r.holds("HostedClustersLackOSStreams")
}

// ChoosesDefaultOSStream is true where the OSImageStream's spec, or else the version, chooses the default stream.
func (r Rules) ChoosesDefaultOSStream() bool { return r.holds("ChoosesDefaultOSStream") }

// OSStreamExcludesURL is true where a pool that names a stream may not have an osImageURL of its own.
func (r Rules) OSStreamExcludesURL() bool { return r.holds("OSStreamExcludesURL") }

// HasStableOSImageStream is true where OSImageStream is read as v1, not v1alpha1, and must name a default.
func (r Rules) HasStableOSImageStream() bool { return r.holds("HasStableOSImageStream") }

// RefusesRuncOnRHEL10 is true where a pool on a RHEL 10 stream may not have runc as its default runtime.
func (r Rules) RefusesRuncOnRHEL10() bool { return r.holds("RefusesRuncOnRHEL10") }

// InspectsOwnOSImage is true where the labels of a pool's own osImageURL say whether it is RHEL 10.
func (r Rules) InspectsOwnOSImage() bool { return r.holds("InspectsOwnOSImage") }

// OKDHasOSStreams is true where OKD has OS streams too.
func (r Rules) OKDHasOSStreams() bool { return r.holds("OKDHasOSStreams") }

// DefaultsToRHEL9 is true where the default stream is rhel-9 even from version 5 on.
func (r Rules) DefaultsToRHEL9() bool { return r.holds("DefaultsToRHEL9") }

// DefaultOSStream names the stream of a cluster that chooses none. It follows the version
// that the cluster was installed with, which is "" at install.
func (r Rules) DefaultOSStream(installed string) string {
	major := r.major
	if v, ok := parseVersion(installed); ok {
		major = v.major
	}
	switch {
	case r.okd:
		return "centos-10"
	case major == 4 || r.DefaultsToRHEL9():
		return "rhel-9"
	}
	return "rhel-10"
}
