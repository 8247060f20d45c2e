package render_test

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/inspect"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// probe is one set for all the tests, which so share it between goroutines.
var probe = sync.OnceValue(func() render.Options {
	set, err := templates.Load(manifests.Dir(fixture.ProbeTemplates()))
	if err != nil {
		panic(err)
	}
	return render.Options{Templates: set}
})

func payloadOf(release string) fixture.Files { return fixture.Load(fixture.PayloadDir(release)) }

// read leaves a reader's refusal for Render to report.
func read(payload, assets fixture.Files) *manifests.Input {
	in, _ := manifests.Read(payload, assets)
	in.Payload.Image = fixture.ReleaseImage
	return in
}

// plain is the plain case with more files.
func plain(release string, namesAndTexts ...string) *manifests.Input {
	return read(payloadOf(release), fixture.With(fixture.Assets("plain"), namesAndTexts...))
}

func collect(dump string) *manifests.Collection {
	var c manifests.Collection
	c.AddStream("dump", strings.NewReader(dump))
	return &c
}

func fromDump(dump string) *manifests.Input {
	in, _ := collect(dump).Cluster(nil)
	return in
}

func mustRender(t testing.TB, in *manifests.Input, opts render.Options) *render.Result {
	t.Helper()
	result, err := render.Render(in, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func namesOf(result *render.Result) []string {
	var names []string
	for _, pool := range result.Pools {
		names = append(names, pool.Config.Name)
	}
	return names
}

func filesOf(t testing.TB, result *render.Result) fixture.Files {
	t.Helper()
	files, err := result.Files()
	if err != nil {
		t.Fatal(err)
	}
	var pairs []string
	for _, f := range files {
		pairs = append(pairs, f.Path, string(f.Data))
	}
	return fixture.With(nil, pairs...)
}

func contentOf(t testing.TB, result *render.Result, pool, name string) string {
	t.Helper()
	items, err := inspect.Content(result.Pool(pool), name, inspect.Options{ShowSecrets: true})
	if err != nil {
		t.Fatal(err)
	}
	return string(items[0].Data)
}

// findingsOf returns a render's findings, whether or not it refuses.
func findingsOf(in *manifests.Input, opts render.Options) (findings finding.List, refused bool) {
	result, err := render.Render(in, opts)
	if errors.As(err, &findings) {
		return findings, true
	}
	return result.Findings, false
}

// wantFinding asserts that one finding holds all the words.
func wantFinding(t testing.TB, findings finding.List, words ...string) {
	t.Helper()
	if !slices.ContainsFunc(findings, func(f finding.Finding) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(f.String(), word) })
	}) {
		t.Errorf("no finding has all of %q in:\n%v", words, findings)
	}
}

func wantSameNames(t testing.TB, got, want *render.Result) {
	t.Helper()
	if !slices.Equal(namesOf(got), namesOf(want)) {
		t.Errorf("got %v, want %v", namesOf(got), namesOf(want))
	}
}
