// Package apply does to a dump's documents what the API server does with one that is applied or deleted.
package apply

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Store is a cluster's documents, with what has been done to them.
type Store struct {
	read.Set
	// Changed and Deleted are what Apply and Delete did, and Before is the documents until then.
	Changed, Deleted, Before []read.Document
}

// RulesOf returns the rules of the release that a dump's cluster runs.
type RulesOf func(dump []read.Document) release.Rules

// change is one call of Apply or Delete.
type change struct {
	*Store
	rulesOf RulesOf
}

// begin gives the store memory of its own, since a copy of it may be in use, and keeps the dump as it first was.
func (s *Store) begin(given *read.Set, rulesOf RulesOf) *change {
	s.Findings = slices.Concat(s.Findings, given.Findings)
	s.Changed, s.Deleted = slices.Clip(s.Changed), slices.Clip(s.Deleted)
	if s.Before == nil && len(given.Documents) > 0 {
		s.Before = append([]read.Document{}, read.Latest(s.Documents)...)
		s.Documents = s.Before
	}
	s.Documents = slices.Clone(s.Documents)
	return &change{s, rulesOf}
}

// Apply lays the changes over the store, as "oc apply" would.
func (s *Store) Apply(changes *read.Set, rulesOf RulesOf) {
	c := s.begin(changes, rulesOf)
	stored := map[read.Identity]*doc.Node{}
	for _, d := range c.Documents {
		stored[d.Identity()] = d.Root
	}
	var applied []read.Document
	replaced := map[read.Identity]bool{}
	for _, d := range changes.Documents {
		old := stored[d.Identity()]
		d.Root = c.appliedOver(&d, old)
		applied = append(applied, d)
		replaced[d.Identity()] = true
		if old == nil || !bytes.Equal(watchedPart(old), watchedPart(d.Root)) {
			c.Changed = append(c.Changed, d)
		}
	}
	c.Documents = slices.DeleteFunc(c.Documents, func(d read.Document) bool { return replaced[d.Identity()] })
	c.Documents = append(c.Documents, applied...)
}

// Delete takes the given objects out of the store, as "oc delete" would.
func (s *Store) Delete(objects *read.Set, rulesOf RulesOf) {
	c := s.begin(objects, rulesOf)
	for _, d := range objects.Documents {
		c.deleteOne(&d)
	}
}

func (c *change) deleteOne(target *read.Document) {
	isTarget := func(d read.Document) bool {
		inNamespace := d.Namespace == target.Namespace || target.Namespace == ""
		return d.Group() == target.Group() && d.Kind == target.Kind && d.Name == target.Name && inNamespace
	}
	i := slices.IndexFunc(c.Documents, isTarget)
	switch {
	case i < 0 && c.holdsOutputOf(target):
		c.Deleted = append(c.Deleted, *target)
	case i < 0:
		c.Report(finding.CodeIncompleteInput, target.At("metadata.name"),
			"the dump has no such object, so nothing is deleted", "correct the name, or add the object to the dump")
	case c.isPutBack(c.Documents[i].Root):
		c.reportPutBack(target)
		c.Documents[i].Root = withKernelType(c.Documents[i].Root, nil)
	case target.Kind == names.KindPool && names.IsBuiltIn(target.Name):
		c.Report(finding.CodeIgnored, target.At("metadata.name"),
			"the operator creates this pool again at once; here it keeps the labels and the config that it has",
			"delete only a custom pool")
	default:
		found := c.Documents[i].Identity()
		c.Documents = slices.DeleteFunc(c.Documents, func(d read.Document) bool { return d.Identity() == found })
		target.Namespace = found.Namespace
		c.Deleted = append(c.Deleted, *target)
	}
}

// holdsOutputOf reports whether a MachineConfig of the dump was made from the object.
func (s *Store) holdsOutputOf(owner *read.Document) bool {
	for _, d := range s.Documents {
		for _, reference := range d.Root.Each("metadata", "ownerReferences") {
			if reference.Str("kind") == owner.Kind && reference.Str("name") == owner.Name {
				return true
			}
		}
	}
	return false
}

// Dumped returns the documents as they were before any change.
func (s *Store) Dumped() []read.Document {
	if s.Before != nil {
		return s.Before
	}
	return read.Latest(s.Documents)
}

func specOf(object *doc.Node) []byte { return cmp.Or(object.Get("spec"), &doc.Node{}).JSON() }

// watchedPart returns the part of an object in which a change sets a controller to work.
func watchedPart(object *doc.Node) []byte {
	switch object.Str("kind") {
	case names.KindKubeletConfig, names.KindRuntimeConfig, "Node", "APIServer":
		return specOf(object)
	}
	part := object.Without("metadata")
	if labels := object.Get("metadata", "labels"); labels != nil {
		part = part.With(*labels, "labels")
	}
	// A profile's annotations hold kubelet settings and switches, and pause it.
	annotations := cmp.Or(object.Get("metadata", "annotations"), &doc.Node{}).Without(lastAppliedAnnotation)
	if object.Str("kind") == names.KindProfile && len(annotations.Items) > 0 {
		part = part.With(annotations, "annotations")
	}
	return part.JSON()
}
