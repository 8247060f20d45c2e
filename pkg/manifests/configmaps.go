package manifests

import (
	"encoding/base64"
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/format/certificates"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	pullSecretKey  = ".dockerconfigjson"
	pullSecretType = "kubernetes.io/dockerconfigjson"
	bundleKey      = "ca-bundle.crt"
	userBundleName = "user-ca-bundle"
)

type configMap struct {
	Object
	Data       map[string]string `json:"data"`
	BinaryData map[string][]byte `json:"binaryData"`

	_ struct{} `drop:"immutable"`
}

type secret struct {
	Object
	Type       string            `json:"type"`
	Data       map[string]string `json:"data"`
	StringData map[string]string `json:"stringData"`

	_ struct{} `drop:"immutable"`
}

// findConfigMap returns nil if there is none. Of two that differ, neither can be trusted.
func findConfigMap(c *read.Set, namespace, name string, log *report.Log) *configMap {
	return one[configMap](c, read.Identity{Kind: names.KindConfigMap, Namespace: namespace, Name: name}, log)
}

// findSecret is findConfigMap for a Secret.
func findSecret(c *read.Set, namespace, name string, log *report.Log) *secret {
	return one[secret](c, read.Identity{Kind: names.KindSecret, Namespace: namespace, Name: name}, log)
}

func one[T any, P pointer[T]](c *read.Set, want read.Identity, log *report.Log) *T {
	var matches []read.Document
	for _, d := range c.Documents {
		if d.Identity() == want {
			matches = append(matches, d)
		}
	}
	var found *T
	for _, d := range read.Latest(matches) {
		set[T, P](&found, &d, log)
	}
	return found
}

// text returns a key's value, or no blob at all.
func (m *configMap) text(key string) Blob {
	if m == nil {
		return Blob{}
	}
	if value, ok := m.Data[key]; ok {
		return Blob{[]byte(value), m.At("data." + key)}
	}
	return Blob{}
}

// bundle reads certificates as the cluster does: binaryData first, and data with or without base64.
func (m *configMap) bundle(key string) Blob {
	if m != nil && m.BinaryData[key] != nil {
		return Blob{m.BinaryData[key], m.At("binaryData." + key)}
	}
	blob := m.text(key)
	if decoded, err := base64.StdEncoding.DecodeString(string(blob.Data)); err == nil && len(decoded) > 0 {
		blob.Data = decoded
	}
	return blob
}

// trustBundle returns the ConfigMap's bundle, if it exists. One without the key gives an empty one at "data".
func (m *configMap) trustBundle(log *report.Log) []Blob {
	if m == nil {
		return nil
	}
	blob := m.bundle(bundleKey)
	if blob.From.Field == "" {
		log.Add(finding.CodeIgnored, m.At("data"),
			"there is no key "+bundleKey+", and the machine-config operator degrades without it",
			"put the certificates under that key")
		return []Blob{{From: m.At("data")}}
	}
	if certificates.LacksAny(blob.Data) {
		log.Add(finding.CodeOddContent, blob.From,
			"there is no valid PEM certificate here, and the machine-config operator degrades without one",
			"paste the certificates whole")
	}
	return []Blob{blob}
}

// proxyBundle returns the bundle that the Proxy names, if that is not user-ca-bundle.
func proxyBundle(c *read.Set, proxy *Proxy, log *report.Log) []Blob {
	if proxy == nil || proxy.Spec.TrustedCA.Name == "" || proxy.Spec.TrustedCA.Name == userBundleName {
		return nil
	}
	name := proxy.Spec.TrustedCA.Name
	m := findConfigMap(c, names.ConfigNamespace, name, log)
	if m == nil {
		log.Add(finding.CodeIncompleteInput, proxy.At("spec.trustedCA.name"),
			fmt.Sprintf("the ConfigMap %s/%s is not in the input, and the cluster adds it to every node's trust",
				names.ConfigNamespace, name), "add its manifest")
	}
	return m.trustBundle(log)
}

func trustBundles(c *read.Set, proxy *Proxy, log *report.Log) []Blob {
	return append(findConfigMap(c, names.ConfigNamespace, userBundleName, log).trustBundle(log),
		proxyBundle(c, proxy, log)...)
}

// takeCloudConfig prefers kube-cloud-config, which is what the cluster reads, to its source.
func (in *Input) takeCloudConfig(c *read.Set, log *report.Log) {
	m := findConfigMap(c, names.ManagedNamespace, "kube-cloud-config", log)
	if infra := in.Infrastructure; m == nil && infra != nil && infra.Spec.CloudConfig.Name != "" {
		m = findConfigMap(c, names.ConfigNamespace, infra.Spec.CloudConfig.Name, log)
	}
	if m != nil {
		in.setCloudConfig(m)
	}
}

// setCloudConfig reads the managed ConfigMap's key, or else the one that Infrastructure names.
func (in *Input) setCloudConfig(m *configMap) {
	in.CloudConfig, in.CloudCA = m.text("cloud.conf"), m.bundle("ca-bundle.pem")
	if in.CloudConfig.Data == nil && in.Infrastructure != nil {
		in.CloudConfig = m.text(in.Infrastructure.Spec.CloudConfig.Key)
	}
	if in.CloudConfig.Data == nil {
		in.CloudConfig.From = m.At("data")
	}
}

// dockerConfig returns the pull secret's JSON.
func (s *secret) dockerConfig(log *report.Log) Blob {
	if s == nil {
		return Blob{}
	}
	if s.Type != pullSecretType {
		log.Add(finding.CodeInvalidValue, s.At("type"),
			"a pull secret must be of type "+pullSecretType, "set that type")
	}
	if text, ok := s.StringData[pullSecretKey]; ok {
		return Blob{[]byte(text), s.At(doc.Join("stringData", pullSecretKey))}
	}
	at := s.At(doc.Join("data", pullSecretKey))
	data, err := base64.StdEncoding.DecodeString(s.Data[pullSecretKey])
	if err != nil {
		log.Add(finding.CodeWrongType, at, "is not base64", "encode the pull secret with base64 -w0")
	}
	return Blob{data, at}
}
