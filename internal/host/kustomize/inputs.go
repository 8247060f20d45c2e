package kustomize

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// Input is a local file that a kustomization draws on.
type Input struct {
	Path string
	// IsResource is set for a file of whole objects, as against a kustomization, a patch or a generator's data.
	IsResource bool
}

// Inputs returns the files that the folders' kustomizations and their local bases name, each once and in the order
// in which they are named. Every value that is the path of something counts, whatever its field.
func Inputs(dirs ...string) []Input {
	w := newWalk()
	for _, dir := range dirs {
		w.add(dir, false)
	}
	return w.inputs
}

// Folders returns the names of the folders below a root that a glob matches.
func Folders(root, glob string) []string {
	matches, _ := fs.Glob(os.DirFS(root), glob) // a pattern that is not sound names no folder
	return slices.DeleteFunc(matches, func(name string) bool {
		info, err := os.Stat(filepath.Join(root, name))
		return err != nil || !info.IsDir()
	})
}

// InputsOrFiles returns a folder's inputs or, if it has no kustomization, the files below it.
// Its manifests are then resources, unless it is a Helm chart.
func InputsOrFiles(dir string) []Input {
	if FileIn(dir) != "" {
		return Inputs(dir)
	}
	w := newWalk()
	w.addAll(dir)
	if w.seen[filepath.Join(dir, "Chart.yaml")] {
		return w.inputs
	}
	var resources []Input
	for _, input := range w.inputs {
		if slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(input.Path)) {
			resources = append(resources, Input{input.Path, true})
		}
	}
	return resources
}

// Read returns an input's content, or nil for what is no regular file within the limit.
func (i Input) Read() []byte {
	if info, err := os.Stat(i.Path); err != nil || !info.Mode().IsRegular() || info.Size() > doc.MaxSize {
		return nil
	}
	data, _ := os.ReadFile(i.Path) // a build complains of it
	return data
}

type walk struct {
	seen   map[string]bool
	inputs []Input
}

func newWalk() *walk { return &walk{seen: map[string]bool{}} }

func (w *walk) add(path string, isResource bool) {
	info, err := os.Stat(path)
	if err != nil || w.seen[path] {
		return
	}
	w.seen[path] = true
	if !info.IsDir() {
		w.inputs = append(w.inputs, Input{path, isResource})
		return
	}
	own := Input{Path: FileIn(path)}
	if own.Path == "" {
		return
	}
	w.add(own.Path, false)
	root, err := doc.ParseOne(own.Read())
	if err != nil || root == nil {
		return
	}
	for _, field := range root.Items {
		for _, name := range namesIn(field) {
			w.add(filepath.Join(path, name), field.Key == "resources" || field.Key == "bases")
		}
	}
	if root.Get("helmCharts") != nil {
		w.addAll(filepath.Join(path, cmp.Or(root.Str("helmGlobals", "chartHome"), "charts")))
	}
}

// namesIn returns each value that could be a path.
func namesIn(n doc.Node) []string {
	var names []string
	for _, item := range n.Items {
		names = append(names, namesIn(item)...)
	}
	name := n.Text[strings.IndexByte(n.Text, '=')+1:] // a generator's file may be KEY=PATH
	if n.Kind == doc.String && name != "" && !strings.Contains(name, "\n") {
		names = append(names, name)
	}
	return names
}

// addAll adds the files below a folder, but for hidden ones.
func (w *walk) addAll(dir string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error { // there may be no such folder
		switch isHidden := err == nil && path != dir && strings.HasPrefix(entry.Name(), "."); {
		case isHidden && entry.IsDir():
			return filepath.SkipDir
		case err == nil && !isHidden && !entry.IsDir():
			w.add(path, false)
		}
		return nil
	})
}
