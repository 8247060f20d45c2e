package read

import (
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// The limits on objects. docs/input.md states them, with those of package doc.
const (
	maxObjects = 100_000
	// maxStreamed bounds the objects that stream past, kept or not.
	maxStreamed = 2_000_000
)

// usage is what a Set has read, against the limits.
type usage struct {
	// bytes, values and objects measure what is kept, and held the texts of rendered configs.
	bytes, values, objects, held int
	// pieces and streamed, which counts objects, measure all that was parsed.
	pieces, streamed int
	// files and seen, which counts objects, leave out what turned out to be passed over.
	files, seen int
	full        bool
}

// Counts returns how many files were read, and how many objects that concern nodes and that do not.
func (s *Set) Counts() (files, ours, unrelated int) {
	ours = len(s.Documents) + len(s.unparsed)
	return s.files, ours, max(s.seen-ours, 0)
}

// measure counts a document that is kept, or with the sign -1 one that no longer is.
func (u *usage) measure(d Document, sign int) {
	values, bytes := d.Root.Measure()
	u.values += sign * values
	u.bytes += sign * bytes
	u.objects += sign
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
func (res *result) within() bool {
	for _, f := range res.pastLimit(res.Place()) {
		res.fail(f)
	}
	return !res.full
}

// pastLimit returns a finding the first time that a limit on the whole run is passed.
func (u *usage) pastLimit(at finding.Place) finding.List {
	var past string
	switch {
	case u.full:
		return nil
	case u.bytes > doc.MaxTotal:
		past = fmt.Sprintf("%d MiB", doc.MaxTotal>>20)
	case u.values > doc.MaxValues:
		past = fmt.Sprintf("%d values", doc.MaxValues)
	case u.objects > maxObjects:
		past = fmt.Sprintf("%d objects", maxObjects)
	case max(u.streamed, u.pieces/2) > maxStreamed:
		past = fmt.Sprintf("%d objects, counting unrelated ones", maxStreamed)
	default:
		return nil
	}
	u.full = true
	message := "with this file the input is past the limit of " + past
	return finding.List{report.New(finding.CodeLimit, at, message, "give fewer files at a time")}
}
