package read

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// itemKind is the kind of a List's items. Those of a typed List, as an API server sends it, have none of their own.
func itemKind(apiVersion, listKind string) (string, string) {
	return apiVersion, strings.TrimSuffix(listKind, "List")
}

// eachObject visits a document, or its items if it is a List, until a limit is passed.
func (res *result) eachObject(d Document, visit func(object Document, isItem bool)) {
	root := d.Root
	items := root.Get("items")
	switch {
	case !res.within():
	case root.Kind == doc.List && res.Mode != Install:
		d.APIVersion, d.Kind = "", ""
		res.eachItem(d, root.Items, visit)
	case items != nil && strings.HasSuffix(d.Kind, "List"):
		d.APIVersion, d.Kind = itemKind(d.APIVersion, d.Kind)
		res.eachItem(d, items.Items, visit)
	case items != nil && d.Kind == "" && d.APIVersion != "":
		res.reportCutShort(d.At("kind"))
	default:
		visit(d, false)
	}
}

func (res *result) eachItem(list Document, items []doc.Node, visit func(object Document, isItem bool)) {
	byLine := func(a, b doc.Duplicate) int { return a.Line - b.Line }
	rest := slices.SortedStableFunc(slices.Values(list.Duplicates), byLine)
	for i := range items {
		root := items[i].Only(nil) // an item that is kept must not hold its List in memory
		item := list.with(&root)
		own := 0
		for own < len(rest) && (i+1 == len(items) || rest[own].Line < int(items[i+1].Line)) {
			own++
		}
		item.Duplicates, rest = rest[:own], rest[own:]
		res.eachObject(item, func(object Document, _ bool) { visit(object, true) })
	}
}

// reportCutShort is for a List that lacks the kind which oc writes after the items.
func (res *result) reportCutShort(at finding.Place) {
	const message = "there are items but no kind, so the dump was probably cut short"
	const remedy = `dump the objects again, or add "kind: List" if all are there`
	res.fail(report.New(finding.CodeNotAnObject, at, message, remedy))
}
