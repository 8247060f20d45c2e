package manifests

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
)

// Dir is os.DirFS, except that findings name files by their whole path.
// Any fs.FS with a String method gets the same treatment.
//
// The path may also be a .tar, .tar.gz, .tar.xz or .zip of the folder, or a pipe
// that carries one. That is read into memory when it is first used, without its
// logs. Where an archive holds nothing but one folder, that folder is its top.
func Dir(path string) fs.FS { return openFolder(path, isNoLog, nil) }

// WithFilesDir returns the same files, and has the Butane files among them take their
// local files from a folder on disk. It is [Collection.FilesDir] for the readers that take an fs.FS.
func WithFilesDir(fsys fs.FS, dir string) fs.FS {
	if fsys == nil || dir == "" {
		return fsys
	}
	return namedFS{FS: fsys, name: Location{FS: fsys}.source().Dir, filesDir: dir}
}

func filesDirOf(fsys fs.FS) string {
	named, _ := fsys.(namedFS) // any other has none
	return named.filesDir
}

// namedFS is a file system with the name that findings call it by.
type namedFS struct {
	fs.FS
	name, filesDir string
	// isOnDisk is set if the name is the path of a folder that holds the files.
	isOnDisk bool
	// pipe is the one file that may be a pipe, because the user named it.
	pipe string
}

func onDisk(path string) namedFS { return namedFS{FS: os.DirFS(path), name: path, isOnDisk: true} }

func (f namedFS) String() string { return f.name }

// Stat must not open the file: opening a pipe blocks.
func (f namedFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.FS, name) }

func (f namedFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.FS, name) }

// Open opens a file on disk, other than the pipe, as one that does not block. That spares the four
// system calls in which package os would make it so and then undo that: a seventh of the time to scan a payload.
func (f namedFS) Open(name string) (fs.File, error) {
	if !f.isOnDisk || name == f.pipe || f.name == "" || !fs.ValidPath(name) {
		return f.FS.Open(name)
	}
	file, err := os.OpenFile(filepath.Join(f.name, filepath.FromSlash(name)), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// openFolder returns a folder, or those files of an archive that keep accepts.
// A file that is no archive is given to plain, or is refused if that is nil.
func openFolder(path string, keep func(name string) bool, plain func(io.Reader) (fs.FS, error)) fs.FS {
	info, err := os.Stat(path)
	if err != nil || (!info.Mode().IsRegular() && !isPipe(info.Mode())) {
		return onDisk(path)
	}
	load := func() (fs.FS, error) { return loadFolder(path, keep, plain) }
	return namedFS{FS: &lazyFS{sync.OnceValues(load)}, name: path}
}

func loadFolder(path string, keep func(name string) bool, plain func(io.Reader) (fs.FS, error)) (fs.FS, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	stream, err := archive.Open(file)
	if err != nil {
		return nil, err
	}
	if plain != nil && !stream.IsArchive() {
		return plain(stream)
	}
	files, err := stream.Load(func(entry archive.Entry) bool { return !isFinderFile(entry.Name) && keep(entry.Name) })
	if err != nil {
		return nil, err
	}
	return topOf(files)
}

// topOf descends through the folders that only wrap an archive's content.
func topOf(files fs.FS) (fs.FS, error) {
	top := "."
	for range maxFolderDepth {
		entries, err := fs.ReadDir(files, top)
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return isHidden(e.Name()) && !e.IsDir() })
		if len(entries) != 1 || !entries[0].IsDir() {
			break
		}
		top = path.Join(top, entries[0].Name())
	}
	return fs.Sub(files, top)
}

func isNoLog(name string) bool { return path.Ext(name) != ".log" }

// isFinderFile knows the files in which macOS packs each file's attributes.
func isFinderFile(name string) bool { return strings.HasPrefix(path.Base(name), "._") }

// lazyFS fails at every use if its files could not be loaded.
type lazyFS struct{ load func() (fs.FS, error) }

func (l *lazyFS) Open(name string) (fs.File, error) {
	files, err := l.load()
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return files.Open(name)
}
