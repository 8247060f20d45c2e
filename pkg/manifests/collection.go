package manifests

import (
	"io"

	"github.com/bootstrap-render/bootstrap-render/internal/apply"
	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Collection gathers manifests from files, folders, archives and streams, and passes
// over those that are no concern of ours. The zero value is empty and ready.
type Collection struct {
	// Findings is what could not be read so far.
	Findings finding.List

	// The settings count for what is added after they are set.

	// KeepRendered names rendered MachineConfigs to keep in any case. Where a dump has more than 16,
	// the only others that are kept are those that a pool or a node names, and each pool's newest.
	KeepRendered []string
	// FilesDir is the folder on disk from which Butane files take their local files.
	FilesDir string
	// Exclude lists globs, in the syntax of [path.Match], of paths to pass over. A glob is tried
	// on every run of a path's elements, and "**" stands for any number of them.
	Exclude []string
	// OpenInstalls reads the manifests inside a bootstrap.ign, an agent-based install's config ISO and a log bundle.
	OpenInstalls bool
	// NamesOnly is for objects that are only named, as in a file of deletions: each needs only a kind and a name.
	//
	// Deprecated: give [Collection.Delete] whole objects. The field keeps working.
	NamesOnly bool
	// Claim, if set, is offered each file in a folder or an archive, by its slash-separated path there,
	// and a file on its own by its base name. If it returns a function, that gets the file's content,
	// and the collection does not.
	//
	// Deprecated: use [Collection.Exclude], and read those files yourself. The field keeps working.
	Claim func(name string) func(io.Reader)

	hiddenStore
}

type hiddenStore = hidden.Field[apply.Store]

// store returns a copy of the collection's documents and account, with its settings and findings.
func (c *Collection) store() *apply.Store {
	s := *hidden.In(c)
	s.Findings = c.Findings
	s.Kinds, s.KeepRendered, s.FilesDir, s.Exclude = readKinds(), c.KeepRendered, c.FilesDir, c.Exclude
	s.OpensInstalls = c.OpenInstalls
	s.NamesOnly = s.NamesOnly || c.NamesOnly
	if s.Claim == nil {
		s.Claim = c.Claim
	}
	return &s
}

func (c *Collection) update(change func(*apply.Store)) {
	s := c.store()
	change(s)
	s.Settings = hidden.In(c).Settings
	*hidden.In(c), c.Findings = *s, s.Findings
}

func newSet(mode read.Mode) *read.Set {
	return &read.Set{Settings: read.Settings{Mode: mode, Kinds: readKinds()}}
}

// Add reads a file or a pipe, or every .yaml, .yml, .json and .bu file in a folder or
// an archive. Of a must-gather, an Insights archive or a log bundle it reads only the parts
// that concern nodes. It follows links, and passes over hidden files.
//
// What cannot be read is added to Findings, and the rest is kept.
func (c *Collection) Add(at Location) { c.update(func(s *apply.Store) { s.Add(read.Location(at)) }) }

// AddStream is Add for the content of a file or an archive. Findings call it name.
func (c *Collection) AddStream(name string, content io.Reader) {
	c.update(func(s *apply.Store) { s.AddStream(name, content) })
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
	files, objects, unrelated := hidden.In(c).Counts()
	return Counts{files, objects, unrelated}
}

// Apply lays the changes over the collection, as "oc apply" would: each takes the place of the object of its name,
// and keeps of that what no earlier apply had set. Where the dump does not show what that is, the spec is replaced.
func (c *Collection) Apply(changes *Collection) {
	c.update(func(s *apply.Store) { s.Apply(&changes.store().Set, rulesOf) })
}

// Delete takes the given objects out of the collection, as "oc delete" would. Only their
// kinds, names and namespaces are read. One that is not there gets a warning.
func (c *Collection) Delete(objects *Collection) {
	c.update(func(s *apply.Store) { s.Delete(&objects.store().Set, rulesOf) })
}

// rulesOf returns the rules of the release that a dump's cluster runs.
func rulesOf(dump []read.Document) release.Rules {
	var c Collection
	hidden.In(&c).Documents = dump
	in, _ := c.Cluster(nil) // its faults are found again
	return release.Of(release.Build{Version: in.Cluster.Version, Commit: in.Cluster.ControllerVersion})
}

// RenderRecord returns the origins.json of an output folder that was added, or no data.
//
// Deprecated: package inspect opens an output folder with its record. The method keeps working.
func (c *Collection) RenderRecord() Blob { return Blob(hidden.In(c).RenderRecord) }

// Following returns a copy of a cluster's objects as they are once a git tree has moved from one state to
// another: what left the tree is deleted, and all that is in it is applied. No collection is changed.
//
// Deprecated: use package preview, or Delete and Apply. The method keeps working.
func (c *Collection) Following(from, to *Collection) *Collection {
	next := *c
	next.update(func(s *apply.Store) {
		left, applied := s.Moves(&from.store().Set, &to.store().Set)
		s.Delete(left, rulesOf)
		s.Apply(applied, rulesOf)
	})
	return &next
}

// Without returns the objects of a git tree that another state of it lacks, or has with other content.
// Each copy of an object counts by itself. The result has no findings, and no collection is changed.
//
// Deprecated: use package preview. The method keeps working.
func (c *Collection) Without(other *Collection) *Collection {
	var rest Collection
	hidden.In(&rest).Documents = apply.Without(hidden.In(c).Documents, hidden.In(other).Documents)
	return &rest
}
