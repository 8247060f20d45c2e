package kustomize

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// A generator is a plugin, such as KSOPS or PolicyGenerator. A folder that has one can be built without it, and that
// build shows a change as long as the change leaves alone all that bears on the generated objects.

const generatorsField = "generators"

// BuildWithoutGenerators builds a copy of a folder's inputs whose kustomizations name no generator.
func BuildWithoutGenerators(ctx context.Context, dir string) ([]byte, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "bootstrap-render-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // the system clears what stays
	for _, input := range Inputs(dir) {
		data := input.Read()
		if root := input.kustomization(); root.Get(generatorsField) != nil {
			rest := root.Without(generatorsField)
			if rest.Get("resources") == nil { // kustomize refuses an empty kustomization
				rest = rest.With(doc.Node{Kind: doc.List}, "resources")
			}
			data = rest.JSON()
		}
		path := filepath.Join(scratch, input.Path)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return nil, err
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			return nil, err
		}
	}
	return Build(ctx, filepath.Join(scratch, dir))
}

// kustomization returns nil for any other input.
func (i Input) kustomization() *doc.Node {
	if i.IsResource || FileIn(filepath.Dir(i.Path)) != i.Path {
		return nil
	}
	root, _ := doc.ParseOne(i.Read()) // a build complains of it
	return root
}

// BearingOnGenerated returns, by path, the content that may bear on what a folder's generators make: the files
// that they name, all that can patch their objects, and the files beside a generator that may read more than it names.
func BearingOnGenerated(dir string) map[string][]byte {
	bearing, isResource := map[string][]byte{}, map[string]bool{}
	named, beside := newWalk(), newWalk()
	for _, input := range Inputs(dir) {
		root, folder := input.kustomization(), filepath.Dir(input.Path)
		isResource[input.Path] = input.IsResource || root != nil
		if root == nil && !input.IsResource {
			bearing[input.Path] = input.Read()
		}
		if root == nil {
			continue
		}
		if rest := root.Without("apiVersion", "kind", "resources", "bases"); len(rest.Items) > 0 {
			bearing[input.Path] = rest.JSON()
		}
		for _, generator := range root.Each(generatorsField) {
			if !named.addNamedBy(folder, generator) {
				beside.addAll(folder)
			}
		}
	}
	isBuilt := func(input Input) bool { return isResource[input.Path] || filepath.Ext(input.Path) == ".md" }
	for _, input := range slices.Concat(named.inputs, slices.DeleteFunc(beside.inputs, isBuilt)) {
		bearing[input.Path] = input.Read()
	}
	if len(beside.inputs) == 0 {
		for _, input := range named.inputs {
			bearing[input.Path] = withoutLayout(bearing[input.Path])
		}
	}
	return bearing
}

// withoutLayout returns a PolicyGenerator's manifest without its comments and indentation, and any other file as it is.
func withoutLayout(text []byte) []byte {
	documents, err := doc.Parse(text)
	isOther := func(d doc.Document) bool {
		return (d.Root.Get("kind") == nil && d.Root.Get("object-templates-raw") == nil) || len(d.Duplicates) > 0
	}
	if err != nil || len(documents) == 0 || slices.ContainsFunc(documents, isOther) {
		return text
	}
	var objects []byte
	for _, d := range documents {
		objects = append(objects, d.Root.JSON()...)
	}
	return objects
}

// addNamedBy adds a generator's config, and each file or folder that it names. It reports whether the generator is
// known to read nothing else, as a PolicyGenerator is.
func (w *walk) addNamedBy(folder string, generator doc.Node) (isAll bool) {
	kinds := map[string]bool{}
	texts := [][]byte{[]byte(generator.Text)} // it may be written in place
	for _, config := range Inputs(filepath.Join(folder, generator.Text)) {
		w.add(config.Path, false)
		texts = append(texts, config.Read())
	}
	for _, text := range texts {
		configs, _ := doc.Parse(text) // a build with the plugin complains of it
		for _, config := range configs {
			if kind := config.Root.Str("kind"); kind != "" {
				kinds[kind] = true
			}
			for _, name := range namesIn(config.Root) {
				w.add(filepath.Join(folder, name), false)
				w.addAll(filepath.Join(folder, name))
			}
		}
	}
	return len(kinds) == 1 && kinds["PolicyGenerator"]
}
