package read

import (
	"bytes"
	"cmp"
	"hash"
	"io"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// result is what one entry holds, until the reading is settled.
type result struct {
	*reading
	*Line
	// named is set for a file that the user named, which may also be a bare Ignition or Butane config.
	named                  bool
	isManifests, isClaimed bool
	contents
}

// contents is the part of a result that is dropped if the entry turns out to be passed over.
type contents struct {
	documents []Document
	rendered  []*renderedConfig
	butanes   []butaneFile
	findings  finding.List
	// makers are the objects from which other programs make MachineConfigs,
	// and choosers the kustomizations that only list files.
	makers, choosers []Gap
	kustomizations   []Document
	// kindless are the items of a List that wait for its kind, which may follow them.
	kindless []Document
	// count is the documents, kept or not, and pieceCount the parts of the text that they came in.
	count, pieceCount int
	// hasObject is set once a document has an apiVersion, and hasAction once a text has a template's braces.
	hasObject, hasAction bool
}

// maxSummed bounds the files whose sums are taken. A longer one is a dump, and is never compared.
const maxSummed = 8 << 20

type summer struct {
	hash.Hash
	size int64
}

func (s *summer) Write(p []byte) (int, error) {
	s.size += int64(len(p))
	if s.size > maxSummed {
		return len(p), nil
	}
	return s.Hash.Write(p)
}

func (res *result) report(code string, at finding.Place, message, remedy string) {
	res.findings = append(res.findings, report.New(code, at, message, remedy))
}

// fail reports why the entry, or the rest of it, cannot be read.
func (res *result) fail(f finding.Finding) {
	res.findings = append(res.findings, f)
	res.passOver(f.Place, Reason{f.Code, f.Message, f.Remedy})
}

// drop takes back what was read of the entry. Past a limit on the whole input nothing more was read, so that stays.
func (res *result) drop() {
	if res.full && res.findings.Has(finding.Error) {
		return
	}
	res.contents, res.Gaps, res.holdsNothing, res.NoConcern = contents{}, nil, Reason{}, ""
	res.Unseen = nil
}

// parse is the one parser of manifests.
func (res *result) parse(content io.Reader) {
	if err := res.splitter.Split(content, res.addPiece); err != nil {
		res.fail(unreadable(res.Place(), err))
	}
	isEmpty := res.pieceCount == 0 && len(res.Gaps) == 0
	switch {
	case isEmpty && res.Mode == Install:
		const remedy = "remove it, or export it again if it should hold a manifest"
		res.report(finding.CodeSkippedFile, res.Place(), "the file is empty", remedy)
	case isEmpty && formOf(res.File) == formButane:
		res.report(finding.CodeSkippedFile, res.Place(), "the file is empty", "remove it")
	case isEmpty:
		res.NoConcern, res.holdsNothing = "it is empty", emptyBesideDump()
	case len(res.Gaps)+len(res.documents)+len(res.rendered)+len(res.makers)+len(res.choosers) == 0:
		res.NoConcern = "it holds no object that concerns nodes"
	}
}

// addPiece reports whether to go on.
func (res *result) addPiece(piece doc.Piece) bool {
	res.pieceCount++
	res.pieces++
	res.hasAction = res.hasAction || (piece.Role != doc.Separator && bytes.Contains(piece.Text, []byte("{{")))
	if res.Mode == Tree && piece.Role == doc.WholeDocument && isClientError(piece.Text) {
		res.passOver(res.Place(), failedCommand())
		return true
	}
	if res.Mode == Tree && piece.Role == doc.WholeDocument && isTable(piece.Text) {
		res.holdsNothing = tableBesideDump()
		return true
	}
	isSound := res.addSkimmed(piece) || res.addParsed(piece)
	return res.within() && isSound
}

// blank is a document with the kind that its List or its path implies, if any.
func (res *result) blank(piece doc.Piece) Document {
	d := Document{Source: res.Source}
	if piece.Role == doc.Item {
		d.APIVersion, d.Kind = itemKind(piece.List.Str("apiVersion"), piece.List.Str("kind"))
	} else {
		d.APIVersion, d.Kind = insightsKind(res.File)
	}
	return d
}

// headFields are what tells whether an object concerns us.
func headFields() doc.Fields {
	return doc.Fields{
		"apiVersion": nil, "kind": nil,
		"metadata": {"name": nil, "namespace": nil, "labels": nil, "creationTimestamp": nil, "uid": nil},
		"data":     {nodePoolConfigKey: nil, nodePoolTuningKey: nil},
	}
}

// addSkimmed deals with an object whose head is enough, and reports whether this is one. Only what an
// API server wrote is skimmed, so a person's syntax error counts wherever it is, in a file of any size.
func (res *result) addSkimmed(piece doc.Piece) bool {
	mayDo := bytes.Contains(piece.Text, []byte("uid")) || bytes.Contains(piece.Text, []byte("rendered-"))
	if res.Mode != Tree || piece.Role == doc.ListEnd || !mayDo {
		return false
	}
	head := piece.Skim(headFields())
	if head == nil {
		return false
	}
	d := res.blank(piece).with(head)
	switch {
	case d.isRendered() && !res.NamesOnly:
		res.putOff(d, piece)
		return true
	case !d.hasUID():
		return false
	case d.IsClusterNode():
		d.Root = piece.Skim(nodeFields())
		if d.Root == nil {
			return false
		}
	case res.needsBody(&d):
		return false
	}
	res.take(d, false)
	return true
}

// needsBody reports whether more than an object's head has to be read.
func (res *result) needsBody(d *Document) bool {
	switch {
	case d.Kind == "", d.APIVersion == "", strings.HasSuffix(d.Kind, "List"):
		return true
	case d.IsStore():
		return !d.isUnrelatedStore() || len(d.Root.Each("data")) > 0
	}
	return res.Kinds.has(d) || d.isPolicy() || d.isKustomization() || d.Kind == "Template" || d.Kind == "Tuned"
}

// addParsed reports whether the piece is sound.
func (res *result) addParsed(piece doc.Piece) bool {
	docs, err := piece.Parse()
	res.countExpansion(docs, piece.Text)
	switch {
	case res.Mode == Tree && isTemplate(piece.Text, err):
		res.passOverTemplate(piece.Text)
		return false
	case err != nil:
		res.fail(Unparsable(res.Place(), err))
	case piece.Role == doc.ListEnd:
		res.endList(piece.List, docs)
		return true
	case len(docs) > 0 && res.isButane(&docs[0].Root):
		return res.addButane(piece, docs)
	}
	for i := range docs {
		d := res.blank(piece).with(&docs[i].Root)
		d.Duplicates = docs[i].Duplicates
		res.addDocument(d, piece)
	}
	return err == nil
}

func (res *result) addDocument(d Document, piece doc.Piece) {
	isItem := piece.Role == doc.Item
	res.checkSeparator(&d, piece)
	if !isItem && (d.hasUID() || d.Kind == "List") {
		res.noteClientError(d.Root)
	}
	switch {
	case isItem && piece.List.Kind == doc.List && res.Mode == Install: // the list itself is reported at its end
	case isItem && d.Kind == "" && piece.List.Kind == doc.Map && piece.List.Str("kind") == "":
		res.measure(d, 1)
		res.kindless = append(res.kindless, d)
	default:
		res.eachObject(d, func(object Document, isInner bool) { res.take(object, res.named && !isInner && !isItem) })
	}
}

// noteClientError finds an error of oc that was saved with its output. YAML takes that line for one more field.
func (res *result) noteClientError(fields *doc.Node) {
	for _, field := range fields.Items {
		if res.Mode == Tree && isClientError([]byte(field.Key+": "+field.Text)) {
			res.passOver(finding.Place{File: res.Path(), Line: int(field.Line)}, failedCommand())
		}
	}
}

// checkSeparator reports two objects that run together. YAML takes them for one, with the last value of each key.
func (res *result) checkSeparator(d *Document, piece doc.Piece) {
	line := 0
	if piece.Unseparated && piece.Role == doc.WholeDocument && !d.hasUID() && d.Root.Get("items") == nil {
		line = int(d.Root.Line)
	}
	if apiVersion, kind := d.repeatedAt("apiVersion"), d.repeatedAt("kind"); apiVersion > 0 && kind > 0 {
		line = min(apiVersion, kind)
		d.Duplicates = nil
	}
	if line > 0 && piece.Role != doc.Item {
		const message = "a second object starts here with no --- before it, so the cluster loses the first"
		at := finding.Place{File: res.Path(), Line: line}
		res.fail(report.New(finding.CodeMissingSeparator, at, message, "put a line of --- between the two objects"))
	}
}

// repeatedAt returns the line on which a top-level key stands again, or 0.
func (d *Document) repeatedAt(key string) int {
	last := d.Root.Get(key)
	for _, duplicate := range d.Duplicates {
		if last != nil && duplicate.Key == key && duplicate.Line == int(last.Line) {
			return duplicate.Line
		}
	}
	return 0
}

// endList takes the items that waited for their List's kind.
func (res *result) endList(head *doc.Node, tail []doc.Document) {
	if head.Kind == doc.List && res.Mode == Install {
		res.take(Document{Source: res.Source}.with(head), false)
	}
	apiVersion, kind := head.Str("apiVersion"), head.Str("kind")
	res.noteClientError(head)
	for _, rest := range tail {
		res.noteClientError(&rest.Root)
		apiVersion = cmp.Or(rest.Root.Str("apiVersion"), apiVersion)
		kind = cmp.Or(rest.Root.Str("kind"), kind)
	}
	if apiVersion != "" && kind == "" {
		res.reportCutShort(finding.Place{File: res.Path(), Line: int(head.Line), Field: "kind"})
	}
	res.hasObject = res.hasObject || apiVersion != ""
	for _, d := range res.kindless {
		res.measure(d, -1)
		d.APIVersion, d.Kind = itemKind(apiVersion, kind)
		res.take(d.with(d.Root), false)
	}
	res.kindless = nil
}

// take keeps an object, or what it holds, or passes it over.
func (res *result) take(d Document, named bool) {
	res.count++
	res.streamed++
	res.hasObject = res.hasObject || d.APIVersion != ""
	if res.Mode == Tree && !res.mayKeep(d) {
		return
	}
	d, isOurs := res.classify(d, named)
	switch {
	case !isOurs:
		return
	case res.Mode != Tree:
	case d.Name == "" && !d.IsStore() && d.Group() != names.AddonsGroup:
		res.report(finding.CodeMissingInput, d.At("metadata.name"), "the object has no name", "give it one")
		return
	case d.isValidator():
		res.passOver(d.At(""), partialObject())
		return
	case d.IsClusterNode():
		small := d.Root.Only(nodeFields())
		d.Root = &small
	case d.isRendered() && !res.NamesOnly && len(d.Wrappers) == 0:
		res.putOffParsed(d)
		return
	}
	res.noteStripped(d)
	res.keep(d)
}

// mayKeep deals with the objects of a tree or a dump that only carry others, or are no whole objects.
func (res *result) mayKeep(d Document) bool {
	res.unwrap(d)
	res.noteMaker(d)
	switch {
	case d.APIVersion == "v1" && d.Kind == "Status" && d.Root.Str("status") == "Failure":
		res.passOver(res.Place(), failedCommand())
	case res.Kinds.has(&d) && d.Root.Get("patch") != nil && d.Root.Get("metadata") == nil:
		res.passOver(res.Place(), syncSetPatch())
	default:
		return !d.isUnrelatedStore()
	}
	return false
}

func (res *result) keep(d Document) {
	res.measure(d, 1)
	res.documents = append(res.documents, d)
}
