package image

import (
	"archive/tar"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// maxProgram bounds a program, which goes straight to disk.
const maxProgram = 512 << 20

// SavePrograms writes files of the image to dir under their base names, for their owner to run.
// It reads layers from the top down until it has them all. After an error, nothing in dir is to be trusted.
func (i *Image) SavePrograms(ctx context.Context, paths []string, dir string) error {
	for _, descriptor := range slices.Backward(i.layers) {
		saved, err := i.saveFromLayer(ctx, descriptor, paths, dir)
		if err != nil {
			return err
		}
		paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return slices.Contains(saved, name) })
		if len(paths) == 0 {
			return nil
		}
	}
	return unusable("the image has no %s", strings.Join(paths, " and no "))
}

func (i *Image) saveFromLayer(
	ctx context.Context, descriptor v1.Descriptor, paths []string, dir string,
) (saved []string, err error) {
	err = i.streamLayer(ctx, descriptor, func(stream io.Reader) error {
		saved = nil // a damaged copy's files do not count
		plain, err := decompress(stream)
		if err != nil {
			return err
		}
		defer func() { _ = plain.Close() }() // it was only read
		archive := tar.NewReader(io.LimitReader(plain, maxStreamed))
		for {
			header, err := archive.Next()
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil {
				return err
			}
			name := path.Join("/", header.Name)
			if !slices.Contains(paths, name) {
				continue
			}
			if err := saveProgram(header, archive, filepath.Join(dir, path.Base(name))); err != nil {
				return err
			}
			saved = append(saved, name)
		}
	})
	return saved, err
}

func saveProgram(header *tar.Header, content io.Reader, dest string) error {
	if header.Typeflag != tar.TypeReg || header.Size > maxProgram {
		return unusable("%q is no regular file of at most %d MiB", header.Name, maxProgram>>20)
	}
	file, err := os.OpenFile(dest, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o700)
	if err == nil {
		_, err = io.Copy(file, content)
		err = errors.Join(err, file.Close())
	}
	if onDisk := (*os.PathError)(nil); errors.As(err, &onDisk) {
		return &Error{Invalid, onDisk.Error(), "set TMPDIR to a folder with room for the programs"}
	}
	return err
}
