// Package image reads a container image's config and folders from any store, and verifies each digest.
package image

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/cache"
)

// Store gives an image's parts by digest. What it gives is not trusted. If read says that a copy is
// [Damaged], the store may call it again with another.
type Store interface {
	Manifest(ctx context.Context, digest v1.Hash, read func(io.Reader) error) error
	Blob(ctx context.Context, digest v1.Hash, read func(io.Reader) error) error
}

// Options say how to open an image.
type Options struct {
	// Arch picks from a manifest list. Empty means amd64.
	Arch string
	// Cache is asked before the store, and what the store gives is staged in it.
	Cache *cache.Cache
	// Progress, if set, is told how much of a layer has been read.
	Progress func(done, total int64)
}

// Image is an image for one architecture.
type Image struct {
	store  Store
	opts   Options
	digest v1.Hash
	layers []v1.Descriptor
	config config
}

// manifest is an image's manifest, or a manifest list.
type manifest struct {
	v1.Manifest
	Manifests []v1.Descriptor `json:"manifests"`
}

// config is the part of an image's config that we read. Builders disagree on the types of the rest.
type config struct {
	Architecture string
	Config       struct{ Labels map[string]string }
	History      []struct {
		CreatedBy  string `json:"created_by"`
		EmptyLayer bool   `json:"empty_layer"`
	}
}

// Open reads the manifest and config of an image, or of a manifest list's image for the architecture.
func Open(ctx context.Context, store Store, digest v1.Hash, opts Options) (*Image, error) {
	// The lists cannot form a loop, since each holds the digests of its members.
	m, err := readJSON[manifest](ctx, store.Manifest, digest, opts.Cache)
	if err != nil {
		return nil, err
	}
	if m.Manifests != nil {
		member, err := pick(m.Manifests, cmp.Or(opts.Arch, "amd64"))
		if err != nil {
			return nil, err
		}
		return Open(ctx, store, member, opts)
	}
	if m.SchemaVersion != 2 || m.Config.Digest.Hex == "" {
		return nil, unusable("%s is neither an OCI manifest nor one of Docker's schema 2", digest)
	}
	settings, err := readJSON[config](ctx, store.Blob, m.Config.Digest, opts.Cache)
	if err != nil {
		return nil, err
	}
	return &Image{store: store, opts: opts, digest: digest, layers: m.Layers, config: settings}, nil
}

// Arch returns the image's architecture, if it states one.
func (i *Image) Arch() string { return i.config.Architecture }

// Labels returns the image's labels, which may be nil.
func (i *Image) Labels() map[string]string { return i.config.Config.Labels }

func pick(members []v1.Descriptor, arch string) (v1.Hash, error) {
	var offered []string
	for _, member := range members {
		switch platform := member.Platform; {
		case platform == nil && len(members) == 1:
			return member.Digest, nil
		case platform == nil || platform.OS != "linux":
		case platform.Architecture == arch:
			return member.Digest, nil
		default:
			offered = append(offered, platform.Architecture)
		}
	}
	if len(offered) == 0 {
		return v1.Hash{}, unusable("the manifest list has no image for Linux")
	}
	slices.Sort(offered)
	cause := fmt.Sprintf("the manifest list has no image for the architecture %q", arch)
	return v1.Hash{}, &Error{Invalid, cause, "give --arch as one of " + strings.Join(slices.Compact(offered), ", ")}
}

type opener func(context.Context, v1.Hash, func(io.Reader) error) error

func readJSON[T manifest | config](ctx context.Context, open opener, digest v1.Hash, kept *cache.Cache) (T, error) {
	var value T
	data, err := readVerified(ctx, open, digest, kept)
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(data, &value); err != nil {
		return value, unusable("%s is no valid manifest or config (%v)", digest, err)
	}
	return value, nil
}

func readVerified(ctx context.Context, open opener, digest v1.Hash, kept *cache.Cache) ([]byte, error) {
	if data := kept.Read(digest.Hex); data != nil {
		return data, nil
	}
	var data []byte
	err := open(ctx, digest, func(body io.Reader) (err error) {
		data, err = ReadDocument(body)
		if got := DigestOf(data); err == nil && got != digest {
			return damaged("the manifest or config %s has the wrong digest, %s", digest, got)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	kept.Stage(digest.Hex, data)
	return data, nil
}
