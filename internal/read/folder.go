package read

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
)

// Dir returns a folder, or an archive of one, which is read into memory without its logs when it is first used.
func Dir(path string) fs.FS { return openFolder(path, isNoLog, false) }

// Assets is Dir, except that the path may also be a plain file. That is then the root of the file system.
func Assets(name string) fs.FS {
	isNoJournal := func(name string) bool { return isNoLog(name) && path.Ext(name) != ".gz" }
	return openFolder(name, isNoJournal, true)
}

// WithFilesDir returns the same files, and has the Butane files among them take their local files from dir.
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
	// pipe is the one file that may be a pipe, because the user named it.
	pipe string
}

func onDisk(path string) namedFS { return namedFS{FS: os.DirFS(path), name: path} }

func (f namedFS) String() string { return f.name }

// Stat must not open the file: opening a pipe blocks.
func (f namedFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.FS, name) }

func (f namedFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.FS, name) }

func openFolder(path string, keep func(name string) bool, mayBeFile bool) fs.FS {
	info, err := os.Stat(path)
	if err != nil || (!info.Mode().IsRegular() && !isPipe(info.Mode())) {
		return onDisk(path)
	}
	load := func() (fs.FS, error) { return loadFolder(Locate(path), keep, mayBeFile) }
	return namedFS{FS: &lazyFS{sync.OnceValues(load)}, name: path}
}

// loadFolder holds those files of an archive that keep accepts.
func loadFolder(at Location, keep func(name string) bool, mayBeFile bool) (fs.FS, error) {
	c, done, err := openContainer(at)
	if err != nil {
		return nil, err
	}
	defer done()
	l := loader{files: fstest.MapFS{}, mayBeFile: mayBeFile}
	// macOS packs each file's attributes in a file of its own.
	enters := func(s Source) bool { return !strings.HasPrefix(path.Base(s.File), "._") }
	visit := func(e entry) bool {
		if e.named || keep(e.File) {
			l.err = l.hold(e)
		}
		return l.err == nil
	}
	if err := c.walk(visitor{enters: enters, sees: func(string) {}, visit: visit}); err != nil || l.err != nil {
		return nil, cmp.Or(l.err, err)
	}
	if l.files["."] != nil {
		return l.files, nil
	}
	return topOf(l.files)
}

type loader struct {
	files     fstest.MapFS
	mayBeFile bool
	held      int64
	err       error
}

func (l *loader) hold(e entry) error {
	l.held += e.size
	switch {
	case e.named && !l.mayBeFile:
		return archive.ErrNotArchive
	case l.held > doc.MaxTotal || len(l.files) >= maxObjects:
		return fmt.Errorf("the archive is %w of %d MiB or %d files", archive.ErrLimit, doc.MaxTotal>>20, maxObjects)
	case e.err != nil:
		l.files[e.File] = &fstest.MapFile{Mode: fs.ModeIrregular}
		return nil
	}
	content, err := e.open()
	if err != nil {
		return err
	}
	if e.named {
		data, err := readAll(content, 0)
		l.files["."] = &fstest.MapFile{Data: data}
		return err
	}
	data := make([]byte, e.size)
	l.files[e.File] = &fstest.MapFile{Data: data}
	if _, err := io.ReadFull(content, data); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, content) // a zip archive checks an entry at its end
	return err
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

// lazyFS fails at every use if its files could not be loaded.
type lazyFS struct{ load func() (fs.FS, error) }

func (l *lazyFS) Open(name string) (fs.File, error) {
	files, err := l.load()
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return files.Open(name)
}
