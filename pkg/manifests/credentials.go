package manifests

import (
	"encoding/base64"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// CRIOCredentialProviderConfig has CRI-O fetch mirrors' credentials from a pod's namespace.
type CRIOCredentialProviderConfig struct {
	Object
	Spec struct {
		// MatchImages are patterns such as "*.example.com/team".
		MatchImages []string `json:"matchImages,omitempty"`
	} `json:"spec"`

	_ struct{} `drop:"status"`
}

// InternalReleaseImage has the masters serve the release's images, in a cluster without a registry.
type InternalReleaseImage struct {
	Object
	// Secrets is not in the manifest. A reader fills it from the two Secrets that go with it.
	Secrets InternalRegistrySecrets `json:"secrets"`

	_ struct{} `drop:"spec,status"`
}

// InternalRegistrySecrets is what the masters' registry is secured with. What is missing is nil.
type InternalRegistrySecrets struct {
	// Certificate and Key are tls.crt and tls.key of the Secret internal-release-image-tls.
	Certificate []byte `json:"certificate"`
	Key         []byte `json:"key"`
	// Htpasswd and Password are from the Secret internal-release-image-registry-auth.
	Htpasswd []byte `json:"htpasswd"`
	Password []byte `json:"password"`
}

// addRegistrySecrets does nothing if there is no InternalReleaseImage.
func addRegistrySecrets(c *read.Set, image *InternalReleaseImage, log *report.Log) {
	if image == nil {
		return
	}
	tls := findSecret(c, names.OperatorNamespace, "internal-release-image-tls", log)
	auth := findSecret(c, names.OperatorNamespace, "internal-release-image-registry-auth", log)
	image.Secrets = InternalRegistrySecrets{
		Certificate: tls.value("tls.crt", log),
		Key:         tls.value("tls.key", log),
		Htpasswd:    auth.value("htpasswd", log),
		Password:    auth.value("password", log),
	}
}

// value returns nil if the Secret or the key is missing.
func (s *secret) value(key string, log *report.Log) []byte {
	if s == nil {
		return nil
	}
	if text, ok := s.StringData[key]; ok {
		return []byte(text)
	}
	encoded, ok := s.Data[key]
	if !ok {
		return nil
	}
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		log.Add(finding.CodeWrongType, s.At(doc.Join("data", key)), "is not base64", "encode it with base64 -w0")
		return nil
	}
	return data
}
