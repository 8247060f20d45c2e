package doc

import (
	"bytes"
	"strings"
)

// Fields picks keys of a map. A key with no fields of its own is picked whole.
type Fields map[string]Fields

// Only returns a copy of the tree that has just the given fields, and shares no memory with it.
func (n *Node) Only(fields Fields) Node {
	out := *n
	out.Key, out.Text, out.Items = strings.Clone(n.Key), strings.Clone(n.Text), nil
	if fields == nil && len(n.Items) > 0 {
		out.Items = make([]Node, 0, len(n.Items))
	}
	for i := range n.Items {
		item := &n.Items[i]
		if inner, picked := fields[item.Key]; picked || fields == nil || n.Kind == List {
			out.Items = append(out.Items, item.Only(inner))
		}
	}
	return out
}

// Skim parses just the given fields of a piece that is one map, at about the speed of
// reading it. It checks nothing else. It returns nil where only Parse can tell.
func (p Piece) Skim(fields Fields) *Node {
	var s skimmer
	var understood bool
	if first := firstNonSpace(p.Text); first != notFound && p.Text[first] == '{' {
		s.skip(p.Text[:first])
		text := bytes.TrimRight(p.Text[first:], " \t\r\n")
		understood = s.object(text, fields) == len(text)
	} else {
		understood = s.document(p.Text, p.dashed, fields)
	}
	if !understood {
		return nil
	}
	docs, err := Piece{Text: s.picked, linesBefore: p.linesBefore, dashed: p.dashed}.Parse()
	if err != nil || len(docs) != 1 || docs[0].Root.Kind != Map || len(docs[0].Duplicates) > 0 {
		return nil
	}
	root := docs[0].Root.Only(fields)
	return &root
}

// skimmer copies the picked fields' text, each on the line that it had.
type skimmer struct {
	picked []byte
	// skipped is the text since the last that was picked. Its lines are counted only if more follows.
	skipped [][]byte
}

func (s *skimmer) skip(text []byte) { s.skipped = append(s.skipped, text) }

func (s *skimmer) pick(text []byte) {
	for _, skipped := range s.skipped {
		for range bytes.Count(skipped, []byte("\n")) {
			s.picked = append(s.picked, '\n')
		}
	}
	s.skipped = s.skipped[:0]
	s.picked = append(s.picked, text...)
}

// object skims the JSON object that starts the text, and returns where it ends.
func (s *skimmer) object(text []byte, fields Fields) int {
	s.pick([]byte("{"))
	separator := ""
	at := 1
	for {
		member, ok := nextJSONMember(text, at)
		if !ok {
			break
		}
		size := jsonValueEnd(text[member.value:])
		if size == notFound || strings.Contains(member.key, `\`) {
			return notFound
		}
		end := member.value + size
		inner, picked := fields[member.key]
		if !picked {
			s.skip(text[at:end])
			at = end
			continue
		}
		s.skip(text[at:member.start])
		s.pick(append([]byte(separator), text[member.start:member.value]...))
		if value := text[member.value:end]; inner == nil || value[0] != '{' {
			s.pick(value)
		} else if s.object(value, inner) != size {
			return notFound
		}
		separator = ","
		at = end
	}
	last := firstNonSpace(text[at:])
	if last == notFound || text[at+last] != '}' {
		return notFound
	}
	s.skip(text[at : at+last])
	s.picked = append(s.picked, '}')
	return at + last + 1
}

// document skims a YAML document, or an item with its dash.
func (s *skimmer) document(text []byte, dashed bool, fields Fields) bool {
	text = s.skipBlankLines(text)
	if line := firstLine(text); isBareMarker(line) {
		s.skip(line)
		text = s.skipBlankLines(text[len(line):])
	}
	indent := indentOf(text)
	if !dashed {
		return s.block(text, indent, fields)
	}
	// The first key shares the dash's line. Moved to a line of its own, it would shift the others.
	if !isItemStart(text[indent:]) {
		return false
	}
	keyAt := indent + 1 + indentOf(text[indent+1:])
	if _, picked := fields[keyOf(text[keyAt:])]; !picked {
		s.pick(text[:indent+1])
	}
	return s.block(text, keyAt, fields)
}

// block skims the entries of a map whose keys stand at the given column.
func (s *skimmer) block(text []byte, indent int, fields Fields) bool {
	for len(text) > 0 {
		head := firstLine(text)
		key := keyOf(head[indent:])
		size, ok := entryEnd(text, indent)
		if key == "" || !ok {
			return false
		}
		inner, picked := fields[key]
		body := text[len(head):size]
		switch {
		case !picked:
			s.skip(text[:size])
		case inner == nil || !isBlank(head[indent+len(key)+1:]):
			s.pick(text[:size])
		default:
			s.pick(head)
			body = s.skipBlankLines(body)
			if !s.block(body, indentOf(body), inner) {
				return false
			}
		}
		text = text[size:]
	}
	return true
}

// entryEnd finds the next key at the same column. A line to the left of it is no part of the map.
func entryEnd(text []byte, indent int) (end int, ok bool) {
	for line := range bytes.Lines(text) {
		column := indentOf(line)
		switch {
		case end == 0, column > indent, isBlank(line):
		case column < indent:
			return 0, false
		case !isItemStart(line[column:]):
			return end, true
		}
		end += len(line)
	}
	return end, true
}

// keyOf returns the plain key that starts a line, or "".
func keyOf(line []byte) string {
	for i, c := range line {
		switch {
		case c == ':' && (i+1 == len(line) || isSpace(line[i+1])):
			return string(line[:i])
		case !isLetter(c) && !isDigit(c) && !strings.ContainsRune("_-./", rune(c)):
			return ""
		}
	}
	return ""
}

func (s *skimmer) skipBlankLines(text []byte) []byte {
	for len(text) > 0 && isBlank(firstLine(text)) {
		line := firstLine(text)
		s.skip(line)
		text = text[len(line):]
	}
	return text
}

func firstLine(text []byte) []byte {
	if end := lineEnd(text); end != notFound {
		return text[:end]
	}
	return text
}
