package releaseimage

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry"
	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/cache"
	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/disk"
	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
)

const (
	// releaseRepository is where both versions of oc-mirror put release images, apart from their components.
	releaseRepository = "release-images"
	// releaseLabel is set by oc adm release new, to the release's version.
	releaseLabel = "io.openshift.release"

	maxNamesShown = 10
)

func (l *loader) openDisk(ctx context.Context, path, name string) (*source, error) {
	store, err := disk.Open(path)
	if err != nil {
		return nil, err
	}
	if len(store.Images) == 0 {
		return nil, invalid("there is no image here: it is no OCI layout, and nothing that oc-mirror wrote",
			"give a folder of extracted manifests with --release-manifests")
	}
	candidates := store.Images
	if name != "" {
		candidates = filter(candidates, func(i disk.Image) bool { return i.Name == name || i.Digest.String() == name })
	}
	candidates = l.likeliestReleases(ctx, store, candidates)
	if len(candidates) == 0 {
		offered := namesOf(l.likeliestReleases(ctx, store, store.Images))
		return nil, invalid(fmt.Sprintf("no image here is named %q", name), "write one of "+offered)
	}
	if !isOneImage(candidates) {
		return nil, invalid("several images here could be the release", "add :NAME, with one of "+namesOf(candidates))
	}
	// An OCI layout may name an image by its whole pull spec.
	named, _ := registry.ParseReference(candidates[0].Name)
	return &source{store: store, digest: candidates[0].Digest, repository: named.Repository}, nil
}

// likeliestReleases narrows the images by each sign of a release in turn, until one image is left.
func (l *loader) likeliestReleases(ctx context.Context, store *disk.Store, images []disk.Image) []disk.Image {
	for _, sign := range []func(disk.Image) bool{
		func(i disk.Image) bool { return !strings.HasSuffix(i.Name, ".sig") },
		func(i disk.Image) bool { return path.Base(i.Repository) == releaseRepository },
		func(i disk.Image) bool { return i.Name != "" },
		func(i disk.Image) bool { return l.hasReleaseLabel(ctx, store, i) },
	} {
		if isOneImage(images) {
			break
		}
		if showing := filter(images, sign); len(showing) > 0 {
			images = showing
		}
	}
	return images
}

func (l *loader) hasReleaseLabel(ctx context.Context, store *disk.Store, candidate disk.Image) bool {
	opened, err := image.Open(ctx, store, candidate.Digest, image.Options{Arch: l.arch(), Cache: cache.New("")})
	// One that cannot be read may be a release, and is not to be passed over in silence.
	return err != nil || opened.Labels()[releaseLabel] != ""
}

func filter(images []disk.Image, keep func(disk.Image) bool) []disk.Image {
	return slices.DeleteFunc(slices.Clone(images), func(i disk.Image) bool { return !keep(i) })
}

// isOneImage reports whether all are names of the same image.
func isOneImage(images []disk.Image) bool {
	return !slices.ContainsFunc(images, func(i disk.Image) bool { return i.Digest != images[0].Digest })
}

func namesOf(images []disk.Image) string {
	var names []string
	for _, i := range images {
		names = append(names, cmp.Or(i.Name, i.Digest.String()))
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if more := len(names) - maxNamesShown; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNamesShown], ", "), more)
	}
	return strings.Join(names, ", ")
}
