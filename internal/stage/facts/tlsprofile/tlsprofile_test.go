package tlsprofile_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/tlsprofile"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func TestResolve(t *testing.T) {
	const custom = `{"type": "Custom", "custom": {"minTLSVersion": "VersionTLS11", "ciphers": ` +
		`["AES256-SHA", "DHE-RSA-AES128-GCM-SHA256", "AES128-SHA"]}}`
	for _, c := range []struct{ rule, profile, version, lastCiphers string }{
		{"no profile is Intermediate", "null", "VersionTLS12", "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"},
		{"so is a Custom one with no settings", `{"type": "Custom"}`, "VersionTLS12",
			"_RSA_WITH_CHACHA20_POLY1305_SHA256"},
		{"Old goes down to 3DES", `{"type": "Old"}`, "VersionTLS10", "TLS_RSA_WITH_3DES_EDE_CBC_SHA"},
		{"Modern has TLS 1.3 alone", `{"type": "Modern"}`, "VersionTLS13", "TLS_CHACHA20_POLY1305_SHA256"},
		{
			"Custom keeps its order, and loses what Go lacks", custom, "VersionTLS11",
			"TLS_RSA_WITH_AES_256_CBC_SHA TLS_RSA_WITH_AES_128_CBC_SHA",
		},
	} {
		var profile *manifests.TLSProfile
		if err := json.Unmarshal([]byte(c.profile), &profile); err != nil {
			t.Fatal(err)
		}
		version, ciphers := tlsprofile.Resolve(profile, release.For("4.22"))
		if version != c.version || !strings.HasSuffix(strings.Join(ciphers, " "), c.lastCiphers) {
			t.Errorf("%s: got %s with %v", c.rule, version, ciphers)
		}
	}
}
