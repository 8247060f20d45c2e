package report

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Whether a finding stops the render is a property of the finding alone: it is an error, and its code is a refusal.
// Refuses is the only test of that, and Waived the only way to change it.

// Refuses reports whether a finding stops the render.
func Refuses(f finding.Finding) bool {
	return f.Severity == finding.Error && describe(f.Code).Refuses
}

// Refusals returns the findings that stop the render.
func Refusals(found finding.List) finding.List {
	return slices.DeleteFunc(slices.Clone(found), func(f finding.Finding) bool { return !Refuses(f) })
}

// Waived returns a finding that the render goes on in spite of: an error becomes a warning.
// A passed limit cannot be waived, since it leaves input unread.
func Waived(f finding.Finding) finding.Finding {
	if f.Severity == finding.Error && f.Code != finding.CodeLimit {
		f.Severity = finding.Warning
	}
	return f
}

// AsWarnings waives each finding.
func AsWarnings(found finding.List) finding.List {
	waived := slices.Clone(found)
	for i, f := range found {
		waived[i] = Waived(f)
	}
	return waived
}
