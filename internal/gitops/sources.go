package gitops

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/host/kustomize"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// sources finds the file in which a person wrote an object that a folder builds to.
type sources struct {
	files []*sourceFile
	found map[string]*read.Origin
}

// sourceFile is parsed only if an object of its kinds is looked for.
type sourceFile struct {
	path      string
	text      []byte
	documents []doc.Document
}

// newSources takes a kustomization's resources, or else the files at the top of the folder.
func newSources(dir string) *sources {
	inputs := kustomize.Inputs(dir)
	if len(inputs) == 0 {
		for _, name := range filesIn(dir) {
			inputs = append(inputs, kustomize.Input{Path: filepath.Join(dir, name), IsResource: true})
		}
	}
	s := &sources{found: map[string]*read.Origin{}}
	for _, input := range inputs {
		if input.IsResource {
			s.files = append(s.files, &sourceFile{path: input.Path, text: input.Read()})
		}
	}
	return s
}

func filesIn(dir string) []string {
	names, _ := fs.Glob(manifests.Locate(dir).FS, "*.y*ml") // the pattern is sound
	return names
}

// find takes "KIND NAME" or "KIND NAMESPACE/NAME". A build may set the namespace, and add to the name at either end,
// so the source is the object of that kind with the longest name that is part of this one. It is nil if there is none.
func (s *sources) find(object string) *read.Origin {
	if origin, isKnown := s.found[object]; isKnown {
		return origin
	}
	kind, name, _ := strings.Cut(object, " ")
	name = name[strings.IndexByte(name, '/')+1:]
	var origin *read.Origin
	longest := 0
	for _, file := range s.files {
		for _, root := range file.objectsOf(kind) {
			if written := root.Str("metadata", "name"); len(written) > longest && strings.Contains(name, written) {
				origin, longest = &read.Origin{Source: read.Source{File: file.path}, Root: root}, len(written)
			}
		}
	}
	s.found[object] = origin
	return origin
}

func (f *sourceFile) objectsOf(kind string) []*doc.Node {
	if f.documents == nil && bytes.Contains(f.text, []byte(kind)) {
		f.documents, _ = doc.Parse(f.text) // what does not parse is no object's source
		f.text = nil
	}
	var roots []*doc.Node
	for i := range f.documents {
		root := &f.documents[i].Root
		for _, candidate := range append([]doc.Node{*root}, root.Each("items")...) {
			if candidate.Str("kind") == kind {
				roots = append(roots, &candidate)
			}
		}
	}
	return roots
}
