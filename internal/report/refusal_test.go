package report

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

func TestAPartIsRefusedOnlyByItsOwnFindings(t *testing.T) {
	var whole Log
	first, second := whole.Part(), whole.Part()
	first.Add(finding.CodeMissingInput, finding.Place{}, "absent", "add it")
	if !first.Refused() || !whole.Refused() || second.Refused() {
		t.Errorf("refused: first %t, whole %t, second %t", first.Refused(), whole.Refused(), second.Refused())
	}
}

func TestOnlyAPassedLimitCannotBeWaived(t *testing.T) {
	for _, entry := range Catalog() {
		var whole Log
		whole.Waiving().Add(entry.Code, finding.Place{}, "what", "remedy")
		found := whole.Findings()
		isLimit := entry.Code == finding.CodeLimit
		if len(found) != 1 || found.Has(finding.Error) != isLimit || whole.Refused() != isLimit {
			t.Errorf("%s: got %v", entry.Code, found)
		}
	}
}

func TestARenderReportsItsRefusalsLastAndItsOtherErrorsAsWarnings(t *testing.T) {
	for _, entry := range Catalog() {
		if entry.Severity != finding.Error || entry.Refuses {
			continue
		}
		var log Log
		log.Add(finding.CodeMissingInput, finding.Place{File: "a"}, "absent", "add it")
		log.Add(entry.Code, finding.Place{File: "b"}, "what", "remedy")
		if found := log.ForRender(); found[0].Severity != finding.Warning || !Refuses(found[1]) {
			t.Errorf("%s: got %v", entry.Code, found)
		}
	}
}
