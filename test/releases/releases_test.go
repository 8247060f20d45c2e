// Package releases_test holds renders to the names that upstream's own programs gave, at each recorded build.
package releases_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// point is a folder of testdata/releases, which its README describes.
type point struct {
	Release        string   `json:"release"`
	Commit         string   `json:"commit"`
	DisabledGates  []string `json:"disabledGates"`
	EarlyTemplates bool     `json:"earlyTemplates"`
	OSImages       bool     `json:"osImages"`

	folder string
}

type osImage struct {
	Tag    string            `json:"tag"`
	Image  string            `json:"image"`
	Labels map[string]string `json:"labels"`
}

func decode[T any](t *testing.T, path ...string) T {
	t.Helper()
	var value T
	text := fixture.Text(append([]string{"testdata", "releases"}, path...)...)
	if err := yaml.UnmarshalStrict([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func points(t *testing.T) []point {
	t.Helper()
	entries, err := os.ReadDir(fixture.Path("testdata", "releases", "points"))
	if err != nil {
		t.Fatal(err)
	}
	var all []point
	for _, entry := range entries {
		p := decode[point](t, "points", entry.Name(), "build.yaml")
		p.folder = entry.Name()
		all = append(all, p)
	}
	return all
}

func (p point) templates(t *testing.T) *templates.Set {
	t.Helper()
	files := fixture.Load(fixture.ProbeTemplates())
	if p.EarlyTemplates {
		maps.Copy(files, fixture.Load(fixture.Path("testdata", "releases", "early-templates")))
	}
	set, err := templates.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// payload is the release's, as if it had been built from the point's commit.
func (p point) payload(t *testing.T) manifests.Payload {
	t.Helper()
	in, err := manifests.Read(fixture.Load(fixture.PayloadDir(p.Release)), fixture.Assets("plain"))
	if err != nil {
		t.Fatal(err)
	}
	payload := in.Payload
	payload.Image, payload.ControllerVersion = fixture.ReleaseImage, p.Commit
	for _, set := range payload.FeatureGates {
		gates := &set.Status.FeatureGates[0]
		for _, name := range p.DisabledGates {
			gates.Disabled = append(gates.Disabled, manifests.Reference{Name: name})
		}
	}
	if p.OSImages {
		payload.ImageLabels = map[string]map[string]string{}
		for _, image := range decode[[]osImage](t, "os-images.yaml") {
			payload.Tags[image.Tag] = image.Image
			payload.ImageLabels[image.Image] = image.Labels
		}
		payload.OSImage.Base = payload.Tags["rhel-coreos"]
		payload.OSImage.Extensions = payload.Tags["rhel-coreos-extensions"]
	}
	return payload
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
		t.Run(p.folder, func(t *testing.T) {
			t.Parallel()
			payload, set := p.payload(t), p.templates(t)
			for _, row := range fixture.Table("releases/points/" + p.folder) {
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
		isTip := func(p point) bool { return p.Release == r.Name && strings.HasPrefix(p.Commit, r.Commit) }
		if !slices.ContainsFunc(all, isTip) {
			t.Errorf("release %s has no names from %s", r.Name, r.Commit)
		}
	}
}
