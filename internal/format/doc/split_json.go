package doc

import "bytes"

// startsAsJSON tells JSON from YAML's flow style and from a template's action, which open with the same brackets.
func (c *cutter) startsAsJSON(at int) bool {
	opener, at := c.nonSpace(at)
	if !isJSONOpener(opener) {
		return false
	}
	next, at := c.nonSpace(at + 1)
	if opener == '[' && next == '{' {
		next, _ = c.nonSpace(at + 1)
	}
	return next == '"' || next == '}' || next == ']'
}

// jsonDocument emits the next value whole, or item by item if it is a List or an array.
func (c *cutter) jsonDocument() {
	if c.rest()[0] == '[' {
		c.jsonList(&Node{Kind: List, Line: int32(c.lines + 1)}, 0)
		return
	}
	at := c.find(jsonItemsOrEnd)
	if at < len(c.rest()) && c.rest()[at] == '[' {
		if head := c.listHead(append(bytes.Clone(c.rest()[:at]), "null}"...)); head != nil {
			c.jsonList(head, at)
			return
		}
	}
	c.emit(Piece{Role: WholeDocument}, c.find(jsonValueEnd))
}

func (c *cutter) jsonList(list *Node, bracket int) {
	c.skip(bracket + 1)
	for c.err == nil && !c.takeByte(']') {
		if len(c.rest()) == 0 {
			c.fail(notJSON(c.lines+1, "the list is cut short"))
		}
		c.emit(Piece{Role: Item, List: list}, c.find(jsonValueEnd))
		if !c.takeByte(',') && len(c.rest()) > 0 && c.rest()[0] != ']' {
			c.fail(notJSON(c.lines+1, "a comma or ] is missing"))
		}
	}
	if list.Kind == List {
		c.emit(Piece{Role: ListEnd, List: list}, 0)
		return
	}
	size := c.find(func(text []byte) int { return jsonNestingEnd(text, 1) })
	c.emit(Piece{Role: ListEnd, List: list, Text: []byte(`{"items":null`)}, size)
}

// takeByte cuts off white space, and then the given byte if it is next.
func (c *cutter) takeByte(want byte) bool {
	c.skip(c.find(firstNonSpace))
	if len(c.rest()) == 0 || c.rest()[0] != want {
		return false
	}
	c.skip(1)
	return true
}

// jsonItemsOrEnd finds the bracket that opens an object's "items", or else the object's last byte.
func jsonItemsOrEnd(text []byte) int {
	for at := 1; ; {
		member, ok := nextJSONMember(text, at)
		if !ok {
			break
		}
		if member.key == "items" && text[member.value] == '[' {
			return member.value
		}
		size := jsonValueEnd(text[member.value:])
		if size == notFound {
			return notFound
		}
		at = member.value + size
	}
	if end := jsonValueEnd(text); end != notFound {
		return end - 1
	}
	return notFound
}

// jsonMember has the places at which a member's key and its value start.
type jsonMember struct {
	key          string
	start, value int
}

// nextJSONMember reads up to the value of the member that follows a place in an object.
func nextJSONMember(text []byte, at int) (jsonMember, bool) {
	after := func(at int, separators string) int { return len(text) - len(bytes.TrimLeft(text[at:], separators)) }
	start := after(at, " \t\r\n,")
	if start == len(text) || text[start] != '"' {
		return jsonMember{}, false
	}
	size := jsonStringEnd(text[start:])
	if size == notFound {
		return jsonMember{}, false
	}
	value := after(start+size, " \t\r\n:")
	return jsonMember{string(text[start+1 : start+size-1]), start, value}, value < len(text)
}

// jsonValueEnd finds the end of the value that starts the text. It does not check the value.
func jsonValueEnd(text []byte) int {
	switch {
	case len(text) == 0:
		return notFound
	case text[0] == '"':
		return jsonStringEnd(text)
	case isJSONOpener(text[0]):
		return jsonNestingEnd(text, 0)
	}
	if end := bytes.IndexAny(text[1:], ",]} \t\r\n"); end >= 0 {
		return 1 + end
	}
	return notFound
}

// jsonNestingEnd finds where the last bracket closes, with depth of them open already.
func jsonNestingEnd(text []byte, depth int) int {
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			size := jsonStringEnd(text[at:])
			if size == notFound {
				return notFound
			}
			at += size - 1
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				return at + 1
			}
		}
	}
	return notFound
}

func jsonStringEnd(text []byte) int {
	for at := 1; ; at++ {
		next := bytes.IndexByte(text[at:], '"')
		if next < 0 {
			return notFound
		}
		at += next
		backslashes := 0
		for text[at-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return at + 1
		}
	}
}
