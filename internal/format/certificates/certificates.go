// Package certificates judges CA bundles.
package certificates

import "crypto/x509"

// LacksAny reports a bundle that has text, and no certificate in it that parses.
func LacksAny(bundle []byte) bool {
	return len(bundle) > 0 && !x509.NewCertPool().AppendCertsFromPEM(bundle)
}
