package doc

import "bytes"

// yamlDocument emits the next document whole, or item by item if it is a List in block style.
func (c *cutter) yamlDocument() {
	var (
		at         int
		inPrologue = true
		itemIsDue  = true
		dumped     dumpSigns
	)
	for line := c.line(at); len(line) > 0; line = c.line(at) {
		switch {
		case isBlank(line):
		case line[0] == '%' && inPrologue:
			itemIsDue = false
		case isMarker(line) && !inPrologue, dumped.isFollowedAt(line):
			c.emit(Piece{Role: WholeDocument}, at)
			return
		case itemIsDue && isItemStart(line[indentOf(line):]):
			if head := c.yamlListHead(at); head != nil {
				c.yamlList(head, at)
				return
			}
			itemIsDue = false
		default:
			rest, isItems := bytes.CutPrefix(line, []byte("items:"))
			itemIsDue = isItems && isBlank(rest)
			inPrologue = false
		}
		at += len(line)
	}
	c.emit(Piece{Role: WholeDocument}, at)
}

// dumpSigns finds where an object that oc printed ends, if the next output was appended to it with ">>".
type dumpSigns struct{ hasAPIVersion, isFromCluster bool }

func (d *dumpSigns) isFollowedAt(line []byte) bool {
	isSign := bytes.HasPrefix(line, []byte("  uid: ")) || bytes.HasPrefix(line, []byte("items: []"))
	d.isFromCluster = d.isFromCluster || isSign
	if !bytes.HasPrefix(bytes.TrimPrefix(line, []byte(byteOrderMark)), []byte("apiVersion:")) {
		return d.isFromCluster && opensJSONOutput(line)
	}
	isSecond := d.hasAPIVersion
	d.hasAPIVersion = true
	return isSecond && d.isFromCluster
}

// opensJSONOutput knows the first line of what oc prints with -o json.
func opensJSONOutput(line []byte) bool {
	rest, opens := bytes.CutPrefix(bytes.TrimPrefix(line, []byte(byteOrderMark)), []byte("{"))
	return opens && firstNonSpace(rest) == notFound
}

func (c *cutter) yamlListHead(size int) *Node {
	if firstNonSpace(c.rest()[:size]) == notFound {
		return &Node{Kind: List, Line: int32(c.lines + 1)}
	}
	return c.listHead(c.rest()[:size])
}

func (c *cutter) yamlList(head *Node, first int) {
	indent := indentOf(c.rest()[first:])
	defined := new(anchors)
	defined.note(asItem(c.rest()[:first], indent), c.lines)
	c.skip(first)
	for line := c.line(0); startsItemAt(line, indent); line = c.line(0) {
		size := len(line)
		for line = c.line(size); len(line) > 0 && !endsItem(line, indent); line = c.line(size) {
			size += len(line)
		}
		defined.note(c.rest()[:size], c.lines)
		c.emit(Piece{Role: Item, List: head, dashed: true, anchors: defined}, size)
	}
	size, isFollowed := c.yamlListEnd(head)
	c.emit(Piece{Role: ListEnd, List: head, Text: asItem(c.rest()[:size], indent), dashed: true, anchors: defined}, 0)
	c.skip(size)
	c.unseparated = isFollowed
}

// yamlListEnd measures the fields after a List's items. One that the List has already starts the next document.
func (c *cutter) yamlListEnd(head *Node) (size int, isFollowed bool) {
	seen := map[string]bool{}
	for line := c.line(size); len(line) > 0 && !isMarker(line); line = c.line(size) {
		key := topKeyOf(line)
		if opensJSONOutput(line) || (key != "" && (seen[key] || head.Get(key) != nil)) {
			return size, true
		}
		seen[key] = true
		size += len(line)
	}
	return size, false
}

// asItem indents a List's own fields as one more item, on the same lines, so that aliases reach between them and items.
func asItem(fields []byte, indent int) []byte {
	var item []byte
	start := "- "
	for line := range bytes.Lines(fields) {
		item = append(item, bytes.Repeat([]byte(" "), indent)...)
		item = append(append(item, start...), line...)
		start = "  "
	}
	return item
}

func startsItemAt(line []byte, indent int) bool {
	return indentOf(line) == indent && isItemStart(line[indent:])
}

func endsItem(line []byte, indent int) bool {
	return startsItemAt(line, indent) || isMarker(line) || topKeyOf(line) != ""
}

// topKeyOf returns the key of a line that is not indented, with or without quotes, or else "".
func topKeyOf(line []byte) string {
	line = bytes.TrimPrefix(line, []byte(byteOrderMark))
	if len(line) == 0 || (line[0] != '"' && line[0] != '\'') {
		return keyOf(line)
	}
	key, rest, _ := bytes.Cut(line[1:], line[:1])
	if !bytes.HasPrefix(rest, []byte(":")) {
		return ""
	}
	return string(key)
}

// isMarker knows the "---" that starts a document, and the "..." that ends one.
func isMarker(line []byte) bool {
	line = bytes.TrimPrefix(line, []byte(byteOrderMark))
	hasMarker := bytes.HasPrefix(line, []byte("---")) || bytes.HasPrefix(line, []byte("..."))
	return hasMarker && (len(line) == len("---") || isSpace(line[len("---")]))
}

func isBareMarker(line []byte) bool {
	return isMarker(line) && isBlank(bytes.TrimPrefix(line, []byte(byteOrderMark))[len("---"):])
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
