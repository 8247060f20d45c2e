package releases_test

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/releases"
)

func points(t *testing.T) []releases.Point {
	t.Helper()
	entries, err := os.ReadDir(fixture.Path("testdata", "releases", "points"))
	if err != nil {
		t.Fatal(err)
	}
	var all []releases.Point
	for _, entry := range entries {
		all = append(all, releases.ReadPoint(entry.Name()))
	}
	return all
}

func renderedNames(in *manifests.Input, set *templates.Set) (string, error) {
	result, err := render.Render(in, render.Options{Templates: set})
	if err != nil {
		return fixture.Refused, err
	}
	var names []string
	for _, pool := range result.Pools {
		names = append(names, pool.Config.Name)
	}
	slices.Sort(names)
	return strings.Join(names, ","), nil
}

// inputs has each case as it was first read. The points share it, each with a payload of its own.
type inputs struct {
	anyPayload fixture.Files
	byCase     sync.Map
}

func (all *inputs) with(name string, payload manifests.Payload) *manifests.Input {
	read, _ := all.byCase.LoadOrStore(name, sync.OnceValue(func() manifests.Input {
		in, _ := manifests.Read(all.anyPayload, fixture.Assets(name)) // Render repeats a refusal
		return *in
	}))
	in := read.(func() manifests.Input)()
	in.Payload = payload
	return &in
}

func TestRecordedNames(t *testing.T) {
	cases := inputs{anyPayload: fixture.Load(fixture.PayloadDir("4.20"))}
	for _, p := range points(t) {
		t.Run(p.Folder(), func(t *testing.T) {
			t.Parallel()
			payload, set := p.Payload(), p.Templates()
			for _, row := range fixture.Table("releases/points/" + p.Folder()) {
				name, want := row[0], row[1]
				if got, err := renderedNames(cases.with(name, payload), set); got != want {
					t.Errorf("%s: got %s, want %s; error: %v", name, got, want, err)
				}
			}
		})
	}
}

func TestEachReleaseIsRecordedAtItsNewestCommit(t *testing.T) {
	all := points(t)
	for _, r := range release.Promised() {
		isTip := func(p releases.Point) bool { return p.Release == r.Name && strings.HasPrefix(p.Commit, r.Commit) }
		if !slices.ContainsFunc(all, isTip) {
			t.Errorf("release %s has no names from %s", r.Name, r.Commit)
		}
	}
}
