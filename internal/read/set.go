// Package read turns what users hold into documents, and accounts for all of it.
//
//	a folder, an archive, a file, a pipe ─► entries ─► form ─► documents
//	                                           └────────┴─────────┴──────► the account
//
// One walker yields entries, whatever holds them. An entry's form is decided from its name and
// its content, and never from its size. Package manifests decodes the documents.
package read

import (
	"io"
	"slices"
	"strconv"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Mode says whose files are read.
type Mode uint8

// The modes.
const (
	// Tree is for dumps and git trees, which also hold much that is no concern of ours.
	Tree Mode = iota
	// Payload is for a release's manifests, which are plain objects.
	Payload
	// Install is for the installer's folders and the files that flags name, where every document must be an object.
	Install
)

// Settings count for what is added after they are set.
type Settings struct {
	Mode  Mode
	Kinds Kinds
	// KeepRendered, FilesDir and Exclude are those of a manifests.Collection.
	KeepRendered []string
	FilesDir     string
	Exclude      []string
	// OpensInstalls has the manifests read that are inside an install's Ignition config, config ISO or log bundle.
	OpensInstalls bool
	// AnyName is for a file that a flag names, whose object may have any name.
	AnyName bool
	// NamesOnly is for objects that are only named, as in a file of deletions.
	NamesOnly bool
	// Claim is offered each file by its path in its folder or archive, or by its base name.
	// If it returns a function, that gets the content.
	Claim func(name string) func(io.Reader)
}

// Set is the documents that have been read, and the account of the reading.
type Set struct {
	Settings
	Documents []Document
	Findings  finding.List
	Account   Account
	// Installs are those that were met while OpensInstalls was set.
	Installs []FoundInstall
	// RenderRecord is the origins.json of an output folder, if one was read.
	RenderRecord Blob

	usage
	splitter doc.Splitter
	// unparsed are the rendered configs that nothing has asked for yet.
	unparsed []*renderedConfig
	// notes are those of the findings that sum up the account.
	notes finding.List
	// noted is what is of no concern, and yet worth a note.
	noted []Gap
	// patches are the paths that kustomizations name as patches.
	patches map[string]bool
	butanes []butaneFile
	// isFromCluster is set once an object has shown that it was dumped from a cluster.
	isFromCluster bool
}

// Blob is bytes, and where they were read.
type Blob struct {
	Data []byte
	From finding.Place
}

// Report adds a finding.
func (s *Set) Report(code string, at finding.Place, message, remedy string) {
	s.Findings = append(s.Findings, report.New(code, at, message, remedy))
}

func (s *Set) cannotRead(at finding.Place, err error) {
	s.Findings = append(s.Findings, unreadable(at, err))
}

// forget takes back the objects that were read from some files, and what was found there.
func (s *Set) forget(paths map[string]bool) {
	if len(paths) == 0 {
		return
	}
	s.Documents = slices.DeleteFunc(slices.Clone(s.Documents), func(d Document) bool { return paths[d.Path()] })
	s.unparsed = slices.DeleteFunc(s.unparsed, func(config *renderedConfig) bool { return paths[config.Path()] })
	// Past a limit on the whole input nothing more was read, so that finding must stay.
	s.Findings = slices.DeleteFunc(s.Findings, func(f finding.Finding) bool {
		mustStay := s.full && f.Code == finding.CodeLimit
		return paths[f.File] && !mustStay
	})
}

// Latest returns the documents, with one copy of an object that was dumped twice.
func Latest(documents []Document) []Document {
	type key struct {
		Identity
		uid string
	}
	version := func(d Document) int {
		v, _ := strconv.Atoi(d.Root.Str("metadata", "resourceVersion")) // 0 if it has none
		return v
	}
	var kept []Document
	seen := map[key]int{}
	for _, d := range documents {
		k := key{d.Identity(), d.Root.Str("metadata", "uid")}
		if i, ok := seen[k]; !ok || k.uid == "" || version(d) == version(kept[i]) {
			seen[k] = len(kept)
			kept = append(kept, d)
		} else if version(d) > version(kept[i]) {
			kept[i] = d
		}
	}
	return kept
}

// Find returns the last object of a kind with the given name, or nil.
func (s *Set) Find(kind, namespace, name string) *Document {
	for i, d := range slices.Backward(s.Documents) {
		if d.Kind == kind && d.Name == name && d.Namespace == namespace {
			return &s.Documents[i]
		}
	}
	return nil
}

// Find returns the last document with an identity, or nil.
func Find(documents []Document, id Identity) *Document {
	for i := range slices.Backward(documents) {
		if documents[i].Identity() == id {
			return &documents[i]
		}
	}
	return nil
}
