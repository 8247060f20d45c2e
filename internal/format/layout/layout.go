// Package layout gathers the files of an output folder, and names its parts.
package layout

import (
	"errors"
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// The parts of an output folder that are read again.
const (
	Server    = "mcs"
	Fragments = "fragments"
	Manifests = "manifests"
	// State holds what is ours alone. Its name keeps it out of bootkube.sh's globs.
	State   = ".bootstrap-render"
	Origins = State + "/origins.json"
	// Under Server, the files in Pools point at those in Configs.
	Configs = "machine-configs"
	Pools   = "machine-pools"
)

// Whether a file can hold a secret.
const (
	Public = false
	Secret = true
)

// File has the fields of render.File.
type File struct {
	Path   string
	Data   []byte
	Secret bool
}

// Files is a list of files, and the errors in making them.
type Files struct {
	List []File
	Err  error
}

// Add adds an object as YAML.
func (f *Files) Add(path string, object *doc.Node, secret bool) {
	data, err := object.YAML()
	if err != nil {
		f.Err = errors.Join(f.Err, fmt.Errorf("%s: %w", path, err))
	}
	f.List = append(f.List, File{path, data, secret})
}

// AddText adds a file as it is.
func (f *Files) AddText(path, text string, secret bool) {
	f.List = append(f.List, File{path, []byte(text), secret})
}
