package apply

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
)

// Moves returns what to delete and what to apply when a git tree moves from one state to another.
func (s *Store) Moves(from, to *read.Set) (left, applied *read.Set) {
	stored, kept := identities(s.Documents), identities(to.Documents)
	left, applied = &read.Set{}, &read.Set{Findings: to.Findings}
	for _, d := range from.Documents {
		if !kept[d.Identity()] && (stored[d.Identity()] || s.holdsOutputOf(&d)) {
			left.Documents = append(left.Documents, d)
			kept[d.Identity()] = true // a tree may hold it twice
		}
	}
	applied.Documents = slices.DeleteFunc(slices.Clone(to.Documents), s.isApplicationsStore)
	for i, d := range applied.Documents {
		if d.IsClusterNode() {
			applied.Documents[i].Root = withLabelsRemoved(&d, from.Documents, s.Documents)
		}
	}
	return left, applied
}

// withLabelsRemoved sets those of a stored Node's labels to null that the tree no longer gives it. Nodes are mostly
// applied on the server's side, which leaves no record of the last apply in a dump.
func withLabelsRemoved(node *read.Document, before, stored []read.Document) *doc.Node {
	root := *node.Root
	had := optional.Value(read.Find(before, node.Identity())).Root
	has := optional.Value(read.Find(stored, node.Identity())).Root
	for _, label := range had.Each("metadata", "labels") {
		path := []string{"metadata", "labels", label.Key}
		if has.Get(path...) != nil && root.Get(path...) == nil {
			root = root.With(doc.Node{Kind: doc.Null}, path...)
		}
	}
	return &root
}

// isApplicationsStore knows a ConfigMap or a Secret that leaves its namespace to another tool,
// and that has the name of none of the cluster's.
func (s *Store) isApplicationsStore(d read.Document) bool {
	isNamesake := func(stored read.Document) bool { return stored.Kind == d.Kind && stored.Name == d.Name }
	return d.IsStore() && d.Namespace == "" && !slices.ContainsFunc(s.Documents, isNamesake)
}

// Without returns the documents that the others lack, or have with other content. Each copy counts by itself.
func Without(documents, others []read.Document) []read.Document {
	if len(others) == 0 {
		return slices.Clone(documents) // none need be encoded
	}
	copies := map[string]int{}
	for _, d := range others {
		copies[string(d.Root.JSON())]++
	}
	var rest []read.Document
	for _, d := range documents {
		content := string(d.Root.JSON())
		copies[content]--
		if copies[content] < 0 {
			rest = append(rest, d)
		}
	}
	return rest
}

func identities(documents []read.Document) map[read.Identity]bool {
	all := map[read.Identity]bool{}
	for _, d := range documents {
		all[d.Identity()] = true
	}
	return all
}
