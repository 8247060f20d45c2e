package releaseimage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry"
	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	tmpl "github.com/bootstrap-render/bootstrap-render/internal/stage/templates"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

const operatorTag = "machine-config-operator"

// payloadFolder is written by oc adm release new, as the top layer.
func payloadFolder() image.Folder {
	return image.Folder{
		Path:      "/release-manifests",
		Landmarks: []string{"image-references", "release-metadata", "*machine-config*images*", "*osimageurl*"},
	}
}

// templatesFolder is copied in by one step of upstream's Dockerfile.
func templatesFolder() image.Folder {
	return image.Folder{Path: "/etc/mcc/templates", Landmarks: []string{
		"common/_base/files/*", "common/_base/units/*",
		"master/00-master/*", "master/01-master-container-runtime/*", "master/01-master-kubelet/*",
		"worker/00-worker/*", "worker/01-worker-container-runtime/*", "worker/01-worker-kubelet/*",
	}}
}

// arch returns the architecture as images spell it. Release tags spell two as the kernel does.
func (l *loader) arch() string {
	switch l.opts.Arch {
	case "x86_64":
		return "amd64"
	case "aarch64":
		return "arm64"
	}
	return l.opts.Arch
}

func (l *loader) imageOptions(what, arch string) image.Options {
	opts := image.Options{Arch: arch, Cache: l.cache}
	if l.opts.Progress != nil {
		opts.Progress = func(done, total int64) { l.opts.Progress(what, done, total) }
	}
	return opts
}

func (l *loader) openRelease(ctx context.Context, s *source) (*image.Image, error) {
	opened, err := image.Open(ctx, s.store, s.digest, l.imageOptions("payload", l.arch()))
	if err != nil {
		return nil, err
	}
	if got, want := opened.Arch(), l.arch(); got != "" && want != "" && got != want {
		cause := fmt.Sprintf("this release is for the architecture %s, not %s", got, want)
		return nil, invalid(cause, "name the release for that architecture, or leave out --arch")
	}
	return opened, nil
}

func (l *loader) readPayload(ctx context.Context, release *image.Image) (*manifests.Payload, error) {
	folder := payloadFolder()
	var payload *manifests.Payload
	err := release.ReadFolder(ctx, folder, func(files image.Files) error {
		_, err := fs.Stat(files, "image-references")
		if err != nil {
			return image.ErrNoFolder
		}
		payload, err = manifests.ReadPayload(namedFS{files.FS, l.reading.File + folder.Path})
		return err
	})
	if errors.Is(err, image.ErrNoFolder) {
		return nil, invalid("this image is no release: it has no /release-manifests/image-references",
			"name the release image, which openshift-install version prints")
	}
	return payload, err
}

// components are the images that a release names.
type components struct {
	source *source
	arch   string
}

func (l *loader) openComponent(ctx context.Context, parts components, pullSpec string) (*image.Image, error) {
	ref, ok := registry.ParseReference(pullSpec)
	if !ok || !ref.ByDigest() {
		return nil, invalid(fmt.Sprintf("the release names %q, which is no pull spec by digest", pullSpec),
			"name a release that oc adm release new built, or give --templates")
	}
	return image.Open(ctx, parts.source.storeOf(ref), ref.Digest, l.imageOptions("templates", parts.arch))
}

func (l *loader) readTemplates(ctx context.Context, parts components, p *manifests.Payload) (*templates.Set, error) {
	pullSpec := p.Tags[operatorTag]
	l.reading = finding.Place{File: pullSpec, Object: "image " + operatorTag}
	operator, err := l.openComponent(ctx, parts, pullSpec)
	if err != nil {
		return nil, err
	}
	folder := templatesFolder()
	var set *templates.Set
	err = operator.ReadFolder(ctx, folder, func(files image.Files) error {
		set, err = templates.Load(namedFS{files.FS, pullSpec + folder.Path})
		if err == nil && files.Appended {
			l.warnOfAppended(set)
		}
		return err
	})
	if errors.Is(err, image.ErrNoFolder) {
		return nil, invalid("the operator's image has no "+folder.Path, "give the templates with --templates")
	}
	return set, err
}

// warnOfAppended warns of an edited set that may lie over upstream's, whose other files would then show through.
func (l *loader) warnOfAppended(set *templates.Set) {
	if _, isKnown := release.TemplatesOwner(tmpl.Fingerprint((*tmpl.Set)(set))); isKnown {
		return
	}
	const message = "these edited templates were appended to the image, and its lower layers, " +
		"which were not read, may hold more; the names may be wrong"
	l.log.Add(finding.CodeWrongTemplates, l.reading, message, "extract the folder with oc, and give --templates")
}

// namedFS makes findings name a file by its image and its path there.
type namedFS struct {
	fs.FS
	name string
}

func (f namedFS) String() string { return f.name }
