package release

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

// LacksRunc is true where the release's only OS has no runc: OKD's is CentOS Stream 10 from 4.20 on.
func (r Rules) LacksRunc() bool {
	v, _ := parseVersion(r.Name())
	return r.okd && (v.major > 4 || v.minor >= 20)
}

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
