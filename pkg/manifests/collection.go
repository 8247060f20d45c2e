package manifests

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Collection gathers manifests from files, folders, archives and streams, and passes
// over those that are no concern of ours. The zero value is empty and ready.
type Collection struct {
	// Findings is what could not be read so far.
	Findings finding.List

	// The settings count for what is added after they are set.

	// KeepRendered names rendered MachineConfigs to keep in any case. Of the others in a
	// large dump, only those that a pool or a node names and each pool's newest are kept.
	KeepRendered []string
	// FilesDir is the folder on disk from which Butane files take their local files.
	FilesDir string
	// Exclude lists globs, in the syntax of [path.Match], of paths to pass over. A glob is tried
	// on every run of a path's elements, and "**" stands for any number of them.
	Exclude []string
	// NamesOnly is for objects that are only named, as in a file of deletions: each needs only a kind and a name.
	NamesOnly bool
	// Claim, if set, is offered each file in a folder or an archive, by its slash-separated path there,
	// and a file on its own by its base name. If it returns a function, that gets the file's content,
	// and the collection does not.
	Claim func(name string) func(io.Reader)

	documents []document
	// changed and deleted are what Apply and Delete did, and before is the documents until then.
	changed, deleted []Object
	before           []document
	// strict is set for the installer's folders, where every document must be an object.
	strict bool
	// anyName is set for a file named by a flag, whose object may have any name.
	anyName bool

	usage
	splitter doc.Splitter
	// shelf holds the rendered configs that are not kept, and inUse the names of those that pools and nodes name.
	shelf shelf
	inUse map[string]bool
	// passed is what was passed over, and notes are the findings that say so.
	passed []passedOver
	notes  finding.List
	// patches are the paths that kustomizations name as patches.
	patches      map[string]bool
	butanes      []butaneFile
	renderRecord Blob
}

// document is an object that is not decoded yet.
type document struct {
	Object
	duplicates []doc.Duplicate
	// wrappedBy is set for an object from within a Policy or a ConfigMap, to the reading that found it.
	wrappedBy *reading
}

func (d *document) group() string {
	group, _, found := strings.Cut(d.APIVersion, "/")
	if !found {
		return ""
	}
	return group
}

type identity struct{ group, kind, namespace, name string }

func (d *document) identity() identity { return identity{d.group(), d.Kind, d.Namespace, d.Name} }

func (c *Collection) report(code string, at finding.Place, message, remedy string) {
	c.Findings = append(c.Findings, report.New(code, at, message, remedy))
}

func (c *Collection) cannotRead(at finding.Place, err error) {
	c.Findings = append(c.Findings, unreadable(at, err))
}

func (c *Collection) keep(d document) {
	c.count(d)
	c.noteRenderedNames(d)
	c.documents = append(c.documents, d)
}

// forget takes back the objects that were read from some files, and what was found there.
func (c *Collection) forget(paths map[string]bool) {
	if len(paths) == 0 {
		return
	}
	c.documents = slices.DeleteFunc(c.documents, func(d document) bool { return paths[d.Source.path()] })
	for _, config := range c.shelf.remove(func(s *shelved) bool { return paths[s.Source.path()] }) {
		c.shelf.dropText(config)
	}
	// Past a limit on the whole input nothing more was read, so that finding must stay.
	c.Findings = slices.DeleteFunc(c.Findings, func(f finding.Finding) bool {
		mustStay := c.full && f.Code == finding.CodeLimit
		return paths[f.File] && !mustStay
	})
}

// latest returns the documents, with one copy of an object that was dumped twice.
func (c *Collection) latest() []document {
	type key struct {
		identity
		uid string
	}
	version := func(d document) int {
		v, _ := strconv.Atoi(d.Source.root.Str("metadata", "resourceVersion")) // 0 if it has none
		return v
	}
	var kept []document
	seen := map[key]int{}
	for _, d := range c.documents {
		k := key{d.identity(), d.Source.root.Str("metadata", "uid")}
		if i, ok := seen[k]; !ok || k.uid == "" || version(d) == version(kept[i]) {
			seen[k] = len(kept)
			kept = append(kept, d)
		} else if version(d) > version(kept[i]) {
			kept[i] = d
		}
	}
	return kept
}

// find returns the last object of a kind with the given name, or nil.
func (c *Collection) find(kind, namespace, name string) *document {
	for i, d := range slices.Backward(c.documents) {
		if d.Kind == kind && d.Name == name && d.Namespace == namespace {
			return &c.documents[i]
		}
	}
	return nil
}
