package templates

import (
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

const fileHead = "mode: 0644\npath: /a\ncontents:\n  inline: |\n"

func FuzzParseEntry(f *testing.F) {
	for _, block := range []string{
		"    a\n", "    a", "    a\n\n\n", "    a\n  \n      \n", "    a\n   ", "    a\n      ", "    a\n\n     b\n",
		"    a\n  b: c\n", "    a\n    \tb\n", "    a\n\tb\n", "\n    a\n", "  a\n", "    # a\n    ---\n", "    é\n",
	} {
		f.Add(fileHead + block)
	}
	f.Add("name: a.service\ndropins:\n  - name: b.conf\n    contents: |\n      [Unit]\n")
	f.Add("name: a.service\nenabled: true\ncontents: |\n  [Unit]\n")
	f.Add("path: \"/a\"\nmode: 644\nmode: 0755\ncontents:\n  inline: |\n    a\n")
	f.Add("a: >\n  b: |\n    c\n")
	f.Add("a: \"b: |\n  c\"\n")
	f.Add("# a: |\n  b: c\n")
	f.Fuzz(func(t *testing.T, text string) {
		got, gotErr := parseEntry([]byte(text))
		want, wantErr := parseWhole([]byte(text))
		if diff := gocmp.Diff(want, got) + gocmp.Diff(wantErr, gotErr); diff != "" {
			t.Errorf("%q (-whole +around the block):\n%s", text, diff)
		}
	})
}

// The text is about as long as a release's templates for one platform.
func BenchmarkParseEntry(b *testing.B) {
	text := []byte(fileHead + strings.Repeat("    if [ -e \"/etc/kubernetes/${name}.conf\" ]; then\n", 3000))
	parsers := map[string]func([]byte) (*doc.Node, *doc.Error){"around the block": parseEntry, "whole": parseWhole}
	for name, parse := range parsers {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := parse(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
