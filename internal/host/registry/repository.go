package registry

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
)

// Repository is the place of one pull spec's image: its mirrors, then its source. It is an [image.Store].
type Repository struct {
	client *Client
	ref    Reference
	routes routes
	// order has the repositories to ask. The one that last answered is first.
	order []string
}

// Repository returns the store of a pull spec's image. It contacts nothing.
func (c *Client) Repository(ref Reference) *Repository {
	r := &Repository{client: c, ref: ref, routes: route(ref.Repository, c.opts.Mirrors)}
	if ref.ByDigest() {
		r.order = distinct(r.routes.forDigests, r.routes.source)
	} else {
		r.order = distinct(r.routes.forTags, r.routes.source)
	}
	return r
}

// Manifest reads a manifest.
func (r *Repository) Manifest(ctx context.Context, digest v1.Hash, read func(io.Reader) error) error {
	return r.fetch(ctx, "manifests/"+digest.String(), r.order, bodyTo(read))
}

// Blob reads a config or a layer.
func (r *Repository) Blob(ctx context.Context, digest v1.Hash, read func(io.Reader) error) error {
	return r.fetch(ctx, "blobs/"+digest.String(), r.order, bodyTo(read))
}

func bodyTo(read func(io.Reader) error) reader {
	return func(body io.Reader, _ http.Header) error { return read(body) }
}

// fetch tries each repository in turn, until one has a sound copy.
func (r *Repository) fetch(ctx context.Context, resource string, repositories []string, read reader) error {
	var failures []*image.Error
	for _, repository := range repositories {
		err := r.client.session(repository).download(ctx, resource, read)
		var failure *image.Error
		if !errors.As(err, &failure) || failure.Failure == image.Invalid {
			r.order = distinct([]string{repository}, r.order)
			return err
		}
		failures = append(failures, failure)
	}
	return join(failures)
}

// Resolution is what a tag stands for.
type Resolution struct {
	Digest v1.Hash
	// DigestMirror is set if the answer came from this mirror for digests, which nodes would not ask for a tag.
	DigestMirror string
}

// Resolve asks for the reference's tag. If none of its own places can be reached, as
// on a disconnected network, it asks the mirrors for digests, which usually have the tag too.
func (r *Repository) Resolve(ctx context.Context) (Resolution, error) {
	resource := "manifests/" + r.ref.Tag
	var found Resolution
	read := func(body io.Reader, header http.Header) error {
		manifest, err := image.ReadDocument(body)
		found.Digest = image.DigestOf(manifest)
		stated := header.Get("Docker-Content-Digest")
		if err == nil && strings.HasPrefix(stated, "sha256:") && stated != found.Digest.String() {
			cause := fmt.Sprintf("the manifest has the wrong digest, %s; the registry states %s", found.Digest, stated)
			return &image.Error{Failure: image.Damaged, Cause: cause, Remedy: "name the image by its digest"}
		}
		return err
	}
	err := r.fetch(ctx, resource, r.order, read)
	if IsUnreachable(err) && len(r.routes.forDigests) > 0 {
		err = r.fetch(ctx, resource, distinct(r.order, r.routes.forDigests), read)
		if err == nil {
			found.DigestMirror = r.order[0]
		}
	}
	return found, err
}

// join reports every place that was tried. The remedy is that of the first one that answered.
func join(failures []*image.Error) *image.Error {
	if len(failures) == 0 {
		const cause = "the mirror sets forbid contact with the source, and name no mirror for this kind of pull spec"
		return &image.Error{Failure: image.Unreachable, Cause: cause, Remedy: "name the image at its mirror"}
	}
	joined := *failures[0]
	for _, failure := range failures[1:] {
		joined.Cause += "; then " + failure.Cause
		if joined.Failure == image.Unreachable && failure.Failure != image.Unreachable {
			joined.Failure, joined.Remedy = failure.Failure, failure.Remedy
		}
	}
	return &joined
}

// IsUnreachable reports whether an error means that no registry gave an answer.
func IsUnreachable(err error) bool {
	var failure *image.Error
	return errors.As(err, &failure) && failure.Failure == image.Unreachable
}
