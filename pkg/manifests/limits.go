package manifests

import (
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// The limits on objects. docs/input.md states them, with those of package doc.
const (
	maxObjects = 100_000
	// maxSeen bounds the objects that stream past, kept or not.
	maxSeen = 2_000_000
)

// usage is what a Collection has read, against the limits.
type usage struct {
	// bytes, values and objects measure what is kept.
	bytes, values, objects int
	// files, pieces and seen, which counts objects, measure all that was read.
	files, pieces, seen int
	full                bool
}

// Counts says how much a Collection has read.
type Counts struct {
	// Files are those that were read; an archive counts by its entries.
	Files int
	// Objects are those of a kind that concerns nodes, and Unrelated all the others.
	Objects, Unrelated int
}

// Counts returns how much has been read so far.
func (c *Collection) Counts() Counts {
	ours := len(c.documents) + len(c.shelf.configs)
	return Counts{Files: c.files, Objects: ours, Unrelated: max(c.seen-ours, 0)}
}

func (u *usage) count(d document) {
	values, bytes := d.Source.root.Measure()
	u.values += values
	u.bytes += bytes
	u.objects++
}

func (u *usage) uncount(d document) {
	values, bytes := d.Source.root.Measure()
	u.values -= values
	u.bytes -= bytes
	u.objects--
}

// countExpansion counts the values that aliases add to a text, kept or not: they cost time out of all proportion.
func (u *usage) countExpansion(docs []doc.Document, text []byte) {
	values := 0
	for i := range docs {
		values += docs[i].Values
	}
	u.values += max(values-len(text), 0)
}

// within reports whether the limits on a whole run still hold.
func (c *Collection) within(at finding.Place) bool {
	var past string
	switch {
	case c.full:
		return false
	case c.bytes > doc.MaxTotal:
		past = fmt.Sprintf("%d MiB", doc.MaxTotal>>20)
	case c.values > doc.MaxValues:
		past = fmt.Sprintf("%d values", doc.MaxValues)
	case c.objects > maxObjects:
		past = fmt.Sprintf("%d objects", maxObjects)
	case max(c.seen, c.pieces) > maxSeen:
		past = fmt.Sprintf("%d objects, with those that are passed over", maxSeen)
	default:
		return true
	}
	c.full = true
	c.report(finding.CodeLimit, at, "with this file the input is past the limit of "+past, "give fewer files at a time")
	return false
}
