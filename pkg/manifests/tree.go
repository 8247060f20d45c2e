package manifests

import "slices"

// Following returns a copy of a cluster's objects as they are once a git tree has moved from one state to
// another: what left the tree is deleted, and all that is in it is applied. No collection is changed.
func (c *Collection) Following(from, to *Collection) *Collection {
	next := *c
	next.Findings = slices.Clone(c.Findings)
	next.documents = slices.Clone(c.documents)
	next.changed, next.deleted = slices.Clone(c.changed), slices.Clone(c.deleted)

	stored, kept := c.identities(), to.identities()
	var left Collection
	for _, d := range from.documents {
		if !kept[d.identity()] && (stored[d.identity()] || c.holdsOutputOf(&d)) {
			left.documents = append(left.documents, d)
			kept[d.identity()] = true // a tree may hold it twice
		}
	}
	next.Delete(&left)
	applied := Collection{Findings: to.Findings}
	applied.documents = slices.DeleteFunc(slices.Clone(to.documents), c.isApplicationsStore)
	next.Apply(&applied)
	return &next
}

// isApplicationsStore knows a ConfigMap or a Secret that leaves its namespace to another tool,
// and that has the name of none of the cluster's.
func (c *Collection) isApplicationsStore(d document) bool {
	isNamesake := func(stored document) bool { return stored.Kind == d.Kind && stored.Name == d.Name }
	return d.isStore() && d.Namespace == "" && !slices.ContainsFunc(c.documents, isNamesake)
}

// Without returns the objects of a git tree that another state of it lacks, or has with other content.
// Each copy of an object counts by itself. The result has no findings, and no collection is changed.
func (c *Collection) Without(other *Collection) *Collection {
	copies := map[string]int{}
	for _, d := range other.documents {
		copies[string(d.Source.root.JSON())]++
	}
	var rest Collection
	for _, d := range c.documents {
		content := string(d.Source.root.JSON())
		copies[content]--
		if copies[content] < 0 {
			rest.documents = append(rest.documents, d)
		}
	}
	return &rest
}

func (c *Collection) identities() map[identity]bool {
	all := map[identity]bool{}
	for _, d := range c.documents {
		all[d.identity()] = true
	}
	return all
}
