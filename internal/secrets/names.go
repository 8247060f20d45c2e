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
		"bearer", "community", "cookie", "pin", "sig", "cak", "_pat", "-pat")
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
	return endsInSecret(words) || slices.ContainsFunc(words, isSecretWord)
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
	case "pass", "requirepass", "storepass", "keypass", "sshpass", "pwd", "pw", "bindpw", "rootpw", "psk",
		"pskvalue",
		"creds", "credential", "credentials", "authtok", "bearer", "authorization":
		return true
	case "nopasswd", "passwordless":
		return false
	}
	return contains(word, "password", "passwd", "passphrase", "passcode", "secret", "token")
}

// endsInSecret knows the words that mean a secret only at a name's end: "api-key" is one, and "key-mgmt" is not.
func endsInSecret(words []string) bool {
	if len(words) == 0 || contains(strings.Join(words, ""), "public", "pubkey", "gpg", "authorized", "topology") {
		return false
	}
	last := words[len(words)-1]
	switch last {
	case "auth", "masterauth", "cookie", "pin", "sig", "signature", "cak":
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
		"authentication", "webhook", "sh", "service", "json", "yaml", "conf", "so":
		return true
	}
	return false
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
