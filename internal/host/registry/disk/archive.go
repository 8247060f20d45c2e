package disk

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
)

// addArchive lists an archive. oc-mirror's are plain tar files of many gigabytes, and
// are read by seeking. One that was compressed afterwards is read from its start for each blob.
func (s *Store) addArchive(name string) error {
	source, err := openRegular(name)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // it was only read
	_, err = tar.NewReader(io.NewSectionReader(source, 0, 1<<20)).Next()
	if err == nil {
		err = s.addTar(source)
	} else {
		err = s.addPacked(name)
	}
	if err != nil {
		return fmt.Errorf("cannot read the archive %s: %w", name, err)
	}
	return nil
}

func (s *Store) addTar(source *os.File) error {
	const blockSize = 512
	entries := tar.NewReader(source)
	for contentEnd := int64(0); ; {
		header, err := entries.Next()
		// The reader does not buffer, so the file's offset is that of the entry's content.
		offset, seekErr := source.Seek(0, io.SeekCurrent)
		// The reader takes a cut between two entries for the end, but a whole archive has empty blocks there.
		isCut := errors.Is(err, io.EOF) && offset-contentEnd < 2*blockSize
		switch {
		case seekErr != nil:
			return seekErr
		case isCut || errors.Is(err, io.ErrUnexpectedEOF):
			return errors.New("it is truncated")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		contentEnd = offset + header.Size
		if err := s.addTarEntry(source.Name(), offset, header); err != nil {
			return err
		}
	}
}

func (s *Store) addTarEntry(archivePath string, offset int64, header *tar.Header) error {
	name := path.Clean(strings.TrimLeft(header.Name, "/"))
	if strings.HasPrefix(name+"/", "../") {
		return fmt.Errorf("the path %q climbs out of the archive", header.Name)
	}
	switch header.Typeflag {
	case tar.TypeSymlink:
		s.addLink(name, header.Linkname)
	case tar.TypeReg:
		open := func() (io.ReadCloser, error) { return openSection(archivePath, offset, header.Size) }
		return s.add(file{name: name, read: open, open: open})
	}
	return nil
}

func openSection(name string, offset, size int64) (io.ReadCloser, error) {
	source, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{io.NewSectionReader(source, offset, size), source}, nil
}

func (s *Store) addPacked(name string) error {
	return walk(name, func(entry archive.Entry) error {
		if entry.Link != "" {
			s.addLink(entry.Name, entry.Link)
			return nil
		}
		if entry.Mode.IsDir() {
			return nil
		}
		return s.add(file{
			name: entry.Name,
			read: func() (io.ReadCloser, error) { return io.NopCloser(entry), nil },
			open: func() (io.ReadCloser, error) { return streamEntry(name, entry.Name), nil },
		})
	})
}

func streamEntry(name, wanted string) io.ReadCloser {
	reader, writer := io.Pipe()
	go func() {
		err := walk(name, func(entry archive.Entry) error {
			if entry.Name != wanted {
				return nil
			}
			if _, err := io.Copy(writer, entry); err != nil {
				return err
			}
			return errFound
		})
		if errors.Is(err, errFound) {
			err = nil
		}
		_ = writer.CloseWithError(err) // it always returns nil
	}()
	return reader
}

// errFound ends a walk early.
var errFound = errors.New("found")

func walk(name string, visit func(archive.Entry) error) error {
	source, err := os.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // it was only read
	stream, err := archive.Open(source)
	if err != nil {
		return err
	}
	return stream.Walk(visit)
}
