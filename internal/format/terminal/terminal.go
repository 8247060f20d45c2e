// Package terminal spells the characters that would steer a terminal, or hide or reorder what it shows.
//
// They are spelled \n, \r, \t, \x1b and \u202e. JSON has escaped those below the space already, and reads the
// last form, so JSON that passes through [Text] keeps its value.
package terminal

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text escapes all control characters but newlines and tabs.
func Text(text string) string { return escape(text, "\n\t") }

// Line escapes newlines too, so that the text stays on its line.
func Line(text string) string { return escape(text, "\t") }

// Cell escapes tabs too, so that the text stays in its column.
func Cell(text string) string { return escape(text, "") }

func escape(text, kept string) string {
	var b strings.Builder
	b.Grow(len(text))
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&b, `\x%02x`, text[0])
		case isControl(r) && !strings.ContainsRune(kept, r):
			b.WriteString(spell(r))
		default:
			b.WriteString(text[:size])
		}
		text = text[size:]
	}
	return b.String()
}

func isControl(r rune) bool {
	const zeroWidthSpace, byteOrderMark = 0x200b, 0xfeff
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	return r == zeroWidthSpace || r == byteOrderMark || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func spell(r rune) string {
	switch {
	case r == '\n':
		return `\n`
	case r == '\r':
		return `\r`
	case r == '\t':
		return `\t`
	case r < ' ':
		return fmt.Sprintf(`\x%02x`, r)
	}
	return fmt.Sprintf(`\u%04x`, r)
}
