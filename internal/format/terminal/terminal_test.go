package terminal_test

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
)

func TestEscapes(t *testing.T) {
	for text, want := range map[string]string{
		"plain é 日本 \ufffd":       "plain é 日本 \ufffd",
		"\x1b[31m\a\b\x00\r":      `\x1b[31m\x07\x08\x00\r`,
		"del \x7f, C1 \u009b":     `del \u007f, C1 \u009b`,
		"bare C1 \x9b":            `bare C1 \x9b`,
		"\u202eexe.txt\u2066":     `\u202eexe.txt\u2066`,
		"\ufeffa\u200bb\u2028c":   `\ufeffa\u200bb\u2028c`,
		"a tab\tand a newline\n.": "a tab\tand a newline\n.",
	} {
		if got := terminal.Text(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if got := terminal.Line("a\tb\nc"); got != "a\tb\\nc" {
		t.Errorf("Line gives %q", got)
	}
	if got := terminal.Cell("a\tb\nc"); got != `a\tb\nc` {
		t.Errorf("Cell gives %q", got)
	}
}

func FuzzJSONKeepsItsValue(f *testing.F) {
	f.Add("\x1b\x7f\u009b\u202e\\\n")
	f.Fuzz(func(t *testing.T, text string) {
		encoded, err := json.Marshal(text)
		if err != nil || !utf8.ValidString(text) {
			return
		}
		var got string
		if err := json.Unmarshal([]byte(terminal.Text(string(encoded))), &got); err != nil || got != text {
			t.Errorf("%q came back as %q, %v", text, got, err)
		}
	})
}
