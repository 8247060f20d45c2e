package manifests

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Apply lays the changes over the collection, as "oc apply" would: each replaces
// the object of its name, and keeps what the cluster itself had added to that.
func (c *Collection) Apply(changes *Collection) {
	c.Findings = append(c.Findings, changes.Findings...)
	if len(changes.documents) == 0 {
		return
	}
	c.beginChange()
	stored := map[identity]*doc.Node{}
	for _, d := range c.documents {
		stored[d.identity()] = d.Source.root
	}
	var applied []document
	replaced := map[identity]bool{}
	for _, d := range changes.documents {
		old := stored[d.identity()]
		if c.isPutBack(&d, old) {
			continue
		}
		d.Source.root = c.appliedOver(&d, old)
		applied = append(applied, d)
		replaced[d.identity()] = true
		if old == nil || !bytes.Equal(watchedPart(old), watchedPart(d.Source.root)) {
			c.changed = append(c.changed, d.Object)
		}
	}
	c.documents = slices.DeleteFunc(c.documents, func(d document) bool { return replaced[d.identity()] })
	c.documents = append(c.documents, applied...)
}

// Delete takes the given objects out of the collection, as "oc delete" would. Only their kinds, names and
// namespaces are read; gather them with [Collection.NamesOnly] set. One that is not there gets a warning.
func (c *Collection) Delete(objects *Collection) {
	c.Findings = append(c.Findings, objects.Findings...)
	for _, d := range objects.documents {
		c.beginChange()
		c.deleteOne(&d)
	}
}

func (c *Collection) deleteOne(target *document) {
	isTarget := func(d document) bool {
		inNamespace := d.Namespace == target.Namespace || target.Namespace == ""
		return d.group() == target.group() && d.Kind == target.Kind && d.Name == target.Name && inNamespace
	}
	i := slices.IndexFunc(c.documents, isTarget)
	switch {
	case i < 0 && c.holdsOutputOf(target):
		c.deleted = append(c.deleted, target.Object)
	case i < 0:
		c.report(finding.CodeIncompleteInput, target.At("metadata.name"),
			"the dump has no such object, so nothing is deleted", "correct the name, or add the object to the dump")
	case !c.isPutBack(target, c.documents[i].Source.root):
		found := c.documents[i].identity()
		c.documents = slices.DeleteFunc(c.documents, func(d document) bool { return d.identity() == found })
		target.Namespace = found.namespace
		c.deleted = append(c.deleted, target.Object)
	}
}

// holdsOutputOf reports whether a MachineConfig of the dump was made from the object.
func (c *Collection) holdsOutputOf(owner *document) bool {
	for _, d := range c.documents {
		for _, reference := range d.Source.root.Each("metadata", "ownerReferences") {
			if reference.Str("kind") == owner.Kind && reference.Str("name") == owner.Name {
				return true
			}
		}
	}
	return false
}

// beginChange keeps the dump as it is before its first change.
func (c *Collection) beginChange() {
	if c.before == nil {
		c.before = append([]document{}, c.latest()...)
		c.documents = slices.Clone(c.before)
	}
}

// dumped returns the documents as they were before any change.
func (c *Collection) dumped() []document {
	if c.before != nil {
		return c.before
	}
	return c.latest()
}

// isPutBack reports a change to one of the templates' MachineConfigs, which the template controller undoes at once.
func (c *Collection) isPutBack(d *document, stored *doc.Node) bool {
	role := stored.Str("metadata", "labels", RoleLabel)
	if d.Kind != "MachineConfig" || names.FamilyOf(d.Name, role) != names.Templates {
		return false
	}
	c.report(finding.CodeIgnored, d.At("metadata.name"),
		"the cluster makes this MachineConfig from its templates, and puts it back at once",
		"override its files from a MachineConfig of your own")
	return true
}

// appliedOver returns an applied object as the cluster comes to store it. old may be nil.
func (c *Collection) appliedOver(d *document, old *doc.Node) *doc.Node {
	root := *d.Source.root
	keep := func(path ...string) {
		if value := old.Get(path...); value != nil && root.Get(path...) == nil {
			root = root.With(*value, path...)
		}
	}
	keep("metadata", "creationTimestamp")
	keep("metadata", "ownerReferences")
	keep("metadata", "annotations", names.SuffixAnnotation)
	keep("metadata", "annotations", names.ControllerVersionAnnotation)
	if d.Kind == "MachineConfigPool" {
		root = c.withoutBuiltInSelector(d, old, root)
		keep("spec", "configuration")
		keep("spec", "machineConfigSelector")
		keep("spec", "nodeSelector")
	}
	switch {
	case old != nil && bytes.Equal(specOf(old), specOf(&root)):
		keep("status")
	case d.Kind == "FeatureGate": // its old status would hide the change
	case d.Kind == "Proxy" && len(root.Each("status")) == 0:
		root = root.With(*doc.Encode(proxyStatus(&root, old)), "status")
		c.report(finding.CodeAssumed, d.At("status"),
			"the network operator will work out the status that nodes get; "+
				"it is estimated from the spec and the old status",
			"give the status to be exact")
	default:
		keep("status")
	}
	return &root
}

// withoutBuiltInSelector drops a change to what a built-in pool selects, which the operator undoes at once.
func (c *Collection) withoutBuiltInSelector(d *document, old *doc.Node, root doc.Node) doc.Node {
	const field = "machineConfigSelector"
	stored, applied := old.Get("spec", field), root.Get("spec", field)
	if !names.IsBuiltIn(d.Name) || stored == nil || applied == nil || bytes.Equal(stored.JSON(), applied.JSON()) {
		return root
	}
	c.report(finding.CodeIgnored, d.At("spec."+field), "the operator puts back its own selector",
		"make a custom pool instead")
	return root.With(root.Get("spec").Without(field), "spec")
}

func specOf(object *doc.Node) []byte { return cmp.Or(object.Get("spec"), &doc.Node{}).JSON() }

// watchedPart returns the part of an object in which a change sets a controller to work.
func watchedPart(object *doc.Node) []byte {
	switch object.Str("kind") {
	case "KubeletConfig", "ContainerRuntimeConfig", "Node", "APIServer":
		return specOf(object)
	}
	part := object.Without("metadata")
	if labels := object.Get("metadata", "labels"); labels != nil {
		part = part.With(*labels, "labels")
	}
	return part.JSON()
}
