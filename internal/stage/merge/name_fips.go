//go:build go1.26

package merge

import "crypto/fips140"

// allowingMD5 runs hash even under GODEBUG=fips140=only. A rendered name is an identifier, and protects nothing.
func allowingMD5(hash func()) { fips140.WithoutEnforcement(hash) }
