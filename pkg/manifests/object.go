package manifests

import (
	"encoding/json"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Object is what all Kubernetes objects have in common. In memory, only the name is required.
type Object struct {
	APIVersion string `json:"apiVersion,omitempty"`
	Kind       string `json:"kind,omitempty"`
	Metadata   `json:"metadata"`
	Source     Source `json:"-"`
}

// Metadata is the part of an object's metadata that matters to a render.
type Metadata struct {
	Name              string            `json:"name,omitempty"`
	Namespace         string            `json:"namespace,omitempty"`
	Labels            map[string]string `json:"labels,omitempty"`
	Annotations       map[string]string `json:"annotations,omitempty"`
	CreationTimestamp string            `json:"creationTimestamp,omitempty"`
	OwnerReferences   []OwnerReference  `json:"ownerReferences,omitempty"`

	_ struct{} `drop:"uid,resourceVersion,generation,generateName,selfLink,managedFields"`
	_ struct{} `drop:"finalizers,deletionTimestamp,deletionGracePeriodSeconds"`
}

// OwnerReference names the object that another was made from.
type OwnerReference struct {
	APIVersion         string `json:"apiVersion"`
	Kind               string `json:"kind"`
	Name               string `json:"name"`
	UID                string `json:"uid"`
	Controller         bool   `json:"controller,omitempty"`
	BlockOwnerDeletion bool   `json:"blockOwnerDeletion,omitempty"`
}

// Source is where an object was read. It is empty for one built in memory.
type Source struct {
	// Dir is the folder that was read, and File the slash-separated path below it.
	Dir, File string
	root      *doc.Node
}

// Other keeps the fields that a struct does not name, so that they are written back.
type Other = map[string]json.RawMessage

// Header returns the common part of the object that embeds it.
func (o *Object) Header() *Object { return o }

// At locates one of the object's fields, such as "spec.kernelArguments[0]".
func (o *Object) At(field string) finding.Place {
	d := read.Document{Kind: o.Kind, Name: o.Name, Namespace: o.Namespace, Root: o.Source.root}
	d.Dir, d.File = o.Source.Dir, o.Source.File
	return d.At(field)
}

// Selector is a Kubernetes label selector.
type Selector struct {
	MatchLabels      map[string]string `json:"matchLabels,omitempty"`
	MatchExpressions []Requirement     `json:"matchExpressions,omitempty"`
}

// Requirement is one expression of a selector.
type Requirement struct {
	Key string `json:"key"`
	// Operator is In, NotIn, Exists or DoesNotExist.
	Operator string   `json:"operator"`
	Values   []string `json:"values,omitempty"`
}

// Empty reports whether the selector is nil or asks for nothing.
func (s *Selector) Empty() bool { return s == nil || len(s.MatchLabels)+len(s.MatchExpressions) == 0 }

// Matches reports whether the labels meet the selector. An empty selector
// matches nothing, as in upstream's controllers.
func (s *Selector) Matches(labels map[string]string) bool {
	if s.Empty() {
		return false
	}
	for _, r := range s.MatchExpressions {
		value, present := labels[r.Key]
		if r.Operator == "In" || r.Operator == "NotIn" {
			present = present && slices.Contains(r.Values, value)
		}
		if present != (r.Operator == "In" || r.Operator == "Exists") {
			return false
		}
	}
	for key, want := range s.MatchLabels {
		if value, ok := labels[key]; !ok || value != want {
			return false
		}
	}
	return true
}
