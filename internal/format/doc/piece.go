package doc

import (
	"bytes"
	"iter"
	"maps"
	"slices"
)

// Role says what part of its stream a piece is.
type Role uint8

// The roles.
const (
	// WholeDocument is a document that is no List, or one in flow style.
	WholeDocument Role = iota
	// Separator is the comments and markers between documents.
	Separator
	// Item is one item of a List.
	Item
	// ListEnd is the fields that follow a List's items, if any.
	ListEnd
)

// Piece is a part of a stream that parses on its own, with the stream's line numbers.
type Piece struct {
	// Text is valid until the next piece is cut.
	Text []byte
	Role Role
	// List is, for Item and ListEnd, the fields that precede the items. For a bare list it is of kind List.
	List *Node
	// Unseparated is set on the first piece of a document that follows a List with no "---" between.
	Unseparated bool

	linesBefore int
	// dashed is set for an item in YAML, which starts with its dash.
	dashed  bool
	anchors *anchors
}

// InPlace returns the piece's text with as many lines before it as it has in its stream.
func (p Piece) InPlace() []byte { return append(bytes.Repeat([]byte("\n"), p.linesBefore), p.Text...) }

// Parse is the package's Parse, for a piece.
func (p Piece) Parse() ([]Document, *Error) {
	// Only where lines end in a bare CR can a document hide behind a comment's "#".
	if p.Role == Separator && bytes.Count(p.Text, []byte("\r")) == bytes.Count(p.Text, []byte("\r\n")) {
		_, err := checkText(p.Text)
		if err != nil {
			err.Line += p.linesBefore
		}
		return nil, err
	}
	docs, err := p.parseAfter(nil)
	if err == nil || p.anchors == nil {
		return docs, err
	}
	if earlier := p.anchors.neededBy(p.Text, p.linesBefore); len(earlier) > 0 {
		return p.parseAfter(earlier)
	}
	return docs, err
}

// parseAfter parses the piece as if it came right after some earlier items.
func (p Piece) parseAfter(earlier []byte) ([]Document, *Error) {
	text := p.Text
	if earlier != nil {
		text = slices.Concat(earlier, text)
	}
	firstLine := 1 + bytes.Count(earlier, []byte("\n"))
	shift := p.linesBefore + 1 - firstLine
	docs, err := parseUTF8(text)
	if err != nil {
		err.Line = max(err.Line, firstLine) + shift
	}
	if p.dashed && len(docs) > 0 {
		docs = slices.Concat(itemsFrom(docs[0], firstLine), docs[1:])
	}
	for i := range docs {
		isEarlier := func(d Duplicate) bool { return d.Line < firstLine }
		docs[i].Duplicates = slices.DeleteFunc(docs[i].Duplicates, isEarlier)
		if shift != 0 {
			docs[i].Renumber(func(line int) int { return max(line, firstLine) + shift })
		}
	}
	return docs, err
}

// itemsFrom returns as documents a list's items from a line on. There is one, unless some lines end in a bare CR.
func itemsFrom(list Document, line int) []Document {
	var items []Document
	for _, item := range list.Root.Items {
		if int(item.Line) >= line {
			list.Root = item
			items = append(items, list)
		}
	}
	return items
}

// anchors remembers the items of a List that may define an anchor, for later items that have
// an alias of it. Tools such as PyYAML write those wherever two objects share a value.
type anchors struct {
	// definitions has, for each name, the items in their order.
	definitions map[string][]*definition
	bytes       int
}

type definition struct {
	text        []byte
	linesBefore int
}

// note forgets what does not fit. An alias of that is then reported as naming no anchor.
func (a *anchors) note(item []byte, linesBefore int) {
	const room = 16 << 20
	var kept *definition
	for name := range namesAfter('&', item) {
		if kept == nil {
			if a.bytes+len(item) > room {
				delete(a.definitions, name)
				continue
			}
			kept = &definition{bytes.Clone(item), linesBefore}
			a.bytes += len(item)
		}
		if a.definitions == nil {
			a.definitions = map[string][]*definition{}
		}
		a.definitions[name] = append(a.definitions[name], kept)
	}
}

// neededBy joins the earlier items whose anchors an item uses, and those that they use.
func (a *anchors) neededBy(item []byte, linesBefore int) []byte {
	needed := map[int][]byte{}
	pending := []*definition{{item, linesBefore}}
	for len(pending) > 0 {
		user := pending[0]
		pending = pending[1:]
		for name := range namesAfter('*', user.text) {
			if d := a.lastBefore(name, user.linesBefore); d != nil && needed[d.linesBefore] == nil {
				needed[d.linesBefore] = d.text
				pending = append(pending, d)
			}
		}
	}
	var text []byte
	for _, line := range slices.Sorted(maps.Keys(needed)) {
		text = append(text, needed[line]...)
	}
	return text
}

func (a *anchors) lastBefore(name string, linesBefore int) *definition {
	for _, d := range slices.Backward(a.definitions[name]) {
		if d.linesBefore < linesBefore {
			return d
		}
	}
	return nil
}

// namesAfter yields each word that follows the sign where an anchor or an alias could stand.
func namesAfter(sign byte, text []byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 0; ; {
			next := bytes.IndexByte(text[at:], sign)
			if next < 0 {
				return
			}
			start := at + next + 1
			at = start + nameLength(text[start:])
			before := bytes.TrimRight(text[:start-1], " ")
			followsIndicator := len(before) > 0 && bytes.ContainsAny(before[len(before)-1:], ":-[{,\n")
			if at > start && followsIndicator && !yield(string(text[start:at])) {
				return
			}
		}
	}
}

// nameLength counts the letters, digits, "_" and "-" that start a text.
func nameLength(text []byte) int {
	for i, c := range text {
		if !isLetter(c) && !isDigit(c) && c != '_' && c != '-' {
			return i
		}
	}
	return len(text)
}
