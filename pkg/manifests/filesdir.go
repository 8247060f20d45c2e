package manifests

import "io/fs"

// WithFilesDir returns the same files, and has the Butane files among them take their
// local files from a folder on disk. It is [Collection.FilesDir] for the readers that take an fs.FS.
func WithFilesDir(fsys fs.FS, dir string) fs.FS {
	if fsys == nil || dir == "" {
		return fsys
	}
	return namedFS{FS: fsys, name: Location{FS: fsys}.source().Dir, filesDir: dir}
}
