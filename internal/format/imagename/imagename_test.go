package imagename_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
)

// rows reads answers that were recorded from upstream's own functions, at d20efd9b9.
func rows(t *testing.T, name string) [][]string {
	t.Helper()
	table, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var all [][]string
	for line := range strings.Lines(string(table)) {
		all = append(all, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return all
}

func TestHoldsAgreesWithUpstream(t *testing.T) {
	for _, row := range rows(t, "nested.tsv") {
		inner, outer, want := row[0], row[1], row[2]
		if got := strconv.FormatBool(imagename.ScopesOf(outer).Holds(inner)); got != want {
			t.Errorf("%s holds %s: got %s", outer, inner, got)
		}
	}
}

func TestFormsAgreeWithUpstream(t *testing.T) {
	for _, row := range rows(t, "forms.tsv") {
		text, wantLocation, wantScope := row[0], row[1], row[2]
		if got := strconv.FormatBool(imagename.IsLocation(text)); got != wantLocation {
			t.Errorf("%q is a location: got %s", text, got)
		}
		if got := strconv.FormatBool(imagename.IsScope(text)); got != wantScope {
			t.Errorf("%q is a scope: got %s", text, got)
		}
	}
}

func TestPullSpecs(t *testing.T) {
	digest := "@sha256:" + strings.Repeat("0", 64)
	for image, wantRepository := range map[string]string{
		"a.io/x": "a.io/x", "localhost/x:1": "localhost/x", "a:5000/x/y:1" + digest: "a:5000/x/y",
	} {
		if got := imagename.Repository(image); got != wantRepository || !imagename.IsPullSpec(image) {
			t.Errorf("%s: the repository is %s, or it is no pull spec", image, got)
		}
	}
	for _, text := range []string{"", "busybox", "library/busybox", "a.io", "a.io/x:", "a.io/x@sha256:0", "a.io/x;ls"} {
		if imagename.IsPullSpec(text) {
			t.Errorf("%q passes for a pull spec", text)
		}
	}
	if got := imagename.WithoutTag("a.io:5000/x:1" + digest); got != "a.io:5000/x"+digest {
		t.Errorf("got %s", got)
	}
}

func FuzzEnclosing(f *testing.F) {
	f.Add("b.a.io:5000/x/y:tag")
	f.Fuzz(func(t *testing.T, scope string) {
		for outer := range imagename.Enclosing(scope) {
			isAbove := strings.HasPrefix(scope+"/", outer+"/")
			if !isAbove && !strings.Contains(scope, strings.TrimPrefix(outer, "*")) {
				t.Errorf("%q is said to hold %q", outer, scope)
			}
		}
	})
}
