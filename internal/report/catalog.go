package report

import (
	"slices"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Entry describes a code. Codes are stable: add, but never rename.
type Entry struct {
	Code     string
	Severity finding.Severity
	// Refuses is set where no render is possible. Upstream renders in spite of
	// the other errors, so a render reports those as warnings.
	Refuses bool
	Summary string
}

func refusal(code, summary string) Entry { return Entry{code, finding.Error, true, summary} }
func fault(code, summary string) Entry   { return Entry{code, finding.Error, false, summary} }
func warning(code, summary string) Entry { return Entry{code, finding.Warning, false, summary} }
func note(code, summary string) Entry    { return Entry{code, finding.Note, false, summary} }

// Catalog lists every code.
func Catalog() []Entry {
	return slices.Concat(
		inputCodes(), installCodes(), imageCodes(), releaseCodes(), renderCodes(), nodeCodes(),
		tuningCodes(), reviewCodes(),
	)
}

// entries indexes the catalog by code. It is built once, and never changes.
var entries = sync.OnceValue(func() map[string]Entry {
	byCode := map[string]Entry{}
	for _, e := range Catalog() {
		byCode[e.Code] = e
	}
	return byCode
})

func describe(code string) Entry {
	if e, ok := entries()[code]; ok {
		return e
	}
	return refusal(code, "")
}
