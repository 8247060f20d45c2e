// Package finding describes what bootstrap-render has to say about its input.
//
// Every reader and renderer gathers findings instead of stopping at the first.
// When one of them refuses its input, the error is a [List]; get at it with
// [errors.As]. Codes are stable, and docs/findings.md lists them.
package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
)

// Severity says how much a finding matters.
type Severity string

// The severities, from worst to mildest.
const (
	// Error marks input that is refused, or that degrades a node.
	Error Severity = "error"
	// Warning marks input that applies, but probably not as its author meant.
	Warning Severity = "warning"
	// Note marks something worth knowing. It is never fatal.
	Note Severity = "note"
)

// Place points at what the user wrote. Any part may be unknown, and is then empty.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Object is a kind and a name, such as "MachineConfig 50-worker-motd".
	Object string `json:"object,omitempty"`
	// Field is a path in the object, such as "spec.config.storage.files[0].mode".
	Field string `json:"field"`
}

// Finding is one problem and its remedy. It never holds a secret's value.
type Finding struct {
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	Place
	Message string `json:"message"`
	Remedy  string `json:"remedy"`
}

// String formats the finding on one line, starting with "file:line:". Control characters are escaped.
func (f Finding) String() string {
	var b strings.Builder
	switch {
	case f.File != "" && f.Line > 0:
		fmt.Fprintf(&b, "%s:%d: ", f.File, f.Line)
	case f.File != "":
		fmt.Fprintf(&b, "%s: ", f.File)
	}
	fmt.Fprintf(&b, "%s: ", f.Severity)
	for _, part := range []string{f.Object, f.Field} {
		if part != "" {
			fmt.Fprintf(&b, "%s: ", part)
		}
	}
	b.WriteString(f.Message)
	if f.Remedy != "" {
		fmt.Fprintf(&b, "; %s", f.Remedy)
	}
	fmt.Fprintf(&b, " [%s]", f.Code)
	return terminal.Cell(b.String())
}

// List is the findings of one run. As an error, it is why the input was refused.
type List []Finding

// Error prints one finding a line.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, f := range l {
		lines[i] = f.String()
	}
	return strings.Join(lines, "\n")
}

// Has reports whether any finding has the given severity.
func (l List) Has(s Severity) bool {
	return slices.ContainsFunc(l, func(f Finding) bool { return f.Severity == s })
}
