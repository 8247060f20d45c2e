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

// Manifest opens a manifest.
func (r *Repository) Manifest(ctx context.Context, digest v1.Hash) (io.ReadCloser, error) {
	return r.open(ctx, "manifests/"+digest.String())
}

// Blob opens a config or a layer.
func (r *Repository) Blob(ctx context.Context, digest v1.Hash) (io.ReadCloser, error) {
	return r.open(ctx, "blobs/"+digest.String())
}

func (r *Repository) open(ctx context.Context, resource string) (io.ReadCloser, error) {
	response, err := r.get(ctx, resource, r.order)
	if err != nil {
		return nil, err
	}
	return response.Body, nil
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
	response, err := r.get(ctx, resource, r.order)
	if IsUnreachable(err) && len(r.routes.forDigests) > 0 {
		response, err = r.get(ctx, resource, distinct(r.order, r.routes.forDigests))
		if err == nil {
			found.DigestMirror = r.order[0]
		}
	}
	if err != nil {
		return Resolution{}, err
	}
	manifest, err := image.ReadDocument(response.Body)
	if err != nil {
		return Resolution{}, err
	}
	found.Digest = image.DigestOf(manifest)
	stated := response.Header.Get("Docker-Content-Digest")
	if strings.HasPrefix(stated, "sha256:") && stated != found.Digest.String() {
		cause := fmt.Sprintf("the manifest has the wrong digest, %s; the registry states %s", found.Digest, stated)
		return Resolution{}, &image.Error{Failure: image.Invalid, Cause: cause, Remedy: "name the image by its digest"}
	}
	return found, nil
}

// get returns the answer of the first of the repositories that has the resource.
func (r *Repository) get(ctx context.Context, resource string, repositories []string) (*http.Response, error) {
	var failures []*image.Error
	for _, repository := range repositories {
		response, failure := r.client.session(repository).get(ctx, resource)
		if failure == nil {
			r.order = distinct([]string{repository}, r.order)
			return response, nil
		}
		failures = append(failures, failure)
	}
	return nil, join(failures)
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
