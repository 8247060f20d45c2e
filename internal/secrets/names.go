package secrets

import (
	"slices"
	"strings"
	"unicode"
)

// mayNameSecret is a quick test that most lines fail. It has a part of each word that this file knows.
func mayNameSecret(text string) bool {
	return contains(strings.ToLower(text),
		"pass", "pw", "secret", "token", "psk", "key", "cred", "auth",
		"bearer", "community", "cookie", "pin", "sig", "cak", "_pat", "-pat", "otp")
}

// isSecretName reports whether a setting, a variable or a flag is named like a secret.
func isSecretName(name string) bool {
	if !mayNameSecret(name) {
		return false
	}
	words := wordsOf(name)
	if len(words) == 0 || describesSecret(words[len(words)-1]) {
		return false
	}
	return endsInSecret(words) || slices.ContainsFunc(words, isSecretWord) || namesKindOfKey(words)
}

// namesKindOfKey knows a secret key wherever it stands in a name, as in API_KEY_PROD.
func namesKindOfKey(words []string) bool {
	return contains(strings.Join(words, ""),
		"apikey", "accesskey", "privatekey", "licensekey", "activationkey", "encryptionkey", "signingkey", "authkey")
}

// wordsOf splits "wep-key0" and "apiKey" into words in lower case.
func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// isSecretWord knows the words that make a secret of any name that has them.
func isSecretWord(word string) bool {
	switch word {
	case "pskvalue", "creds", "credential", "credentials", "authtok", "bearer", "authorization":
		return true
	case "nopasswd", "passwordless", "bypass", "compass", "oldpwd", "askpass":
		return false
	}
	return hasSuffix(word, "pass", "pw", "pwd", "psk") ||
		contains(word, "password", "passwd", "passphrase", "passcode", "secret", "token")
}

// endsInSecret knows the words that mean a secret only at a name's end: "api-key" is one, and "key-mgmt" is not.
func endsInSecret(words []string) bool {
	if len(words) == 0 || contains(strings.Join(words, ""), "public", "pubkey", "gpg", "authorized", "topology",
		"maxkeys", "hotkey", "handle") {
		return false
	}
	last := words[len(words)-1]
	switch last {
	case "auth", "masterauth", "cookie", "pin", "sig", "signature", "cak", "otp":
		return true
	case "pat": // a personal access token, as in GITHUB_PAT
		return len(words) > 1
	}
	return hasSuffix(last, "key", "keys", "community")
}

// describesSecret knows the last words of names that say where a secret is, or how it is used.
func describesSecret(word string) bool {
	switch word {
	case "file", "path", "dir", "directory", "name", "ref", "url", "uri", "stdin", "command", "helper", "provider",
		"config", "flags", "type", "mode", "method", "ttl", "timeout", "length", "days", "enabled",
		"len", "age", "tries", "retries", "size", "bits", "count", "interval", "lifetime", "expiry", "expiration",
		"min", "max", "limit", "policy", "algorithm", "algorithms", "types", "format", "prompt", "endpoint",
		"authentication", "webhook", "sh", "service", "json", "yaml", "conf", "so":
		return true
	}
	return false
}

// startsPlainly knows a value whose first word is a path on the node, or one of PAM's or nsswitch's own words.
func startsPlainly(value string) bool {
	const longestPath = 256
	word := strings.Trim(firstWord(value[:min(len(value), longestPath)]), `"',`)
	switch word {
	case "required", "requisite", "sufficient", "optional", "include", "substack", "files", "sss", "altfiles":
		return len(word) < len(strings.TrimSpace(value)) || word == "files"
	}
	if below, isAbsolute := strings.CutPrefix(strings.TrimPrefix(word, "file://"), "/"); isAbsolute {
		top, _, isNested := strings.Cut(below, "/")
		folders := []string{"etc", "var", "usr", "run", "root", "home", "opt", "dev", "tmp", "srv", "mnt", "boot"}
		return isNested && slices.Contains(folders, top)
	}
	return strings.HasPrefix(word, "[success=") || strings.HasPrefix(word, "[default=")
}

// isPlainValue knows the switches, the references to variables, and the words with which a sentence goes on.
func isPlainValue(value string) bool {
	value = strings.Trim(value, "\"', \t")
	switch strings.ToLower(value) {
	case "", "true", "false", "yes", "no", "on", "off", "none", "null", "{}", "[]",
		"is", "in", "to", "for", "from", "of", "and", "or", "not", "was", "has", "the", "file":
		return true
	}
	variable, isVariable := strings.CutPrefix(value, "$")
	return isVariable && strings.Trim(variable, "{}_ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}
