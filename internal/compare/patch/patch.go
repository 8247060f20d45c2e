// Package patch compares two contents of one file line by line, and hides the secrets in them.
package patch

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
)

// Options say how much of the content may be shown. The zero value hides what looks like a secret.
type Options struct {
	// ShowSecrets shows everything.
	ShowSecrets bool
	// Private shows where lines changed, and none of their text.
	Private bool
}

// Patch is how a content changed. It is the zero value for equal contents.
type Patch struct {
	// Text is a unified diff, or empty where none can be shown. Its control characters are not escaped.
	Text string
	// Added and Removed count lines. They are 0 for binary content.
	Added, Removed int
	// Note says what Text leaves out, if anything.
	Note string
}

const (
	// maxSize bounds the memory that a comparison takes.
	maxSize      = 16 << 20
	contextLines = 3
)

// Of compares two contents of the file or unit called name.
func Of(name string, before, after []byte, opts Options) Patch {
	if bytes.Equal(before, after) {
		return Patch{}
	}
	isSecret := !opts.ShowSecrets && (secrets.IsFile(name, before) || secrets.IsFile(name, after))
	isPrivate := !opts.ShowSecrets && opts.Private
	if !isText(before) || !isText(after) {
		return Patch{Note: describeBinary(before, after, isSecret || isPrivate)}
	}
	a, b := linesOf(string(before)), linesOf(string(after))
	edits := editsOf(a, b)
	var p Patch
	for _, e := range edits {
		p.Removed += e.to.a - e.from.a
		p.Added += e.to.b - e.from.b
	}
	switch {
	case isSecret:
		p.Note = "secret content: " + p.Counts() + " (--show-secrets prints it)"
	case isPrivate:
		p.Note = "others cannot read this file: " + p.Counts() + " (--show-secrets prints it)"
		if len(a) > 0 && len(b) > 0 {
			p.Text = unified(name, edits, blanked(a), blanked(b), 0)
		}
	case opts.ShowSecrets:
		p.Text = unified(name, edits, a, b, contextLines)
	default:
		maskedA, maskedB := secrets.MaskLines(a), secrets.MaskLines(b)
		p.Text = unified(name, edits, maskedA, maskedB, contextLines)
		if slices.Equal(maskedA, maskedB) {
			p.Note = "a secret value changed (--show-secrets prints it)"
		}
	}
	return p
}

// Counts words the numbers of lines, as "2 lines added, 1 removed".
func (p Patch) Counts() string {
	switch {
	case p.Removed == 0:
		return countLines(p.Added) + " added"
	case p.Added == 0:
		return countLines(p.Removed) + " removed"
	}
	return fmt.Sprintf("%s added, %d removed", countLines(p.Added), p.Removed)
}

func countLines(n int) string {
	if n == 1 {
		return "1 line"
	}
	return fmt.Sprintf("%d lines", n)
}

func isText(data []byte) bool {
	return len(data) <= maxSize && utf8.Valid(data) && bytes.IndexByte(data, 0) < 0
}

// describeBinary gives no hash of a secret: a short one can be found from it.
func describeBinary(before, after []byte, isSecret bool) string {
	if isSecret {
		return fmt.Sprintf("secret content changed from %d bytes to %d bytes", len(before), len(after))
	}
	return fmt.Sprintf("binary or large content changed from %d bytes (sha256 %.6x) to %d bytes (sha256 %.6x)",
		len(before), sha256.Sum256(before), len(after), sha256.Sum256(after))
}

func linesOf(text string) []string { return slices.Collect(strings.Lines(text)) }

func blanked(lines []string) []string {
	return slices.Repeat([]string{secrets.Hidden + "\n"}, len(lines))
}
