package manifests

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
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
	c := newSet(read.Install)
	c.AnyName = true
	c.AddText(name, data)
	_, ours, unrelated := c.Counts()
	var log report.Log
	log.Append(c.Findings...)
	typeName := reflect.TypeFor[T]().Name()
	if ours != 1 || unrelated != 0 || typeNameOf(&c.Documents[0]) != typeName {
		if !log.Refused() {
			message := fmt.Sprintf("this must hold exactly one %s", typeName)
			log.Add(finding.CodeMissingInput, finding.Place{File: name}, message,
				"give one, or read it with a Collection")
		}
		return nil, log.Findings(), log.Err()
	}
	value := new(T)
	if node, isNode := any(value).(*ClusterNode); isNode {
		*node = clusterNode(&c.Documents[0])
	} else {
		value = decode[T, P](&c.Documents[0], &log)
	}
	if value == nil || slices.ContainsFunc(c.Findings, report.Refuses) {
		return nil, log.Findings(), log.Findings()
	}
	return value, log.Findings(), nil
}

// typeNameOf returns the name of the type that a document decodes to.
func typeNameOf(d *read.Document) string {
	switch {
	case d.IsClusterNode():
		return "ClusterNode"
	case d.Kind == "ImageDigestMirrorSet", d.Kind == "ImageTagMirrorSet", d.Kind == "ImageContentSourcePolicy":
		return "MirrorSet"
	case d.Kind == "ClusterImagePolicy":
		return "ImagePolicy"
	case d.Kind == "Network" && d.Group() != names.ConfigGroup:
		return ""
	}
	return d.Kind
}
