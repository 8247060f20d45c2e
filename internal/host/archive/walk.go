package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
)

// Entry is a file, a link or a folder in an archive. It can be read until the next is visited.
type Entry struct {
	// Name is a clean, relative, slash-separated path that stays within the archive.
	Name string
	Size int64
	Mode fs.FileMode
	// Link is set for a link: its target, from the archive's top. It may lie outside.
	Link string
	io.Reader
}

// Walk visits the entries in the archive's order, and stops at the first
// error. What visit does not read costs no memory.
func (s *Stream) Walk(visit func(Entry) error) error {
	w := walker{visit: visit}
	switch {
	case isTar(s.head()):
		return w.tar(s.content)
	case isZip(s.head()):
		file, size, err := s.whole()
		if err != nil {
			return err
		}
		return w.zip(file, size)
	}
	return cmp.Or(s.Unsupported(), ErrNotArchive)
}

// whole gives random access to the stream, which takes memory unless it is a file.
func (s *Stream) whole() (io.ReaderAt, int64, error) {
	type statReaderAt interface {
		io.ReaderAt
		Stat() (fs.FileInfo, error)
	}
	if file, ok := s.file.(statReaderAt); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return file, info.Size(), nil
		}
	}
	data, err := io.ReadAll(io.LimitReader(s.content, maxHeld+1))
	if len(data) > maxHeld {
		return nil, 0, fmt.Errorf("a zip archive in a pipe is %w of %d MiB", ErrLimit, maxHeld>>20)
	}
	return bytes.NewReader(data), int64(len(data)), err
}

type walker struct {
	visit   func(Entry) error
	entries int
	bytes   int64
}

func (w *walker) tar(content io.Reader) error {
	entries := tar.NewReader(untilTrailer{content})
	for {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return drain(content)
		}
		if err != nil {
			return damaged(err)
		}
		err = w.count(header.Size)
		if err != nil {
			return err
		}
		entry := Entry{Name: header.Name, Size: header.Size, Mode: header.FileInfo().Mode(), Reader: unpacked{entries}}
		switch header.Typeflag {
		case tar.TypeSymlink:
			entry.Link = linkTarget(header.Name, header.Linkname)
		case tar.TypeLink:
			entry.Link = clean(header.Linkname)
		case tar.TypeReg, tar.TypeGNUSparse, tar.TypeDir:
		default:
			continue
		}
		err = w.offer(entry)
		if err != nil {
			return err
		}
	}
}

// untilTrailer takes the end of the content for an error. A whole tar archive ends before that, with blocks
// of zeros, but package tar also accepts one that was cut off between two entries.
type untilTrailer struct{ io.Reader }

func (u untilTrailer) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	switch {
	case !errors.Is(err, io.EOF):
		return n, err
	case n > 0:
		return n, nil
	}
	return 0, io.ErrUnexpectedEOF
}

// drain reads the padding after the last entry, since a compressor's checksum comes after that.
func drain(content io.Reader) error {
	const mostPadding = 16 << 20
	_, err := io.Copy(io.Discard, io.LimitReader(content, mostPadding))
	return err
}

func (w *walker) zip(file io.ReaderAt, size int64) error {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return damaged(err)
	}
	for _, member := range archive.File {
		if err := w.zipMember(member); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) zipMember(member *zip.File) error {
	size := int64(min(member.UncompressedSize64, uint64(MaxStreamed)+1))
	if err := w.count(size); err != nil {
		return err
	}
	name := strings.ReplaceAll(member.Name, `\`, "/") // as Windows PowerShell writes them
	if strings.HasSuffix(name, "/") {
		return w.offer(Entry{Name: name, Mode: fs.ModeDir | member.Mode().Perm(), Reader: strings.NewReader("")})
	}
	if isEncrypted := member.Flags&1 != 0; isEncrypted {
		return fmt.Errorf("this zip archive has a password, %w", ErrUnsupported)
	}
	content, err := member.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return fmt.Errorf("this zip archive is compressed by method %d, %w", member.Method, ErrUnsupported)
	}
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = content.Close() }() // it was only read
	entry := Entry{Name: name, Size: size, Mode: member.Mode(), Reader: unpacked{content}}
	if member.Mode()&fs.ModeSymlink != 0 {
		const longestPath = 4096
		target, err := io.ReadAll(io.LimitReader(entry, longestPath))
		if err != nil {
			return err
		}
		entry.Link = linkTarget(name, string(target))
	}
	return w.offer(entry)
}

func (w *walker) count(size int64) error {
	w.entries++
	w.bytes += min(size, MaxStreamed+1)
	switch {
	case w.entries > maxEntries:
		return fmt.Errorf("the archive is %w of %d entries", ErrLimit, maxEntries)
	case w.bytes > MaxStreamed:
		return fmt.Errorf("the archive is %w of %d GiB unpacked", ErrLimit, MaxStreamed>>30)
	}
	return nil
}

func (w *walker) offer(entry Entry) error {
	name := clean(entry.Name)
	if name == ".." || strings.HasPrefix(name, "../") {
		return fmt.Errorf("the entry %q climbs out of the archive", entry.Name)
	}
	entry.Name = name
	return w.visit(entry)
}

// clean drops a leading slash, as tar does.
func clean(name string) string { return path.Clean(strings.TrimLeft(name, "/")) }

func linkTarget(name, target string) string {
	if path.IsAbs(target) {
		return target
	}
	return path.Join(path.Dir(clean(name)), target)
}
