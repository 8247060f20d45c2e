package doc

import (
	"errors"
	"fmt"
)

// Limits on what is read. docs/input.md states them.
const (
	// MaxSize bounds one file, and one decoded content.
	MaxSize = 64 << 20
	// MaxTotal bounds all the files, and all the decoded content, of one run.
	MaxTotal = 512 << 20
	// MaxStreamed bounds one stream, with all that is passed over in it.
	MaxStreamed int64 = 64 << 30
	// MaxValues bounds the values of one run, with aliases expanded, and so its memory.
	MaxValues = 4_000_000
	maxDepth  = 100
	// maxMarks bounds the lines, commas and brackets of one YAML document,
	// which the YAML library holds whole at some 400 bytes a mark.
	maxMarks = 1_000_000
)

// Error is why a text could not be parsed. It quotes none of the text.
type Error struct {
	Line int
	// Limit is set if the text may be valid, but is past a limit.
	Limit   bool
	Message string
	Remedy  string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

func limitError(line int, format string, limit int) *Error {
	const remedy = "split or simplify the document"
	return &Error{Line: line, Limit: true, Message: fmt.Sprintf(format, limit), Remedy: remedy}
}

func tooDeep(line int) *Error {
	return limitError(line, "nested past the limit of %d levels", maxDepth)
}

func tooMany(line int) *Error {
	return limitError(line, "past the limit of %d values, with aliases expanded", MaxValues)
}

// Duplicate is a key that a map has twice.
type Duplicate struct {
	Key             string
	FirstLine, Line int
}

// Document is one document of a file.
type Document struct {
	Root       Node
	Duplicates []Duplicate
	// Values and Bytes measure the document with aliases expanded.
	Values, Bytes int
}

func (d *Document) duplicate(first, second *Node) {
	d.Duplicates = append(d.Duplicates, Duplicate{Key: first.Key, FirstLine: int(first.Line), Line: int(second.Line)})
}

// Renumber moves a document that was just parsed to other lines.
func (d *Document) Renumber(move func(line int) int) {
	renumber(&d.Root, move)
	for i, duplicate := range d.Duplicates {
		d.Duplicates[i] = Duplicate{duplicate.Key, move(duplicate.FirstLine), move(duplicate.Line)}
	}
}

func renumber(n *Node, move func(line int) int) {
	n.Line = int32(move(int(n.Line)))
	for i := range n.Items {
		renumber(&n.Items[i], move)
	}
}

// Parse reads a stream of YAML or JSON documents in UTF-8 or UTF-16, and leaves
// out the empty ones. With an error it also returns the documents before it.
func Parse(data []byte) ([]Document, *Error) {
	return parseUTF8(decoded(data))
}

func parseUTF8(data []byte) ([]Document, *Error) {
	data, err := checkText(data)
	if err != nil {
		return nil, err
	}
	if first := firstNonSpace(data); first == notFound || !isJSONOpener(data[first]) {
		return parseYAML(data)
	}
	docs, jsonErr := parseJSONStream(string(data))
	if jsonErr == nil || jsonErr.Limit {
		return docs, jsonErr
	}
	// YAML's flow style, and JSON between "---" lines, start as JSON does.
	if docs, err := parseYAML(data); err == nil || err.Limit {
		return docs, err
	}
	return nil, jsonErr
}

// ParseOne reads a text that must hold exactly one document.
func ParseOne(data []byte) (*Node, error) {
	docs, err := Parse(data)
	if err != nil {
		return nil, err
	}
	if len(docs) != 1 {
		return nil, errors.New("not exactly one document")
	}
	return &docs[0].Root, nil
}
