package report

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// AsWarnings returns findings about something that has no effect, in which only a passed limit is still an error.
func AsWarnings(found finding.List) finding.List {
	mild := slices.Clone(found)
	for i, f := range mild {
		if f.Severity == finding.Error && f.Code != finding.CodeLimit {
			mild[i].Severity = finding.Warning
		}
	}
	return mild
}
