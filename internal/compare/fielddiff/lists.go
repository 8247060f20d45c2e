package fielddiff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
)

const reordered = "changed only in order"

func hasOnlyScalars(list *doc.Node) bool {
	return !slices.ContainsFunc(list.Items, func(item doc.Node) bool { return item.Kind >= doc.List })
}

func texts(list *doc.Node) []string {
	values := make([]string, len(list.Items))
	for i, item := range list.Items {
		values[i] = item.Text
	}
	return values
}

// compareValues says what a list of scalars gained and lost.
func (c *comparer) compareValues(field string, a, b []string) {
	if slices.Equal(a, b) {
		return
	}
	var parts []string
	if gained := subtract(b, a); len(gained) > 0 {
		parts = append(parts, "gained "+c.join(gained))
	}
	if lost := subtract(a, b); len(lost) > 0 {
		parts = append(parts, "lost "+c.join(lost))
	}
	switch {
	case len(parts) == 0:
		c.add(field, reordered)
	case secrets.IsField(field) && !c.ShowSecrets:
		c.add(field, "changed")
	default:
		c.add(field, strings.Join(parts, " and "))
	}
}

func (c *comparer) join(values []string) string {
	masked := make([]string, len(values))
	for i, value := range values {
		masked[i] = c.mask(value)
	}
	return strings.Join(masked, ", ")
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

// compareEntries compares lists of maps by whatever names their entries.
func (c *comparer) compareEntries(field string, a, b *doc.Node) {
	namesA, entriesA := byName(a)
	namesB, entriesB := byName(b)
	foundBefore := len(c.found)
	for _, name := range slices.Concat(namesA, subtract(namesB, namesA)) {
		inner := field + "[" + c.mask(name) + "]"
		switch before, after := entriesA[name], entriesB[name]; {
		case before == nil:
			c.addEntry(inner, after)
		case after == nil:
			c.add(inner, "was removed")
		default:
			c.compare(inner, before, after)
		}
	}
	if len(c.found) == foundBefore && !slices.Equal(namesA, namesB) {
		c.add(field, reordered)
	}
}

// addEntry lists a new entry's fields, unless one is opaque: such an entry says enough by its name.
func (c *comparer) addEntry(field string, entry *doc.Node) {
	c.add(field, "was added")
	isOpaque := func(item doc.Node) bool { return c.isOpaque(doc.Join(field, item.Key), item.Text) }
	if entry.Kind == doc.Map && !slices.ContainsFunc(entry.Items, isOpaque) {
		rest := entry.Without("name", "device", "path", "source")
		c.compare(field, nil, &rest)
	}
}

func byName(list *doc.Node) (names []string, entries map[string]*doc.Node) {
	entries = map[string]*doc.Node{}
	for i := range list.Items {
		name := nameOf(&list.Items[i])
		if name == "" || entries[name] != nil {
			name = strconv.Itoa(i)
		}
		names = append(names, name)
		entries[name] = &list.Items[i]
	}
	return names, entries
}

func nameOf(entry *doc.Node) string {
	if entry.Get("mirrors") != nil {
		return entry.Str("source")
	}
	return cmp.Or(entry.Str("name"), entry.Str("device"), entry.Str("path"))
}
