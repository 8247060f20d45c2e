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
	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Location is a file or a folder. The zero value is none.
type Location struct {
	FS   fs.FS
	Name string
}

// Locate returns the Location of a path on disk, or none if the path is empty.
// The path may name a pipe, which can be read once.
func Locate(path string) Location {
	if path == "" {
		return Location{}
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return Location{onDisk(path), "."}
	}
	path = filepath.Clean(path)
	dir := onDisk(filepath.Dir(path))
	dir.pipe = filepath.Base(path)
	return Location{dir, filepath.Base(path)}
}

func (l Location) source() Source {
	if named, ok := l.FS.(fmt.Stringer); ok {
		return Source{Dir: named.String(), File: l.Name}
	}
	return Source{File: l.Name}
}

// String returns the path as findings spell it.
func (l Location) String() string { return l.source().path() }

func (l Location) place() finding.Place { return l.source().place() }

func (s Source) place() finding.Place { return finding.Place{File: s.path()} }

func (l Location) exists() bool {
	if l.FS == nil {
		return false
	}
	_, err := fs.Stat(l.FS, l.Name)
	return !errors.Is(err, fs.ErrNotExist)
}

var (
	errTooBig = fmt.Errorf("the file is past the limit of %d MiB", doc.MaxSize>>20)
	errNoPath = errors.New("the path is empty")
)

func (l Location) stat() (fs.FileInfo, error) {
	if l.FS == nil {
		return nil, errNoPath
	}
	return fs.Stat(l.FS, l.Name)
}

// open opens a regular file, or a pipe that the user named. Any other pipe might block for ever.
func (l Location) open(mode fs.FileMode) (fs.File, error) {
	named, _ := l.FS.(namedFS) // any other has no pipe
	switch {
	case mode.IsDir():
		return nil, errors.New("it is a folder, not a file")
	case mode.IsRegular(), isPipe(mode) && named.pipe == l.Name:
		return l.FS.Open(l.Name)
	case mode&fs.ModeIrregular != 0:
		return nil, errors.New("it is no regular file, or is a link that leads out of its archive")
	}
	return nil, errors.New("it is a pipe, socket or device, not a regular file")
}

func isPipe(mode fs.FileMode) bool { return mode&fs.ModeNamedPipe != 0 }

// read returns a file's content, in the buffer's memory.
func (l Location) read(buffer *bytes.Buffer) ([]byte, error) {
	info, err := l.stat()
	if err != nil {
		return nil, err
	}
	return l.readKnown(info, buffer)
}

// readKnown is read for a file that has been statted.
func (l Location) readKnown(info fs.FileInfo, buffer *bytes.Buffer) ([]byte, error) {
	if info.Size() > doc.MaxSize {
		return nil, errTooBig
	}
	file, err := l.open(info.Mode())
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
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	var syntax *doc.Error
	switch {
	case errors.As(err, &syntax):
		return unparsable(at, syntax)
	case errors.Is(err, errTooBig), errors.Is(err, archive.ErrLimit):
		return report.New(finding.CodeLimit, at, err.Error(), "split it, or move it away")
	case errors.Is(err, errNoPath):
		return report.New(finding.CodeUnreadable, at, err.Error(), "name a file or a folder")
	case errors.Is(err, archive.ErrDamaged):
		return report.New(finding.CodeUnreadable, at, err.Error(), "copy or download it again")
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
	endings := []string{
		".bak", ".backup", ".orig", ".old", ".rej", ".save", ".swp", ".swo", ".tmp", ".disabled",
		".rpmsave", ".rpmnew", ".dpkg-old",
	}
	return strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") ||
		slices.Contains(endings, strings.ToLower(path.Ext(name)))
}
