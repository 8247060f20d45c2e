package markdown_test

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/markdown"
)

// The wanted values follow the GitHub Flavored Markdown spec: backslash escapes, code spans, fences and tables.
func TestTextStaysText(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{markdown.Text("rendered-worker-1 on 4.20.3"), "rendered-worker-1 on 4.20.3"},
		{markdown.Text("![a](b) <img> *c* | &lt;"), `\!\[a\](b) \<img\> \*c\* \| \&lt;`},
		{markdown.Text("a\n# b"), `a\\n\# b`},
		{markdown.Text("    - a"), `\- a`},
		{markdown.Text("12. a"), `12\. a`},
		{markdown.Text("/merge"), `\/merge`},
		{markdown.Text("@all os@sha256"), "@&#8288;all os@sha256"},
		{markdown.Code("a|b"), "`a|b`"},
		{markdown.Code("`a``b"), "``` `a``b ```"},
		{markdown.Code("a\n\nb"), "`a\\n\\nb`"},
		{markdown.CodeCell("a|b"), "`a\\|b`"},
		{markdown.Fence("diff", "+a\n"), "```diff\n+a\n```\n"},
		{markdown.Fence("", "````\r\x1b"), "`````\n````\\r\\x1b\n`````\n"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
