// Package tlsprofile turns a TLS security profile into a version and IANA cipher names.
package tlsprofile

import (
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// suite pairs OpenSSL's name of a cipher with IANA's.
type suite struct {
	openSSL, iana string
	// known says which builds have the cipher. If it is nil, all do.
	known func(release.Rules) bool
}

// suites has the ciphers that upstream translates. Each built-in profile is a leading part of it.
var suites = [...]suite{
	{"TLS_AES_128_GCM_SHA256", "TLS_AES_128_GCM_SHA256", release.Rules.KnowsTLS13Ciphers},
	{"TLS_AES_256_GCM_SHA384", "TLS_AES_256_GCM_SHA384", release.Rules.KnowsTLS13Ciphers},
	{"TLS_CHACHA20_POLY1305_SHA256", "TLS_CHACHA20_POLY1305_SHA256", release.Rules.KnowsTLS13Ciphers},
	{"ECDHE-ECDSA-AES128-GCM-SHA256", "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256", nil},
	{"ECDHE-RSA-AES128-GCM-SHA256", "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256", nil},
	{"ECDHE-ECDSA-AES256-GCM-SHA384", "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384", nil},
	{"ECDHE-RSA-AES256-GCM-SHA384", "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384", nil},
	{"ECDHE-ECDSA-CHACHA20-POLY1305", "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256", nil},
	{"ECDHE-RSA-CHACHA20-POLY1305", "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256", nil},
	{"ECDHE-ECDSA-AES128-SHA256", "TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA256", nil},
	{"ECDHE-RSA-AES128-SHA256", "TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA256", nil},
	{"ECDHE-ECDSA-AES128-SHA", "TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA", nil},
	{"ECDHE-RSA-AES128-SHA", "TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA", nil},
	{"ECDHE-ECDSA-AES256-SHA", "TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA", nil},
	{"ECDHE-RSA-AES256-SHA", "TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA", nil},
	{"AES128-GCM-SHA256", "TLS_RSA_WITH_AES_128_GCM_SHA256", nil},
	{"AES256-GCM-SHA384", "TLS_RSA_WITH_AES_256_GCM_SHA384", nil},
	{"AES128-SHA256", "TLS_RSA_WITH_AES_128_CBC_SHA256", nil},
	{"AES128-SHA", "TLS_RSA_WITH_AES_128_CBC_SHA", nil},
	{"AES256-SHA", "TLS_RSA_WITH_AES_256_CBC_SHA", nil},
	{"DES-CBC3-SHA", "TLS_RSA_WITH_3DES_EDE_CBC_SHA", nil},
	{"ECDHE-RSA-DES-CBC3-SHA", "TLS_ECDHE_RSA_WITH_3DES_EDE_CBC_SHA", release.Rules.KnowsECDHE3DES},
}

// How many of the suites each built-in profile has.
const (
	modern       = 3
	intermediate = 9
	old          = len(suites) - 1
)

// Resolve returns a profile's lowest version and ciphers. No profile means
// Intermediate, and ciphers that the build lacks are left out.
func Resolve(profile *manifests.TLSProfile, rules release.Rules) (minVersion string, ciphers []string) {
	minVersion, listed := "VersionTLS12", suites[:intermediate]
	switch {
	case profile == nil:
	case profile.Type == "Modern":
		minVersion, listed = "VersionTLS13", suites[:modern]
	case profile.Type == "Old":
		minVersion, listed = "VersionTLS10", suites[:old]
	case profile.Type == "Custom" && profile.Custom != nil:
		minVersion, listed = profile.Custom.MinTLSVersion, named(profile.Custom.Ciphers)
	}
	for _, s := range listed {
		if s.known == nil || s.known(rules) {
			ciphers = append(ciphers, s.iana)
		}
	}
	return minVersion, ciphers
}

func named(openSSL []string) []suite {
	var listed []suite
	for _, name := range openSSL {
		for _, s := range suites {
			if s.openSSL == name {
				listed = append(listed, s)
			}
		}
	}
	return listed
}

// ResolveCluster is Resolve for the APIServer's profile. The APIServer may be nil, and the oldest builds never see it.
func ResolveCluster(server *manifests.APIServer, rules release.Rules) (minVersion string, ciphers []string) {
	if server == nil || !rules.TemplatesSeeTLSProfile() {
		return Resolve(nil, rules)
	}
	return Resolve(server.Spec.TLSSecurityProfile, rules)
}
