package read

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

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

// Locate returns the Location of a path on disk, which may name a pipe, or none if the path is empty.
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

// Join returns a path below the location.
func (l Location) Join(name string) Location { return Location{l.FS, path.Join(l.Name, name)} }

func (l Location) source() Source {
	if named, ok := l.FS.(fmt.Stringer); ok {
		return Source{Dir: named.String(), File: l.Name}
	}
	return Source{File: l.Name}
}

// String returns the path as findings spell it.
func (l Location) String() string { return l.source().Path() }

// Place is the whole file's.
func (l Location) Place() finding.Place { return l.source().Place() }

// Exists is also true of what is there and cannot be read.
func (l Location) Exists() bool {
	_, err := l.stat()
	return !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errNoPath)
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
		return nil, errors.New("it is not a regular file, or is a link that leads out of its archive")
	}
	return nil, errors.New("it is a pipe, socket or device, not a regular file")
}

func isPipe(mode fs.FileMode) bool { return mode&fs.ModeNamedPipe != 0 }

// read returns a file's whole content.
func (l Location) read() ([]byte, error) {
	info, err := l.stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > doc.MaxSize {
		return nil, errTooBig
	}
	file, err := l.open(info.Mode())
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return readAll(file, info.Size())
}

func readAll(r io.Reader, sizeHint int64) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, sizeHint+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(r, doc.MaxSize+1)); err != nil {
		return nil, err
	}
	if buffer.Len() > doc.MaxSize {
		return nil, errTooBig
	}
	return buffer.Bytes(), nil
}

// Text reads a whole file that holds no manifests, such as a certificate, and reports why if it cannot.
func (s *Set) Text(file Location) Blob {
	data, err := file.read()
	if err != nil {
		s.cannotRead(file.Place(), err)
	}
	data, syntax := doc.Text(data)
	if syntax != nil {
		s.cannotRead(file.Place(), syntax)
	}
	return Blob{data, file.Place()}
}

func unreadable(at finding.Place, err error) finding.Finding {
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	var syntax *doc.Error
	switch {
	case errors.As(err, &syntax):
		return Unparsable(at, syntax)
	case errors.Is(err, errTooBig), errors.Is(err, archive.ErrLimit):
		return report.New(finding.CodeLimit, at, err.Error(), "split it, or move it away")
	case errors.Is(err, errTooDeep):
		return report.New(finding.CodeLimit, at, err.Error(), "look for a link loop")
	case errors.Is(err, errNoPath):
		return report.New(finding.CodeUnreadable, at, err.Error(), "name a file or a folder")
	case errors.Is(err, archive.ErrDamaged):
		return report.New(finding.CodeUnreadable, at, err.Error(), "copy or download it again")
	case errors.Is(err, archive.ErrUnsupported):
		return report.New(finding.CodeUnreadable, at, err.Error(), "unpack it, and give the files from it")
	}
	return report.New(finding.CodeUnreadable, at, "cannot be read: "+err.Error(), "check the path and its permissions")
}

// Unparsable words a parser's error.
func Unparsable(at finding.Place, err *doc.Error) finding.Finding {
	at.Line = err.Line
	if err.Limit {
		return report.New(finding.CodeLimit, at, err.Message, err.Remedy)
	}
	return report.New(finding.CodeSyntax, at, err.Message, err.Remedy)
}
