package oci

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// Entry is a file of a layer or an archive, or else one kind of link.
type Entry struct{ Name, Text, Symlink, HardLink string }

// Tree returns files as entries, each with a prefix to its name.
func Tree(prefix string, files fixture.Files) []Entry {
	var entries []Entry
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entries = append(entries, Entry{Name: prefix + name, Text: string(files[name].Data)})
	}
	return entries
}

// Tar returns an archive of the entries.
func Tar(entries ...Entry) []byte {
	var buffer bytes.Buffer
	archive := tar.NewWriter(&buffer)
	for _, e := range entries {
		header := &tar.Header{Name: e.Name, Mode: 0o644, Size: int64(len(e.Text)), Linkname: e.Symlink + e.HardLink}
		if e.Symlink != "" {
			header.Typeflag = tar.TypeSymlink
		} else if e.HardLink != "" {
			header.Typeflag = tar.TypeLink
		}
		check(archive.WriteHeader(header))
		must(archive.Write([]byte(e.Text)))
	}
	check(archive.Close())
	return buffer.Bytes()
}

// Gzip returns an archive of the entries, compressed with gzip.
func Gzip(entries ...Entry) []byte { return compress(Tar(entries...)) }

func compress(data []byte) []byte {
	var buffer bytes.Buffer
	compressor := must(gzip.NewWriterLevel(&buffer, gzip.BestSpeed))
	must(compressor.Write(data))
	check(compressor.Close())
	return buffer.Bytes()
}

// Zstd returns an archive of the entries, compressed with zstd.
func Zstd(entries ...Entry) []byte { return must(zstd.NewWriter(nil)).EncodeAll(Tar(entries...), nil) }

// Save writes entries to a folder, and returns its path.
func Save(entries []Entry, dir string) string {
	for _, e := range entries {
		name := filepath.Join(dir, e.Name)
		check(os.MkdirAll(filepath.Dir(name), 0o755))
		if e.Symlink != "" {
			check(os.Symlink(e.Symlink, name))
		} else {
			check(os.WriteFile(name, []byte(e.Text), 0o644))
		}
	}
	return dir
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
