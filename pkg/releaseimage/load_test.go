package releaseimage_test

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/releaseimage"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

func TestATagGivesTheImageByDigestFromTheTopLayersAlone(t *testing.T) {
	s := newScene(t)
	finished := map[string]bool{}
	s.opts.Progress = func(what string, done, total int64) { finished[what] = done == total }
	release := s.load(s.byTag())
	if release.Payload.Image != s.byDigest() || release.Payload.ImageLabels != nil {
		t.Errorf("got %s, with the labels %v", release.Payload.Image, release.Payload.ImageLabels)
	}
	if asked := strings.Join(s.registry.Asked(), "\n"); strings.Contains(asked, oci.Digest(oci.BaseLayer())) {
		t.Errorf("a base layer was fetched:\n%s", asked)
	}
	if !maps.Equal(finished, map[string]bool{"payload": true, "templates": true}) {
		t.Errorf("progress ended at %v", finished)
	}
}

func TestSkipTemplatesNeedsNoOperator(t *testing.T) {
	s := newScene(t)
	delete(s.Blobs, s.Tags[releaseTag+"-"+operatorTag])
	s.refused(s.byDigest(), "image machine-config-operator", "404")
	s.opts.SkipTemplates = true
	release, err := releaseimage.Load(t.Context(), s.byDigest(), s.opts)
	if err != nil || release.Templates != nil || release.Payload.Version != fixture.Version("4.20") {
		t.Errorf("got %v, %v", release, err)
	}
}

func TestManifestListsPickByArchitecture(t *testing.T) {
	s := newScene(t)
	empty := s.Image(v1.ConfigFile{}, oci.BaseLayer())
	s.publish(s.List(map[string]string{"amd64": empty, "arm64": s.Operator()}))
	onlyAMD := s.byDigest()
	s.digest = s.List(map[string]string{"amd64": s.digest, "arm64": s.Release(s.payload, "arm64")})

	s.refused(s.byDigest(), "has no /etc/mcc/templates")
	s.opts.Arch = "s390x"
	s.refused(s.byDigest(), "one of amd64, arm64")
	s.opts.Arch = "aarch64"
	s.refused(onlyAMD, "amd64, not arm64")
	if got := s.load(s.byDigest()).Payload.Image; got != s.byDigest() {
		t.Errorf("want the list's digest, got %s", got)
	}
}

func TestDamageIsRefusedWithItsCause(t *testing.T) {
	layer := oci.TemplatesLayer()
	flipped := bytes.Clone(layer)
	flipped[len(layer)/2] ^= 1
	for cause, served := range map[string][]byte{
		"is truncated after":     layer[:len(layer)/2],
		"has the wrong digest":   flipped,
		"longer than its stated": append(bytes.Clone(layer), 0),
	} {
		s := newScene(t)
		s.Blobs[oci.Digest(layer)] = served
		s.refused(s.byDigest(), cause, oci.Digest(layer), finding.CodeInvalidImage)
	}

	s := newScene(t)
	s.publish(s.Image(v1.ConfigFile{}, layer[:len(layer)/2]))
	s.refused(s.byDigest(), "truncated")
	s.publish(s.Image(v1.ConfigFile{}, oci.Gzip(oci.Entry{Name: "etc/mcc/templates/../../../../x"})))
	s.refused(s.byDigest(), "climbs out")
	s.Blobs[s.digest] = append(s.Blobs[s.digest], ' ')
	s.refused(s.byDigest(), "wrong digest")
	s.refused(s.byTag(), "wrong digest")
	s.digest = s.Operator()
	s.refused(s.byDigest(), "is no release")
	s.digest = s.Release(fixture.With(s.payload, "release-metadata", "{"), "amd64")
	s.refused(s.byDigest(), s.byDigest()+"/release-manifests/release-metadata:")
}

func TestMalformedSources(t *testing.T) {
	s := newScene(t)
	s.refused("4.20.8", "REGISTRY/REPOSITORY:TAG")
	s.refused("oci:"+s.home+"/absent", "no such folder")
	s.refused(fixture.PayloadDir("4.20"), "--release-manifests")
	for _, source := range []string{s.byTag(), s.registry.Host} {
		assertNoPassword(t, s.refused("me:"+password+"@"+source, "--authfile"))
	}
	if asked := s.registry.Asked(); len(asked) > 0 {
		t.Errorf("the registry was asked for %v", asked)
	}
}

func TestTheReleaseThatTheAssetsName(t *testing.T) {
	s := newScene(t)
	named := "elsewhere.example/release@" + s.digest
	s.opts.Input.Payload.Image = named
	if got := s.load(s.byDigest()).Payload.Image; got != named {
		t.Errorf("want the assets' spelling, got %s", got)
	}
	s.opts.Input.Payload.Image = fixture.ReleaseImage
	s.load(s.byDigest(), finding.CodeOtherRelease)
	s.opts.Input.Cluster = &manifests.Cluster{}
	s.load(s.byDigest())
}

func TestLabelsAreReadWhereOSStreamsNeedThem(t *testing.T) {
	s := newScene(t)
	labels := map[string]string{"io.openshift.os.streamclass": "rhel-9", "containers.bootc": "1"}
	system := s.Image(oci.Labelled(labels), oci.BaseLayer())
	digests := map[string]string{operatorTag: s.Operator(), "rhel-coreos": system}
	s.digest = s.Release(oci.Payload("4.22", s.registry.Host, digests), "amd64")
	gate := &manifests.FeatureGate{}
	gate.Spec.FeatureSet = "TechPreviewNoUpgrade"
	s.opts.Input.FeatureGate = gate

	release, err := releaseimage.Load(t.Context(), s.byDigest(), s.opts)
	s.must(err)
	p := release.Payload
	if len(p.ImageLabels) != 1 || !maps.Equal(p.ImageLabels[p.OSImage.Base], labels) {
		t.Errorf("got %v", p.ImageLabels)
	}
	isOfExtensions := func(f finding.Finding) bool {
		return f.File == p.OSImage.Extensions && f.Severity == finding.Warning && strings.Contains(f.Message, "404")
	}
	if !slices.ContainsFunc(p.Findings, isOfExtensions) {
		t.Errorf("no warning of the absent image in:\n%v", p.Findings)
	}
}

func TestACancelledContextIsTheError(t *testing.T) {
	s := newScene(t)
	ctx, cancel := context.WithCancel(t.Context())
	s.opts.Progress = func(string, int64, int64) { cancel() }
	if _, err := releaseimage.Load(ctx, s.byDigest(), s.opts); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEditedTemplatesAppendedToABigLayerAreDoubted(t *testing.T) {
	s := newScene(t)
	big := oci.Tar(oci.Entry{Name: "usr/bin/operator", Text: strings.Repeat("x", 2<<20)})
	s.publish(s.Image(v1.ConfigFile{}, big, oci.TemplatesLayer()))
	s.load(s.byDigest(), finding.CodeWrongTemplates)
	s.load(s.byDigest(), finding.CodeWrongTemplates) // from the cache

	built := v1.ConfigFile{History: []v1.History{{CreatedBy: "ADD base /"}, {CreatedBy: "COPY . /etc/mcc/templates"}}}
	s.publish(s.Image(built, big, oci.TemplatesLayer()))
	s.load(s.byDigest())
	if asked := strings.Join(s.registry.Asked(), "\n"); strings.Contains(asked, oci.Digest(big)) {
		t.Errorf("the big layer was fetched:\n%s", asked)
	}
}
