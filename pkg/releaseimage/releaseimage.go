// Package releaseimage reads what a render needs from an OpenShift or OKD release image:
// its payload, and the templates in its machine-config-operator image. Start at [Load].
//
// It is the only package that contacts a registry, and does so only for a pull spec.
// It verifies every digest, and no signature.
package releaseimage

import (
	"cmp"
	"context"
	"errors"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/cache"
	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/tuning"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

// Options are the settings of [Load]. The zero value is usable.
type Options struct {
	// Input is the install or cluster that the release is for, and is not changed.
	// Its pull secret, mirror sets and trust bundles are used to reach registries, and its
	// feature gates say whether the labels of OS images are needed. It may be nil.
	Input *manifests.Input
	// AuthFile is a containers-auth.json or a pull secret. Empty means the files of podman and docker.
	AuthFile string
	// Insecure accepts any certificate, and plain HTTP.
	Insecure bool
	// Arch, such as "arm64", picks from a manifest list. Empty means amd64 there, and accepts any single image.
	Arch string
	// CacheDir keeps what was read, by digest. Empty means no cache. Any number of calls
	// may share it at once; what it holds is given to each, whatever its credentials.
	CacheDir string
	// SkipTemplates leaves the operator's image unread.
	SkipTemplates bool
	// SkipTuningAssets leaves the Node Tuning Operator's image unread. Otherwise it is read
	// if Input has workload partitioning or a PerformanceProfile.
	SkipTuningAssets bool
	// Progress, if set, is told how many bytes of a layer have been read. What is "payload" or "templates".
	Progress func(what string, done, total int64)
}

// Release is what a release image gives.
type Release struct {
	// Payload goes into [manifests.Input]. Its Findings have the warnings and notes of Load.
	// Its Image is the pull spec by digest, or empty if neither a source on disk nor the input names a registry.
	Payload manifests.Payload
	// Templates go into render.Options. They are nil if Options.SkipTemplates is set.
	Templates *templates.Set
	// TuningAssets go into render.Options. They are nil unless Options.Input needs them,
	// and nil with a warning if their image cannot be read.
	TuningAssets *templates.TuningAssets
}

// Load reads a release. The source is one of:
//
//	REGISTRY/REPOSITORY:TAG or REGISTRY/REPOSITORY@DIGEST
//	oci:DIR[:NAME]  an OCI layout that also holds the operator's image
//	PATH[:NAME]     oc-mirror's archive or folder
//
// NAME is a tag or a digest, and is needed only to choose among several releases.
//
// A cached digest needs no network. A tag is looked up each time; if its registry
// cannot be reached, the digest that it last had is used, with a warning.
//
// The error is a [finding.List], or the context's. The release is then nil, and the cache is as it was.
func Load(ctx context.Context, source string, opts Options) (*Release, error) {
	l := newLoader(opts)
	release, err := l.load(ctx, source)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, l.refuse(err)
	}
	if err := l.cache.Commit(); err != nil {
		message := "the release cannot be cached: " + err.Error()
		l.log.Add(finding.CodeNotCached, finding.Place{File: opts.CacheDir}, message, "give another --cache-dir")
	}
	release.Payload.Findings = append(release.Payload.Findings, l.log.Findings()...)
	return release, nil
}

// loader is one call of Load.
type loader struct {
	opts  Options
	input *manifests.Input
	cache *cache.Cache
	log   report.Log
	// reading is the image that is being read, which a failure is about.
	reading finding.Place
}

func newLoader(opts Options) *loader {
	return &loader{opts: opts, input: cmp.Or(opts.Input, &manifests.Input{}), cache: cache.New(opts.CacheDir)}
}

func (l *loader) load(ctx context.Context, text string) (*Release, error) {
	source, err := l.open(ctx, text)
	if err != nil {
		return nil, err
	}
	defer source.close()
	releaseImage, err := l.openRelease(ctx, source)
	if err != nil {
		return nil, err
	}
	payload, err := l.readPayload(ctx, releaseImage)
	if err != nil {
		return nil, err
	}
	payload.Image = l.pullSpec(source)
	release := &Release{Payload: *payload}
	parts := components{source, cmp.Or(releaseImage.Arch(), l.arch())}
	if !l.opts.SkipTemplates {
		release.Templates, err = l.readTemplates(ctx, parts, payload)
		if err != nil {
			return nil, err
		}
	}
	if !l.opts.SkipTuningAssets && tuning.NeedsAssets(l.input) {
		release.TuningAssets = l.tuningAssets(ctx, parts, payload)
	}
	release.Payload.ImageLabels = l.readLabels(ctx, parts, payload)
	return release, nil
}

// refuse turns a failure into findings.
func (l *loader) refuse(err error) error {
	var (
		findings finding.List
		failure  *image.Error
	)
	switch {
	case errors.As(err, &findings):
		l.log.Append(findings...)
	case !errors.As(err, &failure):
		l.log.Add(finding.CodeInvalidImage, l.reading, err.Error(), "copy or mirror the image again")
	case failure.Failure == image.Invalid || failure.Failure == image.Damaged:
		l.log.Add(finding.CodeInvalidImage, l.reading, failure.Cause, failure.Remedy)
	default:
		l.log.Add(finding.CodeImageUnavailable, l.reading, failure.Cause, failure.Remedy)
	}
	return l.log.ForRender()
}

func invalid(cause, remedy string) error {
	return &image.Error{Failure: image.Invalid, Cause: cause, Remedy: remedy}
}
