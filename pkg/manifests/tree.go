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
	next.Apply(to)
	return &next
}

func (c *Collection) identities() map[identity]bool {
	all := map[identity]bool{}
	for _, d := range c.documents {
		all[d.identity()] = true
	}
	return all
}
