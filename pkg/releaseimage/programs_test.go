package releaseimage_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/releaseimage"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

func TestEachProgramComesFromTheTopLayerThatHasIt(t *testing.T) {
	s, dir := newScene(t), t.TempDir()
	save := func() error {
		release, err := releaseimage.Load(t.Context(), s.byDigest(), s.opts)
		s.must(err)
		return releaseimage.SavePrograms(t.Context(), s.byDigest(), &release.Payload, dir, s.opts)
	}
	if err := save(); err == nil || !strings.Contains(err.Error(), "no /usr/bin/machine-config-controller") {
		t.Errorf("an image without the programs gave %v", err)
	}
	layer := func(namesAndTexts ...string) []byte {
		return oci.Gzip(oci.Tree("usr/bin/", fixture.With(nil, namesAndTexts...))...)
	}
	s.publish(s.Image(oci.Labelled(nil), layer(operatorTag, "old", "machine-config-controller", "controller"),
		oci.TemplatesLayer(), layer(operatorTag, "new")))
	s.must(save())
	for name, want := range map[string]string{operatorTag: "new", "machine-config-controller": "controller"} {
		if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s holds %q, %v", name, got, err)
		}
	}
}
