package read

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Source is a file: Dir is the folder or archive that was read, and File the slash-separated path below it.
type Source struct{ Dir, File string }

// Path returns the path as findings spell it.
func (s Source) Path() string {
	if s.Dir == "" {
		return s.File
	}
	return filepath.Join(s.Dir, filepath.FromSlash(s.File))
}

// Place is the whole file's.
func (s Source) Place() finding.Place { return finding.Place{File: s.Path()} }

// Document is an object that is not decoded yet.
type Document struct {
	Source
	APIVersion, Kind, Name, Namespace string
	Root                              *doc.Node
	Duplicates                        []doc.Duplicate
	// Wrappers are the Policy and its ConfigurationPolicy, or the ConfigMap, that carry the object. The
	// outermost is first.
	Wrappers []Document
}

// with returns the document for a tree. The kind that it had counts where the tree has none.
func (d Document) with(root *doc.Node) Document {
	d.Root = root
	d.APIVersion = cmp.Or(root.Str("apiVersion"), d.APIVersion)
	d.Kind = cmp.Or(root.Str("kind"), d.Kind)
	d.Name = root.Str("metadata", "name")
	d.Namespace = root.Str("metadata", "namespace")
	return d
}

// At locates one of the object's fields, such as "spec.kernelArguments[0]".
func (d *Document) At(field string) finding.Place {
	name := d.Name
	if d.Namespace != "" {
		name = d.Namespace + "/" + name
	}
	at := finding.Place{File: d.Path(), Object: strings.TrimSpace(d.Kind + " " + name), Field: field}
	if d.Root != nil {
		at.Line = d.Root.LineOf(field)
	}
	return at
}

// Group returns the API group, which is empty for the core one.
func (d *Document) Group() string {
	group, _, found := strings.Cut(d.APIVersion, "/")
	if !found {
		return ""
	}
	return group
}

// Identity is what a cluster holds one object of.
type Identity struct{ Group, Kind, Namespace, Name string }

// Identity returns the document's.
func (d *Document) Identity() Identity { return Identity{d.Group(), d.Kind, d.Namespace, d.Name} }

// IsStore knows a ConfigMap or a Secret.
func (d *Document) IsStore() bool {
	return d.APIVersion == "v1" && (d.Kind == names.KindConfigMap || d.Kind == names.KindSecret)
}

// isUnrelatedStore knows a ConfigMap or a Secret in a namespace that no render reads.
func (d *Document) isUnrelatedStore() bool {
	return d.IsStore() && d.Namespace != "" && !isClusterNamespace(d.Namespace)
}

func isClusterNamespace(namespace string) bool {
	return slices.Contains([]string{
		names.OperatorNamespace, names.ConfigNamespace, names.ManagedNamespace, names.SystemNamespace,
	}, namespace)
}

// IsClusterNode knows a machine of the cluster, as against the config object of the same kind.
func (d *Document) IsClusterNode() bool { return d.APIVersion == "v1" && d.Kind == "Node" }

// nodeFields are what is kept of a Node. The rest, its list of images above all, is most of its size.
func nodeFields() doc.Fields {
	metadata := doc.Fields{
		"name": nil, "labels": nil, "annotations": nil, "creationTimestamp": nil, "uid": nil, "resourceVersion": nil,
	}
	return doc.Fields{
		"apiVersion": nil, "kind": nil, "metadata": metadata,
		"spec":   {"unschedulable": nil},
		"status": {"conditions": nil, "capacity": nil, "nodeInfo": nil, "addresses": nil},
	}
}

// IsImageReferences knows a copy of the payload's image-references, which upstream's second step looks for.
func (d *Document) IsImageReferences() bool {
	isOperator := func(tag doc.Node) bool { return tag.Str("name") == names.OperatorTag }
	isStream := d.APIVersion == "image.openshift.io/v1" && d.Kind == "ImageStream"
	return isStream && slices.ContainsFunc(d.Root.Each("spec", "tags"), isOperator)
}

func (d *Document) isRendered() bool {
	return d.Kind == names.KindMachineConfig && d.APIVersion == names.MachineAPI &&
		names.IsRendered(d.Name, d.Root.Str("metadata", "labels", names.RoleLabel))
}

// hasUID knows an object that an API server wrote.
func (d *Document) hasUID() bool { return d.Root.Get("metadata", "uid") != nil }
