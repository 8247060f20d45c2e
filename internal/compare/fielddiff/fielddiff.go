// Package fielddiff says in words how two documents differ, field by field.
package fielddiff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
)

// Difference is one field, and what became of it: "gained 10.0.0.0/16".
type Difference struct {
	Field, Text string
	// IsNew is set where the first document has no value.
	IsNew bool
}

func (d Difference) String() string { return strings.TrimSpace(d.Field + " " + d.Text) }

// Options say which values may be quoted. The zero value quotes no secret.
type Options struct {
	// ShowSecrets quotes every value.
	ShowSecrets bool
	// IsOpaque, if set, names more values of which it is only said that they changed.
	IsOpaque func(field, value string) bool
}

// Compare lists the differences from a to b; either may be nil.
func Compare(a, b *doc.Node, opts Options) []Difference {
	c := comparer{Options: opts}
	c.compare("", a, b)
	return c.found
}

type comparer struct {
	Options
	found []Difference
}

func (c *comparer) add(field, text string) {
	c.found = append(c.found, Difference{Field: field, Text: text})
}

func (c *comparer) compare(field string, a, b *doc.Node) {
	a, b = cmp.Or(a, &doc.Node{}), cmp.Or(b, &doc.Node{})
	switch kind := max(a.Kind, b.Kind); {
	case kind == doc.List && hasOnlyScalars(a) && hasOnlyScalars(b):
		c.compareValues(field, texts(a), texts(b))
	case kind == doc.List:
		c.compareEntries(field, a, b)
	case kind == doc.Map:
		c.compareMaps(field, a, b)
	case a.Text == b.Text && (a.Kind == b.Kind || a.Text == ""):
	case strings.HasSuffix(field, "noProxy") && a.Text != "" && b.Text != "":
		c.compareValues(field, strings.Split(a.Text, ","), strings.Split(b.Text, ","))
	default:
		c.compareScalars(field, a, b)
	}
}

func (c *comparer) compareScalars(field string, a, b *doc.Node) {
	switch {
	case !c.isQuotable(field, a.Text) || !c.isQuotable(field, b.Text):
		c.add(field, "changed")
	case a.Kind == doc.Null:
		c.found = append(c.found, Difference{field, "was set to " + c.quote(b), true})
	case b.Kind == doc.Null:
		c.add(field, "was unset from "+c.quote(a))
	case c.quote(a) == c.quote(b):
		c.add(field, "changed only in the hidden part of "+c.quote(a))
	default:
		c.add(field, "changed from "+c.quote(a)+" to "+c.quote(b))
	}
}

func (c *comparer) compareMaps(field string, a, b *doc.Node) {
	var keys []string
	for _, item := range slices.Concat(a.Items, b.Items) {
		keys = append(keys, item.Key)
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		c.compare(doc.Join(field, key), a.Get(key), b.Get(key))
	}
}

func (c *comparer) isQuotable(field, value string) bool {
	const longest = 400
	return c.ShowSecrets || (!c.isOpaque(field, value) && !secrets.IsField(field) && len(value) <= longest)
}

func (c *comparer) isOpaque(field, value string) bool {
	return c.IsOpaque != nil && c.IsOpaque(field, value)
}

func (c *comparer) mask(text string) string {
	if c.ShowSecrets {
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
