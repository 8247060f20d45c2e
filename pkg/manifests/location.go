package manifests

import (
	"io/fs"

	"github.com/bootstrap-render/bootstrap-render/internal/read"
)

// Location is a file or a folder. The zero value is none.
type Location struct {
	FS   fs.FS
	Name string
}

// Locate returns the Location of a path on disk, or none if the path is empty.
// The path may name a pipe, which can be read once.
func Locate(path string) Location { return Location(read.Locate(path)) }

// String returns the path as findings spell it.
func (l Location) String() string { return read.Location(l).String() }

// Dir is os.DirFS, except that findings name files by their whole path.
// Any fs.FS with a String method gets the same treatment.
//
// The path may also be a tar or zip archive of the folder, or a pipe that carries
// one. That is read into memory when it is first used, without its logs. Where an
// archive holds nothing but one folder, that folder is its top.
func Dir(path string) fs.FS { return read.Dir(path) }

// Assets returns the assets at a path, for [ReadAssets] and [Read]. It is [Dir],
// except that the path may also be bootstrap.ign itself, or a pipe that carries it.
func Assets(path string) fs.FS { return read.Assets(path) }

// WithFilesDir returns the same files, and has the Butane files among them take their
// local files from a folder on disk. It is [Collection.FilesDir] for the readers that take an fs.FS.
func WithFilesDir(fsys fs.FS, dir string) fs.FS { return read.WithFilesDir(fsys, dir) }
