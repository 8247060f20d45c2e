package manifests

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Dir is os.DirFS, except that findings name files by their whole path.
// Any fs.FS with a String method gets the same treatment.
func Dir(path string) fs.FS { return namedFS{FS: os.DirFS(path), name: path} }

type namedFS struct {
	fs.FS
	name, filesDir string
}

func (f namedFS) String() string { return f.name }

// Stat must not open the file: opening a pipe blocks.
func (f namedFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.FS, name) }

func (f namedFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.FS, name) }

// Location is a file or a folder. The zero value is none.
type Location struct {
	FS   fs.FS
	Name string
}

// Locate returns the Location of a path on disk, or none if the path is empty.
func Locate(path string) Location {
	if path == "" {
		return Location{}
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return Location{Dir(path), "."}
	}
	path = filepath.Clean(path)
	return Location{Dir(filepath.Dir(path)), filepath.Base(path)}
}

func (l Location) source() Source {
	if named, ok := l.FS.(fmt.Stringer); ok {
		return Source{Dir: named.String(), File: l.Name}
	}
	return Source{File: l.Name}
}

// String returns the path as findings spell it.
func (l Location) String() string { return l.source().path() }

func (l Location) place() finding.Place { return finding.Place{File: l.String()} }

func (l Location) exists() bool {
	if l.FS == nil {
		return false
	}
	_, err := fs.Stat(l.FS, l.Name)
	return !errors.Is(err, fs.ErrNotExist)
}

var errTooBig = fmt.Errorf("the file is past the limit of %d MiB", doc.MaxSize>>20)

// read returns a regular file's content, in the buffer's memory.
func (l Location) read(buffer *bytes.Buffer) ([]byte, error) {
	info, err := fs.Stat(l.FS, l.Name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder, not a file")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a pipe, socket or device, not a regular file")
	case info.Size() > doc.MaxSize:
		return nil, errTooBig
	}
	file, err := l.FS.Open(l.Name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	buffer.Reset()
	buffer.Grow(int(info.Size()) + bytes.MinRead)
	return readAll(file, buffer)
}

func readAll(r io.Reader, buffer *bytes.Buffer) ([]byte, error) {
	if _, err := buffer.ReadFrom(io.LimitReader(r, doc.MaxSize+1)); err != nil {
		return nil, err
	}
	if buffer.Len() > doc.MaxSize {
		return nil, errTooBig
	}
	return buffer.Bytes(), nil
}

func unreadable(at finding.Place, err error) finding.Finding {
	if errors.Is(err, errTooBig) {
		return report.New(finding.CodeLimit, at, err.Error(), "split it, or move it away")
	}
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return report.New(finding.CodeUnreadable, at, "cannot be read: "+err.Error(), "give the path of something readable")
}

func unparsable(at finding.Place, err *doc.Error) finding.Finding {
	at.Line = err.Line
	if err.Limit {
		return report.New(finding.CodeLimit, at, err.Message, err.Remedy)
	}
	return report.New(finding.CodeSyntax, at, err.Message, err.Remedy)
}

func hasManifestExtension(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}

// isHidden covers .git, swap files, and the "..data" folders of a mounted ConfigMap.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func isBackup(name string) bool {
	endings := []string{".bak", ".backup", ".orig", ".old", ".rej", ".save", ".swp", ".swo", ".tmp", ".disabled", ".rpmsave", ".rpmnew", ".dpkg-old"}
	return strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") || slices.Contains(endings, strings.ToLower(path.Ext(name)))
}
