package releaseimage_test

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

func TestSourcesOnDisk(t *testing.T) {
	s := newScene(t)
	s.opts.CacheDir = ""
	v2 := s.MirrorV2()
	s.write("split/mirror_000001.tar", string(oci.Tar(v2[:4]...)))
	s.write("split/mirror_000002.tar", string(oci.Tar(v2[4:]...)))
	s.write("split/mirror_000002.tar.sha256", "a checksum")
	s.write("runs/january/mirror_000001.tar", string(oci.Tar(v2[:4]...)))
	s.write("runs/2026/march/mirror_000001.tar", string(oci.Tar(v2[4:]...)))
	layout := oci.Save(s.Layout(), t.TempDir())
	for _, source := range []string{
		"oci:" + layout, "oci:" + layout + ":" + releaseTag, "oci:" + layout + ":" + s.digest,
		s.write("layout.tar", string(oci.Tar(s.Layout()...))),
		s.write("mirror_000001.tar", string(oci.Tar(v2...))),
		s.write("mirror.tar.gz", string(oci.Gzip(v2...))),
		s.home + "/split", s.home + "/runs",
		oci.Save(v2, t.TempDir()),
		s.write("mirror_seq1_000000.tar", string(oci.Tar(s.MirrorV1()...))),
		s.write("v1.tar.gz", string(oci.Gzip(s.MirrorV1()...))),
		oci.Save(s.MirrorV1(), t.TempDir()),
	} {
		if image := s.load(source).Payload.Image; image != "" {
			t.Errorf("%s names no registry, but gave %s", source, image)
		}
	}
	if asked := s.registry.Asked(); len(asked) > 0 {
		t.Errorf("the registry was asked for %v", asked)
	}
}

func TestALayoutMayNameItsRelease(t *testing.T) {
	s := newScene(t)
	s.Tags = map[string]string{"r.example:5000/release:4.20": s.digest}
	source := "oci:" + oci.Save(s.Layout(), t.TempDir()) + ":r.example:5000/release:4.20"
	if got := s.load(source).Payload.Image; got != "r.example:5000/release@"+s.digest {
		t.Errorf("got %s", got)
	}
}

func TestSeveralReleasesNeedAName(t *testing.T) {
	s := newScene(t)
	s.Tags["4.20.1-x86_64"] = s.Release(fixture.With(s.payload, "more", ""), "amd64")
	archive := s.write("mirror_000001.tar", string(oci.Tar(s.MirrorV2()...)))
	s.refused(archive, "add :NAME, with one of 4.20.0-x86_64, 4.20.1-x86_64 [")
	s.refused(archive+":4.21", `no image here is named "4.21"`, "4.20.1-x86_64")
	s.load(archive + ":" + releaseTag)
}

func TestBadArchives(t *testing.T) {
	s := newScene(t)
	whole := oci.Tar(oci.Entry{Name: "a", Text: "content"}, oci.Entry{Name: "b"})
	// The cuts are in the content, in its padding, between the entries, and in the second header.
	for _, size := range []int{515, 600, 1024, 1100} {
		s.refused(s.write("cut.tar", string(whole[:size])), "cut.tar: it is truncated")
	}
	s.refused(s.write("text.tar", "no archive"), "text.tar", "archive")
	climbing := append(s.MirrorV2(), oci.Entry{Name: "docker/../../x"})
	s.refused(s.write("climbs.tar", string(oci.Tar(climbing...))), "climbs out")
	s.refused(s.write("climbs.tar.gz", string(oci.Gzip(climbing...))), "climbs out")

	layer := oci.Digest(oci.TemplatesLayer())
	delete(s.Blobs, layer)
	s.refused(s.write("later.tar", string(oci.Tar(s.MirrorV2()...))), "does not hold "+layer, "all archives")
}
