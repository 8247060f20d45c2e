package server

import (
	"cmp"
	"crypto/tls"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/tlsprofile"
)

// TLSConfig returns the lowest version and the ciphers that the current render's TLS security profile asks for, and
// keeps HTTP/2 off as upstream's server does. The caller adds the certificate.
func (h *Handler) TLSConfig() *tls.Config {
	current := h.current.Load()
	if current == nil {
		current = &snapshot{rules: release.Of(release.Build{})}
	}
	version, ciphers := tlsprofile.ResolveCluster(current.apiServer, current.rules)
	if len(ciphers) == 0 && version != "VersionTLS13" {
		version, ciphers = tlsprofile.Resolve(nil, current.rules)
	}
	versions := map[string]uint16{
		"VersionTLS10": tls.VersionTLS10, "VersionTLS11": tls.VersionTLS11, "VersionTLS13": tls.VersionTLS13,
	}
	config := &tls.Config{MinVersion: cmp.Or(versions[version], tls.VersionTLS12), NextProtos: []string{"http/1.1"}}
	for _, suite := range slices.Concat(tls.CipherSuites(), tls.InsecureCipherSuites()) {
		if slices.Contains(ciphers, suite.Name) {
			config.CipherSuites = append(config.CipherSuites, suite.ID)
		}
	}
	return config
}
