// Package collections does with a manifests.Collection what only our own packages may.
package collections

import (
	"io"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Account says what became of each file that a collection has met.
func Account(c *manifests.Collection) read.Account { return hidden.In(c).Account }

// Documents returns a collection's objects as they were written.
func Documents(c *manifests.Collection) []read.Document { return hidden.In(c).Documents }

// Of returns a collection of the given documents.
func Of(documents []read.Document) *manifests.Collection {
	var c manifests.Collection
	hidden.In(&c).Documents = documents
	return &c
}

// RenderRecord returns the origins.json of an output folder that was added, or no data.
func RenderRecord(c *manifests.Collection) manifests.Blob {
	return manifests.Blob(hidden.In(c).RenderRecord)
}

// Claiming calls add, and meanwhile offers each file to claim before the collection's own reader.
func Claiming(c *manifests.Collection, claim func(name string) func(io.Reader), add func()) {
	hidden.In(c).Claim = claim
	defer func() { hidden.In(c).Claim = nil }()
	add()
}

// Following returns a copy of a cluster's objects as they are once a git tree has moved from one state to
// another: what left the tree is deleted, and all that is in it is applied. No collection is changed.
func Following(cluster, from, to *manifests.Collection) *manifests.Collection {
	left, applied := hidden.In(cluster).Moves(&hidden.In(from).Set, &hidden.In(to).Set)
	changes := Of(applied.Documents)
	changes.Findings = to.Findings
	next := *cluster
	next.Delete(Of(left.Documents))
	next.Apply(changes)
	return &next
}
