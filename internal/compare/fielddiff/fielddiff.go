// Package fielddiff says in words how two documents differ, field by field.
package fielddiff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/secrets"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// Difference is one field, and what became of it: "gained 10.0.0.0/16".
type Difference struct{ Field, Text string }

func (d Difference) String() string { return strings.TrimSpace(d.Field + " " + d.Text) }

// Compare lists the differences from a to b; either may be nil. Unless
// showSecrets is set, no secret and no file's content is quoted.
func Compare(a, b *doc.Node, showSecrets bool) []Difference {
	c := comparer{showSecrets: showSecrets}
	c.compare("", a, b)
	return c.found
}

type comparer struct {
	showSecrets bool
	found       []Difference
}

func (c *comparer) add(field, text string) { c.found = append(c.found, Difference{field, text}) }

func (c *comparer) compare(field string, a, b *doc.Node) {
	a, b = cmp.Or(a, &doc.Node{}), cmp.Or(b, &doc.Node{})
	scalars := func(n *doc.Node) bool {
		return !slices.ContainsFunc(n.Items, func(i doc.Node) bool { return i.Kind >= doc.List })
	}
	switch kind := max(a.Kind, b.Kind); {
	case kind == doc.List && scalars(a) && scalars(b):
		c.lists(field, texts(a), texts(b))
	case kind >= doc.List:
		c.members(field, a, b)
	case a.Text == b.Text && (a.Kind == b.Kind || a.Text == ""):
	case strings.HasSuffix(field, "noProxy") && a.Text != "" && b.Text != "":
		c.lists(field, strings.Split(a.Text, ","), strings.Split(b.Text, ","))
	case !c.quotable(field, a.Text+b.Text):
		c.add(field, "changed")
	case a.Kind == doc.Null:
		c.add(field, "was set to "+c.quote(b))
	case b.Kind == doc.Null:
		c.add(field, "was unset from "+c.quote(a))
	default:
		c.add(field, "changed from "+c.quote(a)+" to "+c.quote(b))
	}
}

func (c *comparer) quotable(field, text string) bool {
	const longest = 400
	isContent := strings.HasSuffix(field, "contents") || strings.HasPrefix(text, "data:") || strings.HasSuffix(field, "contents.source")
	return c.showSecrets || (!secrets.IsField(field) && !isContent && len(text) <= longest)
}

func (c *comparer) mask(text string) string {
	if c.showSecrets {
		return text
	}
	return secrets.Mask(text)
}

func (c *comparer) quote(n *doc.Node) string {
	if n.Kind == doc.String {
		return strconv.Quote(c.mask(n.Text))
	}
	return n.Text
}

func texts(n *doc.Node) []string {
	list := make([]string, len(n.Items))
	for i, item := range n.Items {
		list[i] = item.Text
	}
	return list
}

func (c *comparer) lists(field string, a, b []string) {
	if slices.Equal(a, b) {
		return
	}
	var parts []string
	for _, side := range []struct {
		verb       string
		from, less []string
	}{{"gained", b, a}, {"lost", a, b}} {
		if extra := subtract(side.from, side.less); len(extra) > 0 {
			parts = append(parts, side.verb+" "+strings.Join(c.maskAll(extra), ", "))
		}
	}
	switch {
	case len(parts) == 0:
		c.add(field, "changed only in order")
	case secrets.IsField(field) && !c.showSecrets:
		c.add(field, "changed")
	default:
		c.add(field, strings.Join(parts, " and "))
	}
}

func (c *comparer) maskAll(values []string) []string {
	for i, value := range values {
		if values[i] = c.mask(value); strings.ContainsFunc(value, func(r rune) bool { return r < ' ' }) {
			values[i] = strconv.Quote(values[i])
		}
	}
	return values
}

// subtract counts repeats: they carry meaning in kernel arguments.
func subtract(from, less []string) []string {
	counts := map[string]int{}
	for _, value := range less {
		counts[value]++
	}
	return slices.DeleteFunc(slices.Clone(from), func(value string) bool {
		counts[value]--
		return counts[value] >= 0
	})
}

// members compares maps by key, and lists by whatever names their entries.
func (c *comparer) members(field string, a, b *doc.Node) {
	keysA, byKeyA := keyed(a)
	keysB, byKeyB := keyed(b)
	isList, before := max(a.Kind, b.Kind) == doc.List, len(c.found)
	for _, key := range slices.Concat(keysA, subtract(keysB, keysA)) {
		inner := doc.Join(field, key)
		if isList {
			inner = field + "[" + c.mask(key) + "]"
		}
		switch {
		case isList && byKeyA[key] == nil:
			// A file or a unit says enough by its name; a user or a disk does not.
			if c.add(inner, "was added"); byKeyB[key].Kind == doc.Map && byKeyB[key].Get("contents") == nil {
				rest := byKeyB[key].Without("name", "device", "path", "source")
				c.compare(inner, nil, &rest)
			}
		case isList && byKeyB[key] == nil:
			c.add(inner, "was removed")
		default:
			c.compare(inner, byKeyA[key], byKeyB[key])
		}
	}
	if isList && len(c.found) == before && !slices.Equal(keysA, keysB) {
		c.add(field, "changed only in order")
	}
}

func keyed(n *doc.Node) ([]string, map[string]*doc.Node) {
	keys, byKey := make([]string, len(n.Items)), map[string]*doc.Node{}
	for i := range n.Items {
		item := &n.Items[i]
		if keys[i] = item.Key; n.Kind == doc.List {
			source := item.Str("source")
			if item.Get("mirrors") == nil {
				source = "" // only a mirror's source is a name
			}
			if keys[i] = cmp.Or(item.Str("name"), item.Str("device"), item.Str("path"), source); keys[i] == "" || byKey[keys[i]] != nil {
				keys[i] = fmt.Sprint(i)
			}
		}
		byKey[keys[i]] = item
	}
	return keys, byKey
}
