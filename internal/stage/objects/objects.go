// Package objects applies the API server's rules to the users' objects: one
// object to a name, and valid names, labels and selectors.
package objects

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const labelForm = `use up to 63 letters, digits, "-", "_" and "."`

// Object points to a struct that embeds manifests.Object.
type Object interface{ Header() *manifests.Object }

// Pointer is the Object that points to a T.
type Pointer[T any] interface {
	*T
	Object
}

// Objects returns a pointer to each item.
func Objects[T any, P Pointer[T]](items []T) []Object {
	objects := make([]Object, len(items))
	for i := range items {
		objects[i] = P(&items[i])
	}
	return objects
}

// Distinct returns the objects in order of name, with one of each. It reports
// invalid names, and two objects of one name that differ.
func Distinct[T any, P Pointer[T]](items []T, log *report.Log) []T {
	kept := make([]T, 0, len(items))
	for _, o := range distinct(Objects[T, P](items), log) {
		kept = append(kept, *o.(P))
	}
	return kept
}

func distinct(objects []Object, log *report.Log) []Object {
	compare := func(x, y Object) int {
		a, b := x.Header(), y.Header()
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name),
			cmp.Compare(mirrorKind(a), mirrorKind(b)))
	}
	slices.SortStableFunc(objects, compare)
	var kept []Object
	for _, o := range objects {
		last := len(kept) - 1
		if last < 0 || compare(kept[last], o) != 0 {
			kept = append(kept, o)
			checkMetadata(o.Header(), log)
		} else if !SameContent(kept[last], o) {
			log.Append(report.Twice(o.Header().At("metadata.name"), kept[last].Header().At("metadata.name")))
		}
	}
	return kept
}

// mirrorKind tells apart the kinds that share one list.
func mirrorKind(o *manifests.Object) string {
	if o.Kind == "ImageTagMirrorSet" || o.Kind == "ImageContentSourcePolicy" {
		return o.Kind
	}
	return ""
}

// SameContent compares labels and specs, and takes absent, null and empty lists for equal.
func SameContent(a, b Object) bool {
	content := func(o Object) []byte {
		n := doc.Encode(o)
		spec := n.Get("spec").Without("configuration")
		spec.Items = slices.DeleteFunc(spec.Items, func(item doc.Node) bool {
			return item.Kind == doc.Null || (item.Kind == doc.List && len(item.Items) == 0)
		})
		return fmt.Appendf(spec.JSON(), "%q", o.Header().Labels)
	}
	return bytes.Equal(content(a), content(b))
}

func checkMetadata(o *manifests.Object, log *report.Log) {
	const (
		form    = `use up to 253 lower-case letters, digits, "-" and "."`
		longest = 200 // leaves room in a file name for "rendered-", a hash and ".yaml"
	)
	switch at := o.At("metadata.name"); {
	case o.Name == "":
		log.Add(finding.CodeMissingInput, at, "the object has no name", "give it one")
	case !names.IsFileName(o.Name) || (len(o.Name) > longest && o.Kind == "MachineConfigPool") || len(o.Name) > 250:
		log.Add(finding.CodeInvalidValue, at, "the name cannot be part of a file name", form)
	case !names.IsObjectName(o.Name):
		log.Add(finding.CodeInvalidName, at,
			"the API server refuses this name, so the cluster will lack the object", form)
	}
	for key, value := range o.Labels {
		if !names.IsLabelKey(key) || !names.IsLabelValue(value) {
			log.Add(finding.CodeInvalidName, o.At("metadata.labels."+key),
				"the API server refuses this label, so the cluster will lack the object", labelForm)
		}
	}
}

// CheckSelector reports what the API server refuses in a selector.
func CheckSelector(o *manifests.Object, field string, selector *manifests.Selector, log *report.Log) {
	if selector == nil {
		return
	}
	for key, value := range selector.MatchLabels {
		if !names.IsLabelKey(key) || !names.IsLabelValue(value) {
			log.Add(finding.CodeInvalidValue, o.At(field+".matchLabels."+key), "this is not a valid label", labelForm)
		}
	}
	for i, r := range selector.MatchExpressions {
		needsValues := r.Operator == "In" || r.Operator == "NotIn"
		known := needsValues || r.Operator == "Exists" || r.Operator == "DoesNotExist"
		if !known || needsValues != (len(r.Values) > 0) || !names.IsLabelKey(r.Key) {
			log.Add(finding.CodeInvalidValue, o.At(doc.Index(field+".matchExpressions", i)),
				"this is not a valid expression",
				"give a key, and operator In or NotIn with values, or Exists or DoesNotExist without")
		}
	}
}
