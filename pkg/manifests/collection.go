package manifests

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const maxObjects = 100_000

// Collection gathers manifests from files, folders and streams, and passes over
// those that are no concern of ours. The zero value is empty and ready.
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
	// Claim, if set, is offered each file in a folder or an archive, by its slash-separated path
	// there. If it returns a function, that gets the file's content, and the collection does not.
	Claim func(name string) func(io.Reader)

	documents []document
	// changed and deleted are what Apply and Delete did, and before is the documents until then.
	changed, deleted []Object
	before           []document
	// strict is set for the installer's folders, where every document must be an object.
	strict bool
	// anyName is set for a file named by a flag, whose object may have any name.
	anyName bool
	// What has been read so far, against the limits.
	files, bytes, values, objects int
	full                          bool
}

// Counts says how much a Collection has read.
type Counts struct {
	// Files are those that were read; an archive counts by its entries.
	Files int
	// Objects are those of a kind that concerns nodes, and Unrelated all the others.
	Objects, Unrelated int
}

// Counts returns how much has been read so far.
func (c *Collection) Counts() Counts {
	return Counts{Files: c.files, Objects: len(c.documents), Unrelated: c.objects - len(c.documents)}
}

// document is an object that is not decoded yet.
type document struct {
	Object
	duplicates []doc.Duplicate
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

// AddStream reads manifests from r. Findings call it name.
func (c *Collection) AddStream(name string, r io.Reader) {
	data, err := readAll(r, new(bytes.Buffer))
	if err != nil {
		c.Findings = append(c.Findings, unreadable(finding.Place{File: name}, err))
		return
	}
	c.addData(Source{File: name}, data, true)
}

func (c *Collection) addFile(fsys fs.FS, name string) {
	if data, ok := c.read(Location{fsys, name}); ok {
		c.addData(Location{fsys, name}.source(), data, true)
	}
}

func (c *Collection) read(file Location) ([]byte, bool) {
	if c.full {
		return nil, false
	}
	data, err := file.read(new(bytes.Buffer))
	if err != nil {
		c.Findings = append(c.Findings, unreadable(file.place(), err))
	}
	return data, err == nil
}

// addData parses a file. One that the user named may also be a bare Ignition config.
func (c *Collection) addData(source Source, data []byte, named bool) {
	at := finding.Place{File: source.path()}
	c.files++
	docs, err := doc.Parse(data)
	if err != nil {
		c.Findings = append(c.Findings, unparsable(at, err))
	}
	if c.strict && len(bytes.TrimSpace(data)) == 0 {
		c.report(finding.CodeSkippedFile, at, "the file is empty", "remove it, or export it again if it should hold a manifest")
	}
	expanded := 0
	for i := range docs {
		expanded += docs[i].Bytes
		c.values += docs[i].Values
	}
	c.bytes += max(len(data), expanded)
	for i := 0; i < len(docs) && c.within(at); i++ {
		source.root = &docs[i].Root
		c.addObject(document{Object{Source: source}, docs[i].Duplicates}, named)
	}
	c.within(at)
}

// within reports whether the limits on a whole run still hold.
func (c *Collection) within(at finding.Place) bool {
	var past string
	switch {
	case c.full:
		return false
	case c.bytes > doc.MaxTotal:
		past = fmt.Sprintf("%d MiB", doc.MaxTotal>>20)
	case c.values > doc.MaxValues:
		past = fmt.Sprintf("%d values", doc.MaxValues)
	case c.objects > maxObjects:
		past = fmt.Sprintf("%d objects", maxObjects)
	default:
		return true
	}
	c.full = true
	c.report(finding.CodeLimit, at, "with this file the input is past the limit of "+past, "give fewer files at a time")
	return false
}

func (c *Collection) addObject(d document, named bool) {
	root := d.Source.root
	d.APIVersion, d.Kind = cmp.Or(root.Str("apiVersion"), d.APIVersion), cmp.Or(root.Str("kind"), d.Kind)
	d.Name, d.Namespace = root.Str("metadata", "name"), root.Str("metadata", "namespace")
	switch items := root.Get("items"); {
	case root.Kind == doc.List && !c.strict:
		c.addItems(document{Object{Source: d.Source}, d.duplicates}, root.Items)
	case items != nil && strings.HasSuffix(d.Kind, "List"):
		// The items of a typed List, as an API server sends it, have no kind of their own.
		c.addItems(document{Object{APIVersion: d.APIVersion, Kind: strings.TrimSuffix(d.Kind, "List"), Source: d.Source}, d.duplicates}, items.Items)
	default:
		c.objects++
		if d, ok := c.classify(d, named); ok {
			c.documents = append(c.documents, d)
		}
	}
}

func (c *Collection) addItems(list document, items []doc.Node) {
	rest := slices.SortedStableFunc(slices.Values(list.duplicates), func(a, b doc.Duplicate) int { return a.Line - b.Line })
	for i := range items {
		item := list
		item.Source.root = &items[i]
		own := 0
		for own < len(rest) && (i+1 == len(items) || rest[own].Line < int(items[i+1].Line)) {
			own++
		}
		item.duplicates, rest = rest[:own], rest[own:]
		c.addObject(item, false)
	}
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
