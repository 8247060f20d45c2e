package message

import (
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
)

var (
	dataURL = lazily(`(data:[\w/;=+.-]*,)[^\s"\\]+`)
	// innerError matches a colon after which one error wraps another.
	innerError = lazily(`(?i): +(?:error|failed|could|cannot|unable|invalid|unexpected|unknown|` +
		`unauthorized|authentication|permission|connection|context|timed|max|no|not|open|the|illegal|` +
		`dockerconfig bytes)[ :]`)
)

// Mask hides the secrets in a message, and the files' content that Ignition's errors quote.
// Each wrapped error is masked by itself, since the rest of "no token: could not …" is no token.
func Mask(text string) string {
	// These only look like a key and its value.
	for _, noSecret := range []string{
		"no signature exists", "passwd change(s)", "passwd user section", "Passwd Groups section", "password hash ",
		"keys but failed",
	} {
		if before, after, found := strings.Cut(text, noSecret); found {
			return Mask(before) + noSecret + Mask(after)
		}
	}
	text = dataURL().ReplaceAllString(text, "${1}"+secrets.Hidden)
	var b strings.Builder
	start := 0
	for _, match := range innerError().FindAllStringIndex(text, -1) {
		b.WriteString(secrets.Mask(text[start:match[0]]) + ":")
		start = match[0] + len(":")
	}
	return b.String() + secrets.Mask(text[start:])
}
