// Package disk finds images in the folders and archives that mirroring tools write.
//
// It knows OCI layouts, both versions of oc-mirror, and oc adm release mirror --to-dir.
// They differ only in how they name a blob's file, and in how they record a tag.
package disk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
)

// maxEntries is far above what a mirror of every operator catalog holds.
const maxEntries = 5_000_000

// Store is the images in a folder or an archive. It is an [image.Store].
type Store struct {
	// Images are those that have a tag, or that an OCI layout lists.
	Images []Image

	path    string
	blobs   map[v1.Hash]opener
	entries int
}

// Image is a manifest, and what it is called. Either name may be empty.
type Image struct {
	Repository, Name string
	Digest           v1.Hash
}

type opener func() (io.ReadCloser, error)

// Open lists what a folder or an archive holds. The archives that oc-mirror wrote to a folder count as part of it,
// at any depth: its version 2 gives each run's archive the same name, so people keep a subfolder for each run.
func Open(name string) (*Store, error) {
	s := &Store{path: name, blobs: map[v1.Hash]opener{}}
	info, err := os.Stat(name)
	switch {
	case err != nil:
	case info.IsDir():
		err = s.addFolder(name)
	default:
		err = s.addArchive(name)
	}
	if err != nil {
		return nil, unreadable(err)
	}
	return s, nil
}

// Manifest reads a manifest.
func (s *Store) Manifest(ctx context.Context, digest v1.Hash, read func(io.Reader) error) error {
	return s.Blob(ctx, digest, read)
}

// Blob reads a config or a layer.
func (s *Store) Blob(ctx context.Context, digest v1.Hash, read func(io.Reader) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	open := s.blobs[digest]
	if open == nil {
		return &image.Error{
			Failure: image.Refused,
			Cause:   fmt.Sprintf("%s does not hold %s", s.path, digest),
			Remedy:  "copy that image there too; of oc-mirror, give a folder with all archives since its first run",
		}
	}
	body, err := open()
	if err != nil {
		return unreadable(err)
	}
	defer func() { _ = body.Close() }() // it was only read
	return read(body)
}

func unreadable(err error) *image.Error {
	if known := (*image.Error)(nil); errors.As(err, &known) {
		return known
	}
	const remedy = "give a whole copy of an OCI layout, or of oc-mirror's archive or folder"
	return &image.Error{Failure: image.Invalid, Cause: err.Error(), Remedy: remedy}
}

func (s *Store) addFolder(root string) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		full := filepath.Join(root, name)
		isArchive, _ := path.Match("mirror_*.tar*", path.Base(name)) // the pattern is valid
		switch {
		case err != nil:
			return err
		// Mirrors travel on drives of their own, where only root may read lost+found.
		case entry.IsDir() && (name == "lost+found" || path.Base(name) == workingDir):
			return fs.SkipDir
		case entry.IsDir():
			return nil
		case isArchive && hasArchiveEnding(name):
			return s.addArchive(full)
		}
		if entry.Type()&fs.ModeSymlink != 0 {
			target, _ := os.Readlink(full) // a link that cannot be read is no tag
			s.addLink(name, filepath.ToSlash(target))
		}
		open := func() (io.ReadCloser, error) { return openRegular(full) }
		return s.add(file{name: name, read: open, open: open})
	})
}

// hasArchiveEnding tells an archive from its checksum or signature.
func hasArchiveEnding(name string) bool {
	ending := path.Ext(name)
	return ending == ".tar" || ending == ".gz" || ending == ".xz"
}

// openRegular does not open a pipe, since that would block, and a store is read more than once.
func openRegular(name string) (*os.File, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	return os.Open(name)
}
