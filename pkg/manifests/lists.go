package manifests

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// with returns the document for a tree. The kind that it had counts where the tree has none.
func (d document) with(root *doc.Node) document {
	d.Source.root = root
	d.APIVersion = cmp.Or(root.Str("apiVersion"), d.APIVersion)
	d.Kind = cmp.Or(root.Str("kind"), d.Kind)
	d.Name = root.Str("metadata", "name")
	d.Namespace = root.Str("metadata", "namespace")
	return d
}

// itemKind is the kind of a List's items. Those of a typed List, as an API server sends it, have none of their own.
func itemKind(apiVersion, listKind string) (string, string) {
	return apiVersion, strings.TrimSuffix(listKind, "List")
}

// eachObject visits a document, or its items if it is a List, until a limit is passed.
func (c *Collection) eachObject(d document, visit func(object document, isItem bool)) {
	root := d.Source.root
	items := root.Get("items")
	switch {
	case !c.within(d.Source.place()):
	case root.Kind == doc.List && !c.strict:
		d.APIVersion, d.Kind = "", ""
		c.eachItem(d, root.Items, visit)
	case items != nil && strings.HasSuffix(d.Kind, "List"):
		d.APIVersion, d.Kind = itemKind(d.APIVersion, d.Kind)
		c.eachItem(d, items.Items, visit)
	case items != nil && d.Kind == "" && d.APIVersion != "":
		c.reportCutShort(d.At("kind"))
	default:
		visit(d, false)
	}
}

func (c *Collection) eachItem(list document, items []doc.Node, visit func(object document, isItem bool)) {
	byLine := func(a, b doc.Duplicate) int { return a.Line - b.Line }
	rest := slices.SortedStableFunc(slices.Values(list.duplicates), byLine)
	for i := range items {
		root := items[i].Only(nil) // an item that is kept must not hold its List in memory
		item := list.with(&root)
		own := 0
		for own < len(rest) && (i+1 == len(items) || rest[own].Line < int(items[i+1].Line)) {
			own++
		}
		item.duplicates, rest = rest[:own], rest[own:]
		c.eachObject(item, func(object document, _ bool) { visit(object, true) })
	}
}

// reportCutShort is for a List that lacks the kind which oc writes after the items.
func (c *Collection) reportCutShort(at finding.Place) {
	const message = "there are items but no kind, so the dump was probably cut short"
	c.report(finding.CodeNotAnObject, at, message, `dump the objects again, or add "kind: List" if all are there`)
}
