package doc

import (
	"encoding/json"
	"strings"
)

// ParseJSON reads one JSON value.
func ParseJSON(data []byte) (*Node, *Error) {
	r := jsonReader{text: string(data), line: 1}
	n := r.value(1)
	r.peek()
	if r.at < len(r.text) {
		r.fail("text follows the value")
	}
	return &n, r.err
}

func parseJSONStream(text string) ([]Document, *Error) {
	var docs []Document
	r := jsonReader{text: text, line: 1}
	for r.peek(); r.at < len(text); r.peek() {
		start, values := r.at, r.values
		r.doc = Document{}
		r.doc.Root = r.value(1)
		if r.err != nil {
			return docs, r.err
		}
		r.doc.Bytes, r.doc.Values = r.at-start, r.values-values
		if r.doc.Root.Kind != Null {
			docs = append(docs, r.doc)
		}
	}
	return docs, nil
}

// jsonReader walks JSON's structure itself, because encoding/json tells neither
// lines nor repeated keys. Escapes and numbers are left to encoding/json.
type jsonReader struct {
	text   string
	at     int
	line   int32
	values int
	doc    Document
	err    *Error
}

func (r *jsonReader) fail(message string) {
	if r.err == nil {
		r.err = notJSON(int(r.line), message)
	}
}

func notJSON(line int, message string) *Error {
	return &Error{Line: line, Message: "not valid JSON: " + message, Remedy: "correct the JSON at this line"}
}

// peek skips white space and returns the next byte, or 0 at the end.
func (r *jsonReader) peek() byte {
	for ; r.at < len(r.text); r.at++ {
		switch c := r.text[r.at]; c {
		case '\n':
			r.line++
		case ' ', '\t', '\r':
		default:
			return c
		}
	}
	return 0
}

func (r *jsonReader) take(c byte) bool {
	if r.peek() != c {
		return false
	}
	r.at++
	return true
}

func (r *jsonReader) value(depth int) Node {
	c := r.peek()
	n := Node{Line: r.line}
	r.values++
	switch {
	case r.err != nil:
	case depth > maxDepth:
		r.err = tooDeep(int(r.line))
	case r.values > MaxValues:
		r.err = tooMany(int(r.line))
	case c == '"':
		n.Kind, n.Text = String, r.string()
	case c == '[':
		n.Kind, n.Items = List, r.items(']', depth)
	case c == '{':
		n.Kind, n.Items = Map, sortKeys(r.items('}', depth), r.doc.duplicate)
	default:
		n.Kind, n.Text = r.word()
	}
	return n
}

func (r *jsonReader) items(closer byte, depth int) []Node {
	r.at++
	var items []Node
	for r.err == nil && !r.take(closer) {
		if len(items) > 0 && !r.take(',') {
			r.fail("a comma or " + string(closer) + " is missing")
		}
		r.peek()
		key, line := "", r.line
		if closer == '}' {
			key = r.string()
			if !r.take(':') {
				r.fail("a colon is missing")
			}
		}
		item := r.value(depth + 1)
		item.Key, item.Line = key, line
		items = append(items, item)
	}
	return items
}

func (r *jsonReader) string() string {
	if !r.take('"') {
		r.fail("a key in double quotes is missing")
		return ""
	}
	text, start, escaped := r.text, r.at, false
	for i := start; i < len(text) && text[i] >= ' '; i++ {
		switch text[i] {
		case '\\':
			escaped = true
			i++
		case '"':
			r.at = i + 1
			s := r.text[start:i]
			if escaped && json.Unmarshal([]byte(r.text[start-1:r.at]), &s) != nil {
				r.fail("a string has a bad escape")
			}
			return s
		}
	}
	r.fail("a string is not closed on its line")
	return ""
}

func (r *jsonReader) word() (Kind, string) {
	word := r.text[r.at:]
	if end := strings.IndexAny(word, ",]}[{\" \t\r\n"); end >= 0 {
		word = word[:end]
	}
	r.at += len(word)
	switch {
	case word == "null":
		return Null, ""
	case word == "true" || word == "false":
		return Bool, word
	case !json.Valid([]byte(word)):
		r.fail("a value is missing or misspelt")
	}
	return Number, word
}
