package image

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// The limits on what is kept of an image, and on what streams past in one layer.
const (
	maxFile     = 64 << 20
	maxKept     = 512 << 20
	maxEntries  = 100_000
	maxStreamed = 16 << 30
	maxPath     = 4096
)

// The names by which a layer removes what the layers below it hold.
const (
	whiteoutPrefix = ".wh."
	opaqueWhiteout = ".wh..wh..opq"
)

type entryKind int

const (
	directory entryKind = iota
	regular
	link
	special
)

type entry struct {
	kind entryKind
	data []byte
	// target is where a link points: from the root if it starts with a slash, else from the link's folder.
	target string
}

// scope is the paths that are wanted of an image. All paths here are clean, and start with a slash.
type scope []string

// has reports whether name is a wanted path, lies below one, or leads to one.
func (s scope) has(name string) bool {
	return slices.ContainsFunc(s, func(wanted string) bool { return within(name, wanted) || within(wanted, name) })
}

// covers reports whether name and all below it are wanted.
func (s scope) covers(name string) bool {
	return slices.ContainsFunc(s, func(wanted string) bool { return within(name, wanted) })
}

func within(name, dir string) bool {
	rest, found := strings.CutPrefix(name, dir)
	return found && (rest == "" || rest[0] == '/' || dir == "/")
}

// budget counts what is kept, against the limits.
type budget struct{ bytes, entries int64 }

func (b *budget) spend(size int64) error {
	b.bytes += size
	b.entries++
	if size > maxFile || b.bytes > maxKept || b.entries > maxEntries {
		return unusable("the folder is past the limit of %d MiB a file, %d MiB in all, or %d entries",
			maxFile>>20, maxKept>>20, maxEntries)
	}
	return nil
}

// layer is the part of one layer that is in a scope.
type layer struct {
	entries map[string]entry
	// removed and emptied have the paths that the layer's whiteouts and opaque whiteouts name.
	removed, emptied []string
	// hasOtherFiles is set if the layer also has files outside the scope.
	hasOtherFiles bool
}

// readLayer reads a tar stream, which may be compressed with gzip or zstd.
func readLayer(stream io.Reader, wanted scope, kept *budget) (*layer, error) {
	plain, err := decompress(stream)
	if err != nil {
		return nil, err
	}
	defer func() { _ = plain.Close() }() // it was only read
	limited := &io.LimitedReader{R: plain, N: maxStreamed}
	archive := tar.NewReader(limited)
	l := &layer{entries: map[string]entry{}}
	for {
		header, err := archive.Next()
		switch {
		case limited.N == 0:
			return nil, unusable("a layer expands past the limit of %d GiB", maxStreamed>>30)
		case errors.Is(err, io.EOF):
			return l, nil
		case err != nil:
			return nil, err
		}
		if err := l.add(header, archive, wanted, kept); err != nil {
			return nil, err
		}
	}
}

// decompress goes by the first bytes, as runtimes do: tools that recompress a layer often keep its media type.
func decompress(stream io.Reader) (io.ReadCloser, error) {
	buffered := bufio.NewReaderSize(stream, 64<<10)
	magic, _ := buffered.Peek(4) // the next read reports the error
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		return gzip.NewReader(buffered)
	case bytes.Equal(magic, []byte("\x28\xb5\x2f\xfd")):
		decoder, err := zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return io.NopCloser(buffered), nil
}

func (l *layer) add(header *tar.Header, content io.Reader, wanted scope, kept *budget) error {
	if max(len(header.Name), len(header.Linkname)) > maxPath {
		return unusable("a layer holds a path that is past the limit of %d bytes", maxPath)
	}
	if climbsOut(header.Name) {
		return unusable("a layer holds the path %q, which climbs out of the archive", header.Name)
	}
	if header.Typeflag == tar.TypeLink && climbsOut(header.Linkname) {
		return unusable("a layer links %q to %q, which climbs out of the archive", header.Name, header.Linkname)
	}
	name := path.Join("/", header.Name)
	dir, base := path.Dir(name), path.Base(name)
	removed, isWhiteout := strings.CutPrefix(base, whiteoutPrefix)
	switch {
	case base == opaqueWhiteout && wanted.has(dir):
		l.emptied = append(l.emptied, dir)
		return kept.spend(0)
	case isWhiteout && wanted.has(path.Join(dir, removed)):
		l.removed = append(l.removed, path.Join(dir, removed))
		return kept.spend(0)
	case isWhiteout || name == "/":
		return nil
	case !wanted.has(name):
		l.hasOtherFiles = true
		return nil
	}
	if err := kept.spend(header.Size); err != nil {
		return err
	}
	e, err := l.entryOf(header, content)
	if err != nil {
		return err
	}
	l.entries[name] = e
	return l.addParents(name, kept)
}

func climbsOut(name string) bool { return within(path.Clean(strings.TrimLeft(name, "/")), "..") }

func (l *layer) entryOf(header *tar.Header, content io.Reader) (entry, error) {
	switch header.Typeflag {
	case tar.TypeDir:
		return entry{kind: directory}, nil
	case tar.TypeReg:
		data := make([]byte, header.Size)
		_, err := io.ReadFull(content, data)
		return entry{kind: regular, data: data}, err
	case tar.TypeSymlink:
		return entry{kind: link, target: header.Linkname}, nil
	case tar.TypeLink:
		// A hard link keeps this layer's content, whatever a later layer does to its other name.
		target := path.Join("/", header.Linkname)
		if same, ok := l.entries[target]; ok {
			return same, nil
		}
		return entry{kind: link, target: target}, nil
	}
	return entry{kind: special}, nil
}

// addParents adds the folders above name, which an archive need not list.
func (l *layer) addParents(name string, kept *budget) error {
	for dir := path.Dir(name); dir != "/"; dir = path.Dir(dir) {
		if _, listed := l.entries[dir]; listed {
			break
		}
		if err := kept.spend(0); err != nil {
			return err
		}
		l.entries[dir] = entry{kind: directory}
	}
	return nil
}
