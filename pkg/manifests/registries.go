package manifests

// Image says which registries nodes may use.
type Image struct {
	Object
	Spec struct {
		RegistrySources RegistrySources `json:"registrySources"`

		_ struct{} `drop:"allowedRegistriesForImport,externalRegistryHostnames,additionalTrustedCA,imageStreamImportMode"` //nolint:lll // a tag cannot be folded
	} `json:"spec"`

	_ struct{} `drop:"status"`
}

// RegistrySources lists registries, repositories or "*.domain" wildcards.
type RegistrySources struct {
	InsecureRegistries               []string `json:"insecureRegistries"`
	BlockedRegistries                []string `json:"blockedRegistries"`
	AllowedRegistries                []string `json:"allowedRegistries"`
	ContainerRuntimeSearchRegistries []string `json:"containerRuntimeSearchRegistries"`
}

// MirrorSet is an ImageDigestMirrorSet, an ImageTagMirrorSet or an
// ImageContentSourcePolicy. Each kind has one of the three lists.
type MirrorSet struct {
	Object
	Spec struct {
		ImageDigestMirrors      []Mirrors `json:"imageDigestMirrors,omitempty"`
		ImageTagMirrors         []Mirrors `json:"imageTagMirrors,omitempty"`
		RepositoryDigestMirrors []Mirrors `json:"repositoryDigestMirrors,omitempty"`
	} `json:"spec"`

	_ struct{} `drop:"status"`
}

// Mirrors is the places to try, in order, for the images under Source.
type Mirrors struct {
	Source  string   `json:"source"`
	Mirrors []string `json:"mirrors,omitempty"`
	// MirrorSourcePolicy is AllowContactingSource, the default, or NeverContactSource.
	MirrorSourcePolicy string `json:"mirrorSourcePolicy,omitempty"`
}

// ImagePolicy is a ClusterImagePolicy, or a namespace's ImagePolicy: who must have signed the images in its scopes.
type ImagePolicy struct {
	Object
	Spec struct {
		Scopes []string `json:"scopes"`
		Policy struct {
			RootOfTrust    RootOfTrust    `json:"rootOfTrust"`
			SignedIdentity SignedIdentity `json:"signedIdentity,omitempty"`
		} `json:"policy"`
	} `json:"spec"`

	_ struct{} `drop:"status"`
}

// RootOfTrust holds the keys of the field that PolicyType names: PublicKey, FulcioCAWithRekor or PKI.
type RootOfTrust struct {
	PolicyType string `json:"policyType"`
	PublicKey  struct {
		KeyData      []byte `json:"keyData"`
		RekorKeyData []byte `json:"rekorKeyData,omitempty"`
	} `json:"publicKey,omitempty"`
	FulcioCAWithRekor struct {
		FulcioCAData  []byte `json:"fulcioCAData"`
		RekorKeyData  []byte `json:"rekorKeyData"`
		FulcioSubject struct {
			OIDCIssuer  string `json:"oidcIssuer"`
			SignedEmail string `json:"signedEmail"`
		} `json:"fulcioSubject"`
	} `json:"fulcioCAWithRekor,omitempty"`
	PKI struct {
		CARootsData           []byte `json:"caRootsData"`
		CAIntermediatesData   []byte `json:"caIntermediatesData,omitempty"`
		PKICertificateSubject struct {
			Email    string `json:"email,omitempty"`
			Hostname string `json:"hostname,omitempty"`
		} `json:"pkiCertificateSubject"`
	} `json:"pki,omitempty"`
}

// SignedIdentity says which image name a signature must carry.
type SignedIdentity struct {
	// MatchPolicy is MatchRepoDigestOrExact, the default, MatchRepository, ExactRepository or RemapIdentity.
	MatchPolicy     string `json:"matchPolicy"`
	ExactRepository struct {
		Repository string `json:"repository"`
	} `json:"exactRepository,omitempty"`
	RemapIdentity struct {
		Prefix       string `json:"prefix"`
		SignedPrefix string `json:"signedPrefix"`
	} `json:"remapIdentity,omitempty"`
}
