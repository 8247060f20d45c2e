package butane

import (
	"bytes"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
)

// Difference returns the first field in which a saved MachineConfig differs from what Butane
// makes now. Versions of Butane encode and compress contents differently, and that is no difference.
func Difference(made, saved *doc.Node) (field string, differs bool) {
	fields := doc.Fields{"metadata": {"name": nil, "labels": nil}, "spec": nil}
	a, b := made.Only(fields), saved.Only(fields)
	return difference(&a, &b, "")
}

func difference(a, b *doc.Node, field string) (string, bool) {
	switch {
	case isEmpty(a) && isEmpty(b):
		return "", false
	case a == nil, b == nil, a.Kind != b.Kind, a.Text != b.Text:
		return field, true
	case a.Kind == doc.List:
		return listDifference(a.Items, b.Items, field)
	}
	isSameContent := haveSameContent(a, b)
	onlyInB := slices.DeleteFunc(slices.Clone(b.Items), func(item doc.Node) bool { return a.Get(item.Key) != nil })
	for _, item := range slices.Concat(a.Items, onlyInB) {
		if isSameContent && (item.Key == "source" || item.Key == "compression") {
			continue
		}
		if inner, differs := difference(a.Get(item.Key), b.Get(item.Key), doc.Join(field, item.Key)); differs {
			return inner, true
		}
	}
	return "", false
}

func listDifference(a, b []doc.Node, field string) (string, bool) {
	if len(a) != len(b) {
		return field, true
	}
	for i := range a {
		if inner, differs := difference(&a[i], &b[i], doc.Index(field, i)); differs {
			return inner, true
		}
	}
	return "", false
}

func isEmpty(n *doc.Node) bool {
	isFilled := func(item doc.Node) bool { return !isEmpty(&item) }
	return n == nil || (n.Text == "" && !slices.ContainsFunc(n.Items, isFilled))
}

func haveSameContent(a, b *doc.Node) bool {
	first, isFirstSound := contentOf(a)
	second, isSecondSound := contentOf(b)
	return isFirstSound && isSecondSound && bytes.Equal(first, second)
}

func contentOf(resource *doc.Node) ([]byte, bool) {
	source, compression := resource.Str("source"), resource.Str("compression")
	if source == "" {
		return nil, false
	}
	content, err := ignition.Decode(types.Resource{Source: &source, Compression: &compression})
	return content, err == nil
}
