// Package secrets tells which of a node's content must not be printed.
package secrets

import (
	"regexp"
	"strings"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// Hidden stands in for a secret value.
const Hidden = "<hidden>"

// Compiled when first needed, to keep a render's start fast.
var (
	// wholeFile matches pull secrets, private keys and kubeconfigs, plain or URL-encoded.
	wholeFile = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`PRIVATE(?: |%20)KEY|(?:"|%22)auths?(?:"|%22)|client-key-data`)
	})
	// value matches a secret within a text. What comes before it is in the groups.
	value = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(://)[^/\s]+(@)` +
			`|\$(?:1|2[abxy]?|5|6|7|y|gy|apr1|argon2\w*)\$[\w./$=,+-]{6,}` +
			`|((?:password|passwd|passphrase|secret|token|psk|_key)["']?[ \t]*[=:][ \t]*)[^\s].*` +
			`|((?:password|secret|token|key)\n[ \t]*value:[ \t]*)[^\s].*`)
	})
)

// IsFile reports whether a file is secret as a whole.
func IsFile(path string, content []byte) bool {
	return path == names.PullSecretPath || strings.HasSuffix(path, ".key") || strings.HasSuffix(path, "shadow") || wholeFile().Match(content)
}

// Mask hides credentials in URLs, password hashes, and the values of settings named like secrets.
func Mask(text string) string { return value().ReplaceAllString(text, "${1}${3}${4}"+Hidden+"${2}") }

// IsField reports whether a field of an Ignition config or a manifest can hold a secret as a whole.
func IsField(field string) bool {
	for _, word := range []string{"passwordHash", "keyFile", "httpHeaders", "clevis.custom", "staticPodURLHeader"} {
		if strings.Contains(field, word) {
			return true
		}
	}
	return false
}
