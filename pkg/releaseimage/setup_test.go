package releaseimage_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/releaseimage"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

const (
	releaseTag  = "4.20.0-x86_64"
	operatorTag = "machine-config-operator"
)

// scene is a release of 4.20 at a registry with TLS.
type scene struct {
	testing.TB
	*oci.Store
	registry *oci.Registry
	payload  fixture.Files
	digest   string
	// home stands in for the user's, so that no test reads real credentials.
	home string
	opts releaseimage.Options
}

func newScene(t testing.TB) *scene {
	s := &scene{TB: t, Store: oci.NewStore(), home: t.TempDir()}
	t.Setenv("HOME", s.home)
	t.Setenv("XDG_RUNTIME_DIR", s.home+"/run")
	for _, name := range []string{"REGISTRY_AUTH_FILE", "XDG_CONFIG_HOME", "DOCKER_CONFIG"} {
		t.Setenv(name, "")
	}
	s.registry = s.Serve(t)
	s.publish(s.Operator())
	s.opts.CacheDir = t.TempDir()
	s.opts.Input = &manifests.Input{TrustBundles: []manifests.Blob{{Data: s.registry.CA()}}}
	return s
}

// publish builds and tags a release with the given operator's image.
func (s *scene) publish(operator string) {
	s.payload = oci.Payload("4.20", s.registry.Host, map[string]string{operatorTag: operator})
	s.digest = s.Release(s.payload, "amd64")
	s.Tags[releaseTag] = s.digest
	s.Tags[releaseTag+"-"+operatorTag] = operator
}

func (s *scene) byDigest() string { return s.registry.Host + "/ocp/release@" + s.digest }
func (s *scene) byTag() string    { return s.registry.Host + "/ocp/release:" + releaseTag }

func (s *scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// load asserts that a source renders as its extracted folders do, with findings of just these codes.
func (s *scene) load(source string, codes ...string) *releaseimage.Release {
	s.Helper()
	release, err := releaseimage.Load(s.Context(), source, s.opts)
	s.must(err)
	var got []string
	for _, f := range release.Payload.Findings {
		got = append(got, f.Code)
	}
	if !slices.Equal(got, codes) {
		s.Errorf("want the findings %v, got:\n%v", codes, release.Payload.Findings)
	}
	payload, err := manifests.ReadPayload(s.payload)
	s.must(err)
	set, err := templates.Load(os.DirFS(fixture.ProbeTemplates()))
	s.must(err)
	if got, want := s.masterName(release.Payload, release.Templates), s.masterName(*payload, set); got != want {
		s.Errorf("got %s, but the folders give %s", got, want)
	}
	return release
}

func (s *scene) masterName(payload manifests.Payload, set *templates.Set) string {
	s.Helper()
	in, err := manifests.ReadAssets(fixture.Assets("plain"))
	s.must(err)
	in.Payload = payload
	result, err := render.Render(in, render.Options{Templates: set})
	s.must(err)
	return result.Pool("master").Config.Name
}

// refused asserts that a source is refused with these words, and that the cache stays as it was.
func (s *scene) refused(source string, words ...string) string {
	s.Helper()
	before := len(fixture.Load(s.opts.CacheDir))
	release, err := releaseimage.Load(s.Context(), source, s.opts)
	if release != nil || !errors.As(err, new(finding.List)) {
		s.Fatalf("%s: want findings, got %v", source, err)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			s.Errorf("want %q in: %v", word, err)
		}
	}
	if after := len(fixture.Load(s.opts.CacheDir)); after != before {
		s.Errorf("the cache went from %d files to %d", before, after)
	}
	return err.Error()
}

func (s *scene) write(name, text string) string {
	return oci.Save([]oci.Entry{{Name: name, Text: text}}, s.home) + "/" + name
}
