package doc

import "bytes"

// yamlDocument emits the next document whole, or item by item if it is a long List in block style.
func (c *cutter) yamlDocument() {
	if !c.fitsWhole(yamlDocumentEnd) {
		if first := firstYAMLItem(c.rest()); first != notFound {
			c.yamlList(first)
			return
		}
	}
	c.emit(Piece{Role: WholeDocument}, c.find(yamlDocumentEnd))
}

func (c *cutter) yamlList(first int) {
	list := c.listHead(c.rest()[:first])
	c.skip(first)
	indent := indentOf(c.rest())
	defined := new(anchors)
	for c.err == nil {
		length := c.find(lineEnd) // this moves the window
		line := c.rest()[:length]
		if indentOf(line) != indent || !isItemStart(line[indent:]) {
			break
		}
		size := c.find(func(text []byte) int { return yamlItemEnd(text, indent) })
		defined.note(c.rest()[:size], c.lines)
		c.emit(Piece{Role: Item, List: list, dashed: true, anchors: defined}, size)
	}
	c.emit(Piece{Role: ListEnd, List: list}, c.find(nextMarker))
}

// yamlDocumentEnd finds the "---" that starts the next document.
func yamlDocumentEnd(text []byte) int {
	at := 0
	for line := range bytes.Lines(text) {
		at += len(line)
		if isBlank(line) || line[0] == '%' {
			continue
		}
		if end := nextMarker(text[at:]); end != notFound {
			return at + end
		}
		break
	}
	return notFound
}

func nextMarker(text []byte) int {
	at := 0
	for line := range bytes.Lines(text) {
		if isMarker(line) {
			return at
		}
		at += len(line)
	}
	return notFound
}

func isMarker(line []byte) bool {
	rest, found := bytes.CutPrefix(bytes.TrimPrefix(line, []byte(byteOrderMark)), []byte("---"))
	return found && len(rest) > 0 && isSpace(rest[0])
}

// firstYAMLItem finds the line of the first item of a document that is a list, or has one under "items".
func firstYAMLItem(text []byte) int {
	at := 0
	itemIsDue := true
	for line := range bytes.Lines(text) {
		switch {
		case isBlank(line), isMarker(line) && isBlank(line[len("---"):]):
		case itemIsDue && isItemStart(line[indentOf(line):]):
			return at
		default:
			rest, isItems := bytes.CutPrefix(line, []byte("items:"))
			itemIsDue = isItems && isBlank(rest)
		}
		at += len(line)
	}
	return notFound
}

// yamlItemEnd finds the first line after an item's own that is not indented past its dash.
func yamlItemEnd(text []byte, indent int) int {
	at := 0
	for line := range bytes.Lines(text) {
		if at > 0 && indentOf(line) <= indent && !isBlank(line) {
			return at
		}
		at += len(line)
	}
	return notFound
}

func lineEnd(text []byte) int {
	if at := bytes.IndexByte(text, '\n'); at >= 0 {
		return at + 1
	}
	return notFound
}

func indentOf(line []byte) int {
	indent := 0
	for indent < len(line) && line[indent] == ' ' {
		indent++
	}
	return indent
}

// isBlank reports whether a line holds nothing but space or a comment.
func isBlank(line []byte) bool {
	first := firstNonSpace(line)
	return first == notFound || line[first] == '#'
}

func isItemStart(text []byte) bool {
	return len(text) > 0 && text[0] == '-' && (len(text) == 1 || isSpace(text[1]))
}
