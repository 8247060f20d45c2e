// Package tlsprofile turns a TLS security profile into a version and IANA cipher names.
package tlsprofile

import (
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// suites pairs OpenSSL's names with IANA's, for the ciphers that Go has. Each
// built-in profile is a leading part of it.
var suites = [...][2]string{
	{"TLS_AES_128_GCM_SHA256", "TLS_AES_128_GCM_SHA256"},
	{"TLS_AES_256_GCM_SHA384", "TLS_AES_256_GCM_SHA384"},
	{"TLS_CHACHA20_POLY1305_SHA256", "TLS_CHACHA20_POLY1305_SHA256"},
	{"ECDHE-ECDSA-AES128-GCM-SHA256", "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256"},
	{"ECDHE-RSA-AES128-GCM-SHA256", "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"},
	{"ECDHE-ECDSA-AES256-GCM-SHA384", "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384"},
	{"ECDHE-RSA-AES256-GCM-SHA384", "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384"},
	{"ECDHE-ECDSA-CHACHA20-POLY1305", "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256"},
	{"ECDHE-RSA-CHACHA20-POLY1305", "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"},
	{"ECDHE-ECDSA-AES128-SHA256", "TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA256"},
	{"ECDHE-RSA-AES128-SHA256", "TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA256"},
	{"ECDHE-ECDSA-AES128-SHA", "TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA"},
	{"ECDHE-RSA-AES128-SHA", "TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA"},
	{"ECDHE-ECDSA-AES256-SHA", "TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA"},
	{"ECDHE-RSA-AES256-SHA", "TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA"},
	{"AES128-GCM-SHA256", "TLS_RSA_WITH_AES_128_GCM_SHA256"},
	{"AES256-GCM-SHA384", "TLS_RSA_WITH_AES_256_GCM_SHA384"},
	{"AES128-SHA256", "TLS_RSA_WITH_AES_128_CBC_SHA256"},
	{"AES128-SHA", "TLS_RSA_WITH_AES_128_CBC_SHA"},
	{"AES256-SHA", "TLS_RSA_WITH_AES_256_CBC_SHA"},
	{"DES-CBC3-SHA", "TLS_RSA_WITH_3DES_EDE_CBC_SHA"},
}

const modern, intermediate, old = 3, 9, len(suites)

// Resolve returns a profile's lowest version and ciphers. No profile means
// Intermediate, and ciphers that Go lacks are left out.
func Resolve(profile *manifests.TLSProfile, rules release.Rules) (minVersion string, ciphers []string) {
	minVersion, count := "VersionTLS12", intermediate
	switch {
	case profile == nil:
	case profile.Type == "Modern":
		minVersion, count = "VersionTLS13", modern
	case profile.Type == "Old":
		minVersion, count = "VersionTLS10", old
	case profile.Type == "Custom" && profile.Custom != nil:
		return profile.Custom.MinTLSVersion, translate(profile.Custom.Ciphers, rules)
	}
	for _, suite := range suites[:count] {
		ciphers = append(ciphers, suite[1])
	}
	return minVersion, ciphers
}

func translate(openSSL []string, rules release.Rules) []string {
	var ciphers []string
	for _, name := range openSSL {
		if name == "ECDHE-RSA-DES-CBC3-SHA" && rules.KnowsECDHE3DES() {
			ciphers = append(ciphers, "TLS_ECDHE_RSA_WITH_3DES_EDE_CBC_SHA")
		}
		for _, suite := range suites {
			if suite[0] == name {
				ciphers = append(ciphers, suite[1])
			}
		}
	}
	return ciphers
}

// OfCluster returns the APIServer's profile, or nil.
func OfCluster(server *manifests.APIServer) *manifests.TLSProfile {
	if server == nil {
		return nil
	}
	return server.Spec.TLSSecurityProfile
}
