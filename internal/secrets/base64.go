package secrets

import (
	"bytes"
	"encoding/base64"
	"strings"
	"unicode/utf8"
)

// shortestEncoded keeps ordinary words from being decoded.
const shortestEncoded = 20

func isBase64Rune(r rune) bool {
	return r == '+' || r == '/' || (isNameRune(r) && !strings.ContainsRune("_-.", r))
}

func isBase64Line(line string) bool {
	return strings.TrimFunc(strings.Trim(line, " \t=\"'\\"), isBase64Rune) == ""
}

// maskBase64 hides each run of base64 that decodes to a secret, and reports whether the line ends in one.
func maskBase64(line string) (masked string, mayGoOn bool) {
	var shown strings.Builder
	copied := 0
	for rest := line; len(rest) >= shortestEncoded; {
		rest = strings.TrimLeftFunc(rest, func(r rune) bool { return !isBase64Rune(r) })
		after := strings.TrimLeftFunc(rest, isBase64Rune)
		run := rest[:len(rest)-len(after)]
		after = strings.TrimLeft(after, "=")
		if len(run) >= shortestEncoded && isSecretRun(run) {
			shown.WriteString(line[copied:len(line)-len(rest)] + Hidden)
			copied = len(line) - len(after)
			mayGoOn = strings.Trim(after, " \\") == ""
		}
		rest = after
	}
	return shown.String() + line[copied:], mayGoOn
}

func isSecretRun(run string) bool {
	decoded, _ := base64.RawStdEncoding.DecodeString(run) // it returns what comes before a fault
	if isSecretContent(decoded) || isPrivateKeyDER(decoded) {
		return true
	}
	return utf8.Valid(decoded) && Mask(string(decoded)) != string(decoded)
}

// isSecretBase64 knows a file that is nothing but a secret in base64, over any number of lines.
func isSecretBase64(content []byte) bool {
	decoded, err := base64.StdEncoding.AppendDecode(nil, bytes.TrimSpace(content))
	return err == nil && (isSecretContent(decoded) || isPrivateKeyDER(decoded))
}

// isPrivateKeyDER knows a key without its PEM lines: a sequence that starts with the version 0 or 1.
// A certificate and a public key start with another sequence.
func isPrivateKeyDER(data []byte) bool {
	const sequence, longForm, longestHead = 0x30, 0x80, 7
	if len(data) < longestHead || data[0] != sequence || data[1] > longForm+2 {
		return false
	}
	body := data[2+max(int(data[1])-longForm, 0):]
	return bytes.HasPrefix(body, []byte{2, 1, 0}) || bytes.HasPrefix(body, []byte{2, 1, 1})
}
