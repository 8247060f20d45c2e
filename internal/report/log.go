// Package report gathers findings, and knows each code's severity.
package report

import (
	"cmp"
	"slices"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Log gathers findings. The zero value is ready, and goroutines may share it.
type Log struct {
	mu   sync.Mutex
	list finding.List
	// whole, if set, gets each finding too.
	whole  *Log
	waives bool
}

// Part returns a log for one piece of the work. Its findings reach l too, and it is refused only by its own.
func (l *Log) Part() *Log { return &Log{whole: l} }

// Waiving is Part for something that the render goes on without: its findings reach l [Waived].
func (l *Log) Waiving() *Log { return &Log{whole: l, waives: true} }

// New builds a finding with its code's severity.
func New(code string, at finding.Place, message, remedy string) finding.Finding {
	return finding.Finding{Code: code, Severity: describe(code).Severity, Place: at, Message: message, Remedy: remedy}
}

// Add records one finding.
func (l *Log) Add(code string, at finding.Place, message, remedy string) {
	l.Append(New(code, at, message, remedy))
}

// Append records findings made elsewhere.
func (l *Log) Append(found ...finding.Finding) {
	l.mu.Lock()
	l.list = append(l.list, found...)
	l.mu.Unlock()
	if l.waives {
		found = AsWarnings(found)
	}
	if l.whole != nil {
		l.whole.Append(found...)
	}
}

// Refused reports whether a finding so far rules out a render.
func (l *Log) Refused() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.list, Refuses)
}

// Refusals returns the findings that stop the render, in order.
func (l *Log) Refusals() finding.List { return Refusals(l.Findings()) }

// Findings returns each finding once, in the order of files and lines.
func (l *Log) Findings() finding.List {
	l.mu.Lock()
	list := slices.Clone(l.list)
	l.mu.Unlock()
	slices.SortStableFunc(list, func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Object, b.Object),
			cmp.Compare(a.Field, b.Field), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(list)
}

// ForRender returns the findings as a render reports them: errors that do not
// stop it become warnings, and those that do come last, where they are seen.
func (l *Log) ForRender() finding.List {
	return append(AsWarnings(slices.DeleteFunc(l.Findings(), Refuses)), l.Refusals()...)
}

// Err returns all the findings if one of them rules out a render, else nil.
func (l *Log) Err() error {
	if l.Refused() {
		return l.ForRender()
	}
	return nil
}
