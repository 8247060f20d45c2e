package manifests

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// contentReader reads one file's pieces.
type contentReader struct {
	*reading
	source Source
	// named is set for a file that the user named, which may also be a bare Ignition or Butane config.
	named bool
	// kindless are items of a long List that wait for its kind, which may follow them.
	kindless []document
}

// addContent reads a file as a stream, and parses only what may concern us.
func (r *reading) addContent(source Source, content io.Reader, named bool) {
	if r.full {
		return
	}
	r.files++
	file := contentReader{reading: r, source: source, named: named}
	if err := r.splitter.Split(content, file.addPiece); err != nil {
		r.cannotRead(source.place(), err)
	}
}

// addPiece reports whether to go on.
func (f *contentReader) addPiece(piece doc.Piece) bool {
	const worthSkimming = 8 << 10
	isSmallFile := piece.Role == doc.WholeStream && len(piece.Text) < worthSkimming
	isSound := true
	if isSmallFile || piece.Role == doc.ListEnd || !f.addSkimmed(piece) {
		isSound = f.addParsed(piece)
	}
	f.pieces++
	return f.within(f.source.place()) && isSound
}

// blank is a document with the kind that its List or its path implies, if any.
func (f *contentReader) blank(piece doc.Piece) document {
	d := document{Object: Object{Source: f.source}}
	if piece.Role == doc.Item {
		d.APIVersion, d.Kind = itemKind(piece.List.Str("apiVersion"), piece.List.Str("kind"))
	} else {
		d.APIVersion, d.Kind = insightsKind(f.source.File)
	}
	return d
}

// headFields are what tells whether an object concerns us.
func headFields() doc.Fields {
	return doc.Fields{
		"apiVersion": nil, "kind": nil,
		"metadata": {"name": nil, "namespace": nil, "labels": nil, "creationTimestamp": nil},
		"data":     {nodePoolConfigKey: nil, nodePoolTuningKey: nil},
	}
}

// addSkimmed deals with an object whose head is enough, and reports whether this is one.
func (f *contentReader) addSkimmed(piece doc.Piece) bool {
	head := piece.Skim(headFields())
	if head == nil {
		return false
	}
	d := f.blank(piece).with(head)
	switch {
	case d.isClusterNode():
		d.Source.root = piece.Skim(nodeFields())
		if d.Source.root == nil {
			return false
		}
	case d.isRendered() && !f.wantsRendered(d.Name) && !f.NamesOnly:
		f.shelve(d, piece)
		return true
	case d.needsBody():
		return false
	}
	f.take(d, false)
	return true
}

// addParsed reports whether the piece is sound.
func (f *contentReader) addParsed(piece doc.Piece) bool {
	docs, err := piece.Parse()
	f.countExpansion(docs, piece.Text)
	if piece.Role == doc.WholeStream && isTemplate(piece.Text, docs, err) {
		f.passOverTemplate(piece.Text)
		return true
	}
	switch {
	case err != nil:
		f.Findings = append(f.Findings, unparsable(f.source.place(), err))
	case piece.Role == doc.ListEnd:
		f.endList(piece.List, docs)
		return true
	case piece.Role == doc.WholeStream && isButaneFile(f.source, docs, f.named):
		f.addButane(f.source, piece.Text, docs, f.named)
		return true
	}
	for i := range docs {
		d := f.blank(piece).with(&docs[i].Root)
		d.duplicates = docs[i].Duplicates
		if piece.Role == doc.Item && d.Kind == "" && piece.List.Kind == doc.Map && piece.List.Str("kind") == "" {
			f.count(d)
			f.kindless = append(f.kindless, d)
			continue
		}
		f.eachObject(d, func(object document, isItem bool) {
			f.take(object, f.named && !isItem && piece.Role != doc.Item)
		})
	}
	return err == nil
}

// endList takes the items that waited for their List's kind.
func (f *contentReader) endList(head *doc.Node, tail []doc.Document) {
	apiVersion, kind := head.Str("apiVersion"), head.Str("kind")
	for _, rest := range tail {
		apiVersion = cmp.Or(rest.Root.Str("apiVersion"), apiVersion)
		kind = cmp.Or(rest.Root.Str("kind"), kind)
	}
	if apiVersion != "" && kind == "" {
		f.reportCutShort(finding.Place{File: f.source.path(), Line: int(head.Line), Field: "kind"})
	}
	for _, d := range f.kindless {
		f.uncount(d)
		d.APIVersion, d.Kind = itemKind(apiVersion, kind)
		f.take(d.with(d.Source.root), false)
	}
	f.kindless = nil
}

// needsBody reports whether more than an object's head has to be read.
func (d *document) needsBody() bool {
	switch {
	case d.Kind == "", d.APIVersion == "", strings.HasSuffix(d.Kind, "List"):
		return true
	case d.isStore():
		return !d.isUnrelatedStore() || len(d.Source.root.Each("data")) > 0
	}
	return d.isKnown() || d.isPolicy() || d.isKustomization() || d.Kind == "Template" || d.Kind == "Tuned"
}

func (d *document) isRendered() bool {
	return d.Kind == "MachineConfig" && d.APIVersion == machineGroup+"/v1" &&
		names.IsRendered(d.Name, d.Source.root.Str("metadata", "labels", RoleLabel))
}

// isUnrelatedStore knows a ConfigMap or a Secret in a namespace that no render reads.
func (d *document) isUnrelatedStore() bool {
	return d.isStore() && d.Namespace != "" && !slices.Contains(clusterNamespaces(), d.Namespace)
}

// take keeps an object, or what it holds, or passes it over.
func (r *reading) take(d document, named bool) {
	r.seen++
	r.unwrap(d)
	r.noteMaker(d)
	if d.isUnrelatedStore() {
		return
	}
	if d.isSyncSetPatch() {
		r.passOver(d.Source.place(), syncSetPatch())
		return
	}
	d, isOurs := r.classify(d, named)
	switch {
	case !isOurs:
		return
	case d.Name == "" && !d.isStore() && d.group() != addonsGroup:
		r.report(finding.CodeMissingInput, d.At("metadata.name"), "the object has no name", "give it one")
		return
	case d.isValidator():
		r.passOver(d.At(""), partialObject())
		return
	case d.isClusterNode():
		small := d.Source.root.Only(nodeFields())
		d.Source.root = &small
	}
	r.isDump = r.isDump || d.isRendered()
	r.noteStripped(d)
	r.keep(d)
}
