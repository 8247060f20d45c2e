package manifests

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Decode reads YAML or JSON that holds one object of this package's type T, such as a
// [MachineConfig]. Findings call it name. They are returned whether or not they refuse
// the object; if they do, they are also the error, and the object is nil.
func Decode[T any, P interface {
	*T
	Header() *Object
}](name string, data []byte) (*T, finding.List, error) {
	c := Collection{strict: true, anyName: true}
	source := Source{File: name}
	docs, syntax := doc.Parse(data)
	c.addDocuments(source, data, docs, syntax)
	var log report.Log
	log.Append(c.Findings...)
	typeName := reflect.TypeFor[T]().Name()
	if c.seen != 1 || len(c.documents) != 1 || c.documents[0].typeName() != typeName {
		if !log.Refused() {
			message := fmt.Sprintf("this is not exactly one %s", typeName)
			log.Add(finding.CodeMissingInput, source.place(), message, "give one, or read it with a Collection")
		}
		return nil, log.Findings(), log.Err()
	}
	value := new(T)
	if node, isNode := any(value).(*ClusterNode); isNode {
		*node = c.documents[0].clusterNode()
	} else {
		value = decode[T, P](&c.documents[0], &log)
	}
	if value == nil || slices.ContainsFunc(c.Findings, report.Refuses) {
		return nil, log.Findings(), log.Findings()
	}
	return value, log.Findings(), nil
}

// typeName returns the name of the type that a document decodes to.
func (d *document) typeName() string {
	switch {
	case d.isClusterNode():
		return "ClusterNode"
	case d.Kind == "ImageDigestMirrorSet", d.Kind == "ImageTagMirrorSet", d.Kind == "ImageContentSourcePolicy":
		return "MirrorSet"
	case d.Kind == "ClusterImagePolicy":
		return "ImagePolicy"
	case d.Kind == "Network" && d.group() != configGroup:
		return ""
	}
	return d.Kind
}
