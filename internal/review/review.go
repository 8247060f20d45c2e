// Package review checks the users' objects. Rendering and "check" both go
// through it, and so report the same findings.
package review

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// object is a struct that embeds manifests.Object.
type object interface{ Header() manifests.Object }

// Distinct returns the objects in order of name, with one of each. It reports
// invalid names, and two objects of one name that differ.
func Distinct[T object](objects []T, log *report.Log) []T {
	compare := func(a, b manifests.Object) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(mirrorKind(a), mirrorKind(b)))
	}
	headers, order := make([]manifests.Object, len(objects)), make([]int, len(objects))
	for i, o := range objects {
		headers[i], order[i] = o.Header(), i
	}
	slices.SortStableFunc(order, func(i, j int) int { return compare(headers[i], headers[j]) })
	kept, last := make([]T, 0, len(objects)), -1
	for _, i := range order {
		if last < 0 || compare(headers[last], headers[i]) != 0 {
			kept, last = append(kept, objects[i]), i
			checkMetadata(headers[i], log)
		} else if !SameContent(objects[last], objects[i]) {
			log.Append(report.Twice(headers[i].At("metadata.name"), headers[last].At("metadata.name")))
		}
	}
	return kept
}

// mirrorKind tells apart the kinds that share one list.
func mirrorKind(o manifests.Object) string {
	if o.Kind == "ImageTagMirrorSet" || o.Kind == "ImageContentSourcePolicy" {
		return o.Kind
	}
	return ""
}

// SameContent compares labels and specs, and takes absent, null and empty lists for equal.
func SameContent[T object](a, b T) bool {
	content := func(o T) []byte {
		n := doc.Encode(o)
		spec := n.Get("spec").Without("configuration")
		spec.Items = slices.DeleteFunc(spec.Items, func(item doc.Node) bool {
			return item.Kind == doc.Null || (item.Kind == doc.List && len(item.Items) == 0)
		})
		return fmt.Appendf(spec.JSON(), "%q", o.Header().Labels)
	}
	return bytes.Equal(content(a), content(b))
}

func checkMetadata(o manifests.Object, log *report.Log) {
	const (
		form    = `use up to 253 lower-case letters, digits, "-" and "."`
		longest = 200 // leaves room in a file name for "rendered-", a hash and ".yaml"
	)
	switch at := o.At("metadata.name"); {
	case o.Name == "":
		log.Add(report.Missing, at, "the object has no name", "give it one")
	case !names.IsFileName(o.Name) || (len(o.Name) > longest && o.Kind == "MachineConfigPool") || len(o.Name) > 250:
		log.Add(report.Invalid, at, "the name cannot be part of a file name", form)
	case !names.IsObjectName(o.Name):
		log.Add(report.Name, at, "the API server refuses this name, so the cluster will lack the object", form)
	}
	for key, value := range o.Labels {
		if !names.IsLabelKey(key) || !names.IsLabelValue(value) {
			log.Add(report.Name, o.At("metadata.labels."+key), "the API server refuses this label, so the cluster will lack the object",
				`use up to 63 letters, digits, "-", "_" and "."`)
		}
	}
}

func checkSelector(o manifests.Object, field string, selector *manifests.Selector, log *report.Log) {
	if selector == nil {
		return
	}
	for key, value := range selector.MatchLabels {
		if !names.IsLabelKey(key) || !names.IsLabelValue(value) {
			log.Add(report.Invalid, o.At(field+".matchLabels."+key), "this is not a valid label", `use up to 63 letters, digits, "-", "_" and "."`)
		}
	}
	for i, r := range selector.MatchExpressions {
		needsValues, known := map[string]bool{"In": true, "NotIn": true, "Exists": false, "DoesNotExist": false}[r.Operator]
		if !known || needsValues != (len(r.Values) > 0) || !names.IsLabelKey(r.Key) {
			log.Add(report.Invalid, o.At(doc.Index(field+".matchExpressions", i)), "this is not a valid expression",
				"give a key, and operator In or NotIn with values, or Exists or DoesNotExist without")
		}
	}
}
