package manifests

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Objects decodes what has been added. ConfigMaps and Secrets are left out.
// With an error, the objects are those that could be read, and carry the same findings.
func (c *Collection) Objects() (Objects, error) {
	var log report.Log
	objects := decodeAll(&c.store().Set, &log)
	objects.Findings = log.Findings()
	return objects, log.Err()
}

func decodeAll(s *read.Set, log *report.Log) Objects {
	log.Append(s.Findings...)
	var o Objects
	for _, d := range s.OldRendered() {
		old := objectOf(&d)
		old.CreationTimestamp = d.Root.Str("metadata", "creationTimestamp")
		o.OldRendered = append(o.OldRendered, old)
	}
	table := o.kinds()
	for _, d := range read.Latest(s.Documents) {
		if d.IsClusterNode() {
			o.Nodes = append(o.Nodes, clusterNode(&d))
		} else if row := readKinds().Index(&d); row >= 0 {
			for _, take := range table[row].takers {
				take(&d, log)
			}
		}
	}
	slices.SortStableFunc(o.Nodes, func(a, b ClusterNode) int { return cmp.Compare(a.Name, b.Name) })
	o.Nodes = slices.CompactFunc(o.Nodes, func(a, b ClusterNode) bool { return a.Name == b.Name })
	addRegistrySecrets(s, o.InternalReleaseImage, log)
	checkLogins(s, log)
	return o
}

// objectOf returns a document's header, with only the names of its metadata.
func objectOf(d *read.Document) Object {
	source := Source{Dir: d.Dir, File: d.File, root: d.Root}
	return Object{d.APIVersion, d.Kind, Metadata{Name: d.Name, Namespace: d.Namespace}, source}
}

func objectsOf(documents []read.Document) (objects []Object) {
	for _, d := range documents {
		objects = append(objects, objectOf(&d))
	}
	return objects
}

// pointer points to a struct that embeds Object.
type pointer[T any] interface {
	*T
	Header() *Object
}

// decode returns nil if the object has a value of the wrong type.
func decode[T any, P pointer[T]](d *read.Document, log *report.Log) *T {
	value := new(T)
	found := findingsOf(d, doc.Decode(d.Root, value, doc.Exact))
	log.Append(found...)
	if found.Has(finding.Error) {
		return nil
	}
	header := P(value).Header()
	header.APIVersion, header.Kind = d.APIVersion, d.Kind
	header.Name, header.Namespace = d.Name, d.Namespace
	header.Source = objectOf(d).Source
	if config := d.Root.Get("spec", "config"); config != nil {
		// The value has its own copy of the config, which may be large. Findings need only its lines.
		outlined := d.Root.With(config.Outline(), "spec", "config")
		detached := outlined.Only(nil)
		header.Source.root = &detached
	}
	return value
}

func add[T any, P pointer[T]](list *[]T, d *read.Document, log *report.Log) {
	if value := decode[T, P](d, log); value != nil {
		*list = append(*list, *value)
	}
}

// set fills the place of a kind that has one object. Of two that differ only in that
// one has a status, as bootkube.sh leaves the FeatureGate, that one wins.
func set[T any, P pointer[T]](place **T, d *read.Document, log *report.Log) {
	second := decode[T, P](d, log)
	if second == nil {
		return
	}
	first := *place
	if first == nil {
		*place = second
		return
	}
	firstContent, firstStatus := contentAndStatus(first)
	secondContent, secondStatus := contentAndStatus(second)
	_, none := contentAndStatus(new(T))
	if firstContent != secondContent || (firstStatus != secondStatus && firstStatus != none && secondStatus != none) {
		log.Append(report.Twice(P(second).Header().At(""), P(first).Header().At("")))
	}
	if firstStatus == none {
		*place = second
	}
}

func contentAndStatus[T any](object *T) (content, status string) {
	root := doc.Encode(object)
	rest := root.Without("metadata", "status")
	return string(rest.JSON()), string(cmp.Or(root.Get("status"), &doc.Node{}).JSON())
}

// findingsOf words what decoding found, and the keys that the document has twice.
func findingsOf(d *read.Document, problems []doc.Problem) finding.List {
	isAddons := d.Kind == names.KindAddons
	fate := report.Dropped
	if isAddons {
		fate = "the file is refused"
	}
	found := report.Problems(problems, d.At, fate)
	for _, duplicate := range d.Duplicates {
		at := d.At("")
		at.Line, at.Field = duplicate.Line, duplicate.Key
		message := fmt.Sprintf("the key is also on line %d, and that value is lost", duplicate.FirstLine)
		found = append(found, report.New(finding.CodeDuplicateKey, at, message, "join the two"))
	}
	if isAddons {
		for i, f := range found {
			found[i] = report.New(finding.CodeInvalidAddons, f.Place, f.Message, f.Remedy)
		}
	}
	return found
}
