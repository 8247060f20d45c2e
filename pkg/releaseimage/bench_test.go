package releaseimage_test

import (
	"flag"
	"strings"
	"testing"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/releaseimage"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

var (
	benchTemplates = flag.String("templates", fixture.ProbeTemplates(), "the templates to benchmark with")
	benchPayload   = flag.String("payload", "", "an extracted payload, whose other files bring ours to a real size")
)

// BenchmarkSecondRun reads one release from its extracted folders, and from the cache.
func BenchmarkSecondRun(b *testing.B) {
	s := newScene(b)
	layer := oci.Gzip(oci.Tree("etc/mcc/templates/", fixture.Load(*benchTemplates))...)
	s.publish(s.Image(v1.ConfigFile{}, layer))
	if *benchPayload != "" {
		for name, file := range fixture.Load(*benchPayload) {
			if strings.HasPrefix(name, "0000_") && !strings.Contains(name, "machine-config") && s.payload[name] == nil {
				s.payload[name] = file
			}
		}
		s.digest = s.Release(s.payload, "amd64")
	}
	payloadDir := fixture.Save(s.payload, b.TempDir())
	_, err := releaseimage.Load(b.Context(), s.byDigest(), s.opts)
	s.must(err)
	s.registry.Close()

	b.Run("folders", func(b *testing.B) {
		for b.Loop() {
			_, err := manifests.ReadPayload(manifests.Dir(payloadDir))
			s.must(err)
			_, err = templates.Load(manifests.Dir(*benchTemplates))
			s.must(err)
		}
	})
	b.Run("cache", func(b *testing.B) {
		for b.Loop() {
			_, err := releaseimage.Load(b.Context(), s.byDigest(), s.opts)
			s.must(err)
		}
	})
}
