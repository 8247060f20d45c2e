package releaseimage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/releaseimage"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

// publishTuning publishes the release again, with a Node Tuning Operator.
func (s *scene) publishTuning(digest string) {
	references := fixture.Parse(s.payload["image-references"].Data)[0]
	tag := fixture.Parse(fmt.Appendf(nil, "{kind: Tag, name: cluster-node-tuning-operator, annotations: "+
		"{io.openshift.build.commit.id: e09eb8eaa}, from: {kind: DockerImage, name: '%s/art@%s'}}",
		s.registry.Host, digest))
	references.Set(append(references.List("spec", "tags"), tag[0]), "spec", "tags")
	s.digest = s.Release(fixture.With(s.payload, "image-references", references.YAML()), "amd64")
}

func TestTheTuningImageIsReadOnlyWhenNeeded(t *testing.T) {
	s := newScene(t)
	assets := oci.Tree("root/assets/", fixture.Load(fixture.Path("testdata", "tuning", "assets")))
	digest := s.Image(oci.Labelled(nil), oci.BaseLayer(), oci.Gzip(assets...))
	s.publishTuning(digest)
	load := func() *releaseimage.Release {
		release, err := releaseimage.Load(t.Context(), s.byDigest(), s.opts)
		s.must(err)
		return release
	}
	isIt := func(path string) bool { return strings.Contains(path, digest) }
	if release := load(); release.TuningAssets != nil || slices.ContainsFunc(s.registry.Asked(), isIt) {
		t.Error("the image is read for an input that has no tuning")
	}

	s.opts.Input.PerformanceProfiles = []manifests.PerformanceProfile{{}}
	if release := load(); release.TuningAssets == nil || release.Payload.TuningVersion != "e09eb8eaa" {
		t.Errorf("got %v of the commit %q", release.TuningAssets, release.Payload.TuningVersion)
	}

	s.publishTuning(oci.Digest([]byte("an image that was not mirrored")))
	release := load()
	if release.TuningAssets != nil || !strings.Contains(release.Payload.Findings.Error(), "--tuning-assets") {
		t.Errorf("a missing image gives %v", release.Payload.Findings)
	}
}

func TestTheTuningProgramIsSavedWhereItIsNeededAndCanBeHad(t *testing.T) {
	s := newScene(t)
	imageOf := func(programs ...string) string {
		var entries []oci.Entry
		for _, name := range programs {
			entries = append(entries, oci.Entry{Name: "usr/bin/" + name, Text: "#!/bin/sh\n"})
		}
		return s.Image(oci.Labelled(nil), oci.Gzip(entries...))
	}
	const tuner = "cluster-node-tuning-operator"
	withTuner := imageOf(tuner)
	for _, c := range []struct {
		digest         string
		profiles, want int
	}{{withTuner, 0, 2}, {withTuner, 1, 3}, {oci.Digest([]byte("not mirrored")), 1, 2}} {
		payload := manifests.Payload{Tags: map[string]string{
			"machine-config-operator": s.registry.Host + "/art@" +
				imageOf("machine-config-operator", "machine-config-controller"),
			tuner: s.registry.Host + "/art@" + c.digest,
		}}
		s.opts.Input.PerformanceProfiles = make([]manifests.PerformanceProfile, c.profiles)
		dir := t.TempDir()
		s.must(releaseimage.SavePrograms(t.Context(), s.byDigest(), &payload, dir, s.opts))
		if saved := fixture.Load(dir); len(saved) != c.want {
			t.Errorf("%+v: got %d programs", c, len(saved))
		}
	}
}
