// Package secrets tells which of a node's content must not be printed.
//
// It goes by names and shapes, and so errs both ways. Where in doubt, it hides.
package secrets

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
)

// Hidden stands in for a secret value.
const Hidden = "<hidden>"

// IsFile reports whether a file is secret as a whole.
func IsFile(name string, content []byte) bool {
	return isSecretPath(name) || isSecretContent(content) || isSecretBase64(content)
}

func isSecretPath(name string) bool {
	if name == names.PullSecretPath {
		return true
	}
	if !path.IsAbs(name) || strings.HasPrefix(name, "/etc/pam.d/") {
		return false // units and PAM's stacks are named after what they do with a secret
	}
	dir, base := path.Split(name)
	for folder := range strings.SplitSeq(dir, "/") {
		if hasSuffix(strings.TrimSuffix(folder, ".d"), "secrets", "private", "keys", "credstore", "luks") {
			return true
		}
	}
	if hasSuffix(base, "shadow", "netrc", "pgpass", "keytab", "keyring", "keyfile", ".priv", ".p12", ".pfx", ".jks") {
		return true
	}
	if isListOfSecrets(dir, base) {
		return true
	}
	if hasSuffix(base, ".txt", ".bin") {
		base = strings.TrimSuffix(base, path.Ext(base))
	}
	words := wordsOf(base)
	return endsInSecret(words) || (len(words) > 0 && isSecretWord(words[len(words)-1]))
}

// isListOfSecrets knows the files in which a secret is a bare column, with no setting's name before it.
func isListOfSecrets(dir, base string) bool {
	isRADIUS := strings.HasPrefix(base, "pam_radius") || (contains(dir, "/raddb/", "/radcli/", "/radiusclient") &&
		strings.HasPrefix(base, "server"))
	isPasswords := strings.HasPrefix(strings.TrimPrefix(base, "."), "passwd-") && path.Ext(base[1:]) == ""
	return isRADIUS || isPasswords
}

// isSecretContent knows private keys, pull secrets and kubeconfigs, plain or URL-encoded, and Secrets.
func isSecretContent(content []byte) bool {
	marks := []string{
		"PRIVATE KEY", "PRIVATE%20KEY", "OpenVPN Static key", "PuTTY-User-Key-File", "client-key-data",
		`"auth"`, `"auths"`, "%22auth%22", "%22auths%22",
		"kind: Secret\n", "kind: Secret\r", `"kind": "Secret"`, `"kind":"Secret"`,
	}
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(content, []byte(mark)) })
}

// IsField reports whether a field of an Ignition config or a manifest can hold a secret as a whole.
func IsField(field string) bool {
	return contains(field, "keyFile", "httpHeaders", "clevis.custom", "staticPodURLHeader") ||
		isSecretName(field[strings.LastIndex(field, ".")+1:])
}

func hasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

func contains(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
