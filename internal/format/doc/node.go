// Package doc reads YAML and JSON into a tree that knows its lines, maps that
// tree to and from Go values, and writes it as Kubernetes' libraries would.
package doc

import (
	"slices"
	"strconv"
	"strings"
)

// Kind is a JSON type.
type Kind uint8

// The kinds. The zero Node is null.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Map
)

// String names the kind for a message.
func (k Kind) String() string {
	return [...]string{"null", "true or false", "a number", "a string", "a list", "a map"}[k]
}

// Node is one value. Aliases share their Items, so a tree is never edited in place.
type Node struct {
	Kind Kind
	// Literal is set for a string in a "|" block, whose lines are those of its file.
	Literal bool
	Line    int32
	// Key is the node's key, if its parent is a map.
	Key string
	// Text is a string's content, or the JSON spelling of a number or boolean.
	Text string
	// Items are a list's values, or a map's in the order of their keys.
	Items []Node
}

// Get follows keys through maps. It returns nil if one is absent, or if n is nil.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if n == nil || n.Kind != Map {
			return nil
		}
		i, ok := slices.BinarySearchFunc(n.Items, key, compareKey)
		if !ok {
			return nil
		}
		n = &n.Items[i]
	}
	return n
}

func compareKey(item Node, key string) int { return strings.Compare(item.Key, key) }

// Str returns the string under keys, or "".
func (n *Node) Str(keys ...string) string {
	if value := n.Get(keys...); value != nil && value.Kind == String {
		return value.Text
	}
	return ""
}

// Each returns the items of the list or map under keys, or none.
func (n *Node) Each(keys ...string) []Node {
	if value := n.Get(keys...); value != nil {
		return value.Items
	}
	return nil
}

// Without returns a copy of a map that lacks the given keys.
func (n *Node) Without(keys ...string) Node {
	if n == nil {
		return Node{}
	}
	out := *n
	isDropped := func(item Node) bool { return slices.Contains(keys, item.Key) }
	out.Items = slices.DeleteFunc(slices.Clone(n.Items), isDropped)
	return out
}

// With returns a copy of a map with value under keys.
func (n *Node) With(value Node, keys ...string) Node {
	if len(keys) == 0 {
		return value
	}
	out := Node{Kind: Map}
	if n != nil && n.Kind == Map {
		out = *n
	}
	item := n.Get(keys[0]).With(value, keys[1:]...)
	item.Key = keys[0]
	out.Items = sortKeys(append(slices.Clone(out.Items), item), nil)
	return out
}

// Outline returns a copy that has the keys and lines of the tree, and none of its texts.
func (n *Node) Outline() Node {
	out := Node{Kind: n.Kind, Line: n.Line, Key: strings.Clone(n.Key)}
	if len(n.Items) > 0 {
		out.Items = make([]Node, len(n.Items))
	}
	for i := range n.Items {
		out.Items[i] = n.Items[i].Outline()
	}
	return out
}

// Measure returns how many values the tree has, and the bytes of its keys and texts.
func (n *Node) Measure() (values, bytes int) {
	values, bytes = 1, len(n.Key)+len(n.Text)
	for i := range n.Items {
		itemValues, itemBytes := n.Items[i].Measure()
		values += itemValues
		bytes += itemBytes
	}
	return values, bytes
}

// LineOf returns the line of a field such as "spec.files[2].mode", or of as
// much of that path as exists.
func (n *Node) LineOf(field string) int {
	n, _ = n.follow(field)
	return int(n.Line)
}

// FieldAt returns the path of the first and innermost field on a line, or "".
func (n *Node) FieldAt(line int) string {
	for i := range n.Items {
		item := &n.Items[i]
		inner := item.FieldAt(line)
		if inner == "" && int(item.Line) != line {
			continue
		}
		step := item.Key
		if n.Kind == List {
			step = Index("", i)
		}
		if item.Kind == List {
			return step + inner
		}
		return Join(step, inner)
	}
	return ""
}

// At returns the node at a field's path, or nil.
func (n *Node) At(field string) *Node {
	if n, whole := n.follow(field); whole {
		return n
	}
	return nil
}

func (n *Node) follow(field string) (last *Node, whole bool) {
	for field != "" {
		next, rest := n.step(field)
		if next == nil {
			return n, false
		}
		n, field = next, strings.TrimPrefix(rest, ".")
	}
	return n, true
}

func (n *Node) step(field string) (next *Node, rest string) {
	if inner, ok := strings.CutPrefix(field, "["); ok {
		digits, rest, _ := strings.Cut(inner, "]")
		if i, err := strconv.Atoi(digits); err == nil && n.Kind == List && i >= 0 && i < len(n.Items) {
			return &n.Items[i], rest
		}
		return nil, ""
	}
	// Keys such as labels hold dots, so try ever longer ones.
	for end := 1; end <= len(field); end++ {
		if end == len(field) || field[end] == '.' || field[end] == '[' {
			if next := n.Get(field[:end]); next != nil {
				return next, field[end:]
			}
		}
	}
	return nil, ""
}

// sortKeys orders a map's items and keeps the last of each key, as Kubernetes does.
func sortKeys(items []Node, lost func(first, second *Node)) []Node {
	slices.SortStableFunc(items, func(a, b Node) int { return strings.Compare(a.Key, b.Key) })
	kept := items[:0]
	for i := range items {
		if i+1 < len(items) && items[i].Key == items[i+1].Key {
			if lost != nil {
				lost(&items[i], &items[i+1])
			}
			continue
		}
		kept = append(kept, items[i])
	}
	return kept
}

// Join appends a key to a field path.
func Join(field, key string) string {
	if field == "" || key == "" {
		return field + key
	}
	return field + "." + key
}

// Index appends a list index to a field path.
func Index(field string, i int) string { return field + "[" + strconv.Itoa(i) + "]" }
