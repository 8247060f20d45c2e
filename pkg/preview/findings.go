package preview

import (
	"path/filepath"
	"regexp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// sameness is what stays of a finding when its file moves, or lines and list entries are added above it.
type sameness struct{ code, object, field, message string }

// without returns the findings that are not among the known ones. Each known one cancels one at most.
func without(findings, known finding.List) finding.List {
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

// isBlindSpot knows a finding about something that was not read, or whose effect is not worked out.
func isBlindSpot(f finding.Finding) bool {
	return slices.Contains([]string{
		finding.CodeSkippedFile, finding.CodeOutOfSight, finding.CodeIncompleteInput, finding.CodeNothingRead,
	}, f.Code)
}

// unreadParts returns what either tree has that was passed over. The change may lie there.
func unreadParts(before, after finding.List) finding.List {
	either := slices.Concat(after, without(before, after))
	return slices.DeleteFunc(either, func(f finding.Finding) bool { return !isBlindSpot(f) })
}

// unseenChanges warns of trees with nothing in them, and of each changed PerformanceProfile that no finding names yet.
func unseenChanges(from, to *manifests.Collection, known finding.List) finding.List {
	if isEmpty(from) && isEmpty(to) && !known.Has(finding.Error) {
		const message = "nothing was compared: there is no Kubernetes object in either tree"
		return finding.List{report.New(finding.CodeNothingRead, finding.Place{}, message, "check the paths")}
	}
	came, _ := collections.Without(to, from).Objects() // the check reports its findings
	went, _ := collections.Without(from, to).Objects()
	var found finding.List
	for _, object := range slices.Concat(came.Foreign, went.Foreign) {
		at := object.At("")
		namesIt := func(f finding.Finding) bool { return f.Object == at.Object && isBlindSpot(f) }
		if object.Kind == "PerformanceProfile" && !slices.ContainsFunc(slices.Concat(known, found), namesIt) {
			const message = "this changes, and reaches nodes through another operator, whose work does not show here"
			found = append(found, report.New(finding.CodeIncompleteInput, at, message, "expect its nodes to reboot"))
		}
	}
	return found
}

func isEmpty(tree *manifests.Collection) bool {
	counts := tree.Counts()
	return counts.Objects+counts.Unrelated == 0
}

func inOrder(findings finding.List) finding.List {
	var log report.Log
	log.Append(findings...)
	return append(finding.List{}, log.Findings()...)
}
