package server

import (
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
)

// acceptCases has a header, with IGN for the media type, and the answers of releases 4.16, 4.20 and 4.22.
var acceptCases = [][4]string{
	{"", "2.2.0", "2.2.0", "2.2.0"},
	{"*/*", "2.2.0", "2.2.0", "2.2.0"},
	{"IGN", "2.2.0", "2.2.0", "2.2.0"},
	{"IGN;version=3.2", "2.2.0", "2.2.0", "2.2.0"},
	{`IGN;version="3.2.0"`, "2.2.0", "2.2.0", "2.2.0"},
	{"IGN; version=2.4.0, IGN; version=1; q=0.5, */*; q=0.1", "2.2.0", "2.2.0", "2.2.0"},
	{"IGN;version=3.2.0, */*;q=0.1", "3.2.0", "3.2.0", "3.2.0"},
	{"IGN;version=3.3.7", "3.3.0", "3.3.0", "3.3.0"},
	{"IGN;version=3.3.0-experimental", "3.2.0", "3.3.0", "3.3.0"},
	{"IGN;version=3.5.0", "3.4.0", "3.5.0", "3.5.0"},
	{"IGN;version=3.6.0", "3.4.0", "", "3.5.0"},
	{"IGN;version=2.1.0", "", "", ""},
	{"IGN;version=3.0.0", "", "3.0.0", "3.0.0"},
	{"IGN;version=4.0.0", "", "", ""},
	{"IGN;version=4.0.0, IGN;version=3.1.0", "3.1.0", "", ""},
	{"IGN;version=3.1.0;q=0.5, IGN;version=3.2.0", "3.2.0", "3.2.0", "3.2.0"},
	{"IGN;version=x;version=3.1.0;version=3.2.0;q=x", "3.1.0", "3.1.0", "3.1.0"},
}

func withMediaType(header string) string {
	return strings.ReplaceAll(header, "IGN", "application/vnd.coreos.ignition+json")
}

func TestNegotiate(t *testing.T) {
	for _, c := range acceptCases {
		for i, name := range []string{"4.16", "4.20", "4.22"} {
			if got := negotiate(withMediaType(c[0]), release.For(name)); got != c[i+1] {
				t.Errorf("%s, %q: got %q, want %q", name, c[0], got, c[i+1])
			}
		}
	}
}

// FuzzAccept holds that any header gets a spec that the release has, and that another media type changes nothing.
func FuzzAccept(f *testing.F) {
	for _, c := range acceptCases {
		f.Add(withMediaType(c[0]))
	}
	builds := []release.Rules{release.For("4.16"), release.For("4.20"), release.For("4.22")}
	f.Fuzz(func(t *testing.T, header string) {
		for _, rules := range builds {
			spec := negotiate(header, rules)
			if spec != "" && spec != unreachableSpec && !slices.Contains(servedSpecs(rules), spec) {
				t.Errorf("%s sends no spec %q", rules.Name(), spec)
			}
			if other := negotiate("text/html;version=3.1.0;q=9,"+header, rules); other != spec {
				t.Errorf("got %q, but %q after another media type", spec, other)
			}
		}
	})
}
