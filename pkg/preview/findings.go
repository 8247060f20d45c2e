package preview

import (
	"path/filepath"
	"regexp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// sameness is what stays of a finding when its file moves, or lines and list entries are added above it.
type sameness struct{ code, object, field, message string }

// without returns the findings that are not among the known ones. Each known one cancels one at most.
func without(findings, known finding.List) finding.List {
	if len(findings) == 0 || len(known) == 0 {
		return slices.Clone(findings)
	}
	// A message may name another manifest by its path and line.
	place := regexp.MustCompile(`[^\s(]+\.(?i:ya?ml|json|bu)(:\d+)?|\bline \d+`)
	index := regexp.MustCompile(`\[\d+\]`)
	samenessOf := func(f finding.Finding) sameness {
		object := f.Object
		if object == "" {
			object = filepath.Base(f.File)
		}
		return sameness{f.Code, object, index.ReplaceAllString(f.Field, ""), place.ReplaceAllString(f.Message, "")}
	}
	counts := map[sameness]int{}
	for _, f := range known {
		counts[samenessOf(f)]++
	}
	var rest finding.List
	for _, f := range findings {
		key := samenessOf(f)
		counts[key]--
		if counts[key] < 0 {
			rest = append(rest, f)
		}
	}
	return rest
}

// inOrder puts the errors first, and the notes last.
func inOrder(findings finding.List) finding.List {
	var log report.Log
	log.Append(findings...)
	severities := []finding.Severity{finding.Error, finding.Warning, finding.Note}
	sorted := append(finding.List{}, log.Findings()...)
	slices.SortStableFunc(sorted, func(a, b finding.Finding) int {
		return slices.Index(severities, a.Severity) - slices.Index(severities, b.Severity)
	})
	return sorted
}
