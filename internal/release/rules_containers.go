package release

var containerChanges = []change{
	{"WritesLayerStoreAuthHelper", starts, "main", "2025-08-29T15:11:11Z", "7a56cf004"},
	{"HasAdditionalStores", starts, "main", "2026-04-10T02:07:57Z", "449e78f7e"},
	{"HasStableImageAPIs", starts, "main", "2025-08-29T15:11:11Z", "7a56cf004"},
	{"IndentsNamespacePoliciesByTwo", starts, "main", "2025-08-29T15:11:11Z", "7a56cf004"},
	{"HasInternalRegistry", starts, "main", "2025-12-11T22:54:30Z", "5edd33dbd"},
	{"HasOSStreams", starts, "main", "2025-12-11T22:54:30Z", "5edd33dbd"},
	{"RefinesOSStreams", starts, "main", "2026-04-10T02:07:57Z", "449e78f7e"},
	{"HasCredentialProviderConfig", starts, "main", "2026-04-10T02:07:57Z", "449e78f7e"},
}

// WritesLayerStoreAuthHelper is true where a rewritten registries.conf has additional-layer-store-auth-helper.
func (r Rules) WritesLayerStoreAuthHelper() bool { return r.holds("WritesLayerStoreAuthHelper") }

// HasAdditionalStores is true where a runtime config may add layer, image and artifact stores.
func (r Rules) HasAdditionalStores() bool { return r.holds("HasAdditionalStores") }

// HasStableImageAPIs is true where image policies and PinnedImageSets are v1, not v1alpha1, and policies may trust a PKI.
func (r Rules) HasStableImageAPIs() bool { return r.holds("HasStableImageAPIs") }

// IndentsNamespacePoliciesByTwo is true where a namespace's policy file is indented by two spaces, not one.
func (r Rules) IndentsNamespacePoliciesByTwo() bool { return r.holds("IndentsNamespacePoliciesByTwo") }

// HasInternalRegistry is true where the docker-registry image and InternalReleaseImage exist.
func (r Rules) HasInternalRegistry() bool { return r.holds("HasInternalRegistry") }

// HasOSStreams is true where the OSStreams gate takes OS images from an OSImageStream. OKD never does.
func (r Rules) HasOSStreams() bool { return r.holds("HasOSStreams") && !r.okd }

// RefinesOSStreams is true where custom pools inherit worker's stream, hosted clusters have none, and a stream excludes osImageURL.
func (r Rules) RefinesOSStreams() bool { return r.holds("RefinesOSStreams") }

// HasCredentialProviderConfig is true where CRIOCredentialProviderConfig exists, and its files change without a reboot.
func (r Rules) HasCredentialProviderConfig() bool { return r.holds("HasCredentialProviderConfig") }
