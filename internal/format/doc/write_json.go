package doc

import (
	"encoding/json"
	"strings"
)

// JSON returns the node as compact JSON with sorted keys, as an API server stores it.
func (n *Node) JSON() []byte { return n.appendJSON(make([]byte, 0, n.size())) }

// size estimates the written length, so that a buffer seldom has to grow.
func (n *Node) size() int {
	const punctuation = 24
	size := len(n.Key) + len(n.Text) + punctuation
	if !strings.HasPrefix(n.Text, "data:") {
		size += len(n.Text) / 4 // escapes, or indentation
	}
	for i := range n.Items {
		size += n.Items[i].size()
	}
	return size
}

func (n *Node) appendJSON(out []byte) []byte {
	switch n.Kind {
	case Null:
		return append(out, "null"...)
	case Bool, Number:
		return append(out, n.Text...)
	case String:
		return appendQuoted(out, n.Text)
	}
	brackets := "[]"
	if n.Kind == Map {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i := range n.Items {
		if i > 0 {
			out = append(out, ',')
		}
		if n.Kind == Map {
			out = append(appendQuoted(out, n.Items[i].Key), ':')
		}
		out = n.Items[i].appendJSON(out)
	}
	return append(out, brackets[1])
}

func appendQuoted(out []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(s) // a string always encodes
			return append(out, quoted...)
		}
	}
	return append(append(append(out, '"'), s...), '"')
}
