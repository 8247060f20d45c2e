package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Where spells a place for use inside a message.
func Where(at finding.Place) string {
	switch {
	case at.File == "":
		return at.Object
	case at.Line == 0:
		return at.File
	}
	return fmt.Sprintf("%s:%d", at.File, at.Line)
}

// Twice reports two different objects of one name.
func Twice(at, other finding.Place) finding.Finding {
	const message = "%s has this name too, with other content, and the cluster keeps whichever is created first"
	return New(finding.CodeNameConflict, at, fmt.Sprintf(message, Where(other)), "rename or remove one of them")
}

// Problems words what doc.Decode found. fate says what becomes of an unknown field.
func Problems(problems []doc.Problem, at func(field string) finding.Place, fate string) []finding.Finding {
	found := make([]finding.Finding, len(problems))
	for i, p := range problems {
		if p.Message != "" {
			found[i] = New(finding.CodeWrongType, at(p.Field), p.Message, p.Remedy)
			continue
		}
		message := "there is no such field, so " + fate
		if slices.ContainsFunc(p.Known, func(name string) bool { return strings.EqualFold(name, p.Key) }) {
			message = "the field's name is in the wrong case"
			if fate == Dropped {
				message += ", so " + fate
			}
		}
		found[i] = New(finding.CodeUnknownField, at(p.Field), message, fieldRemedy(p))
	}
	return found
}

// Dropped is the fate of a field that the API server does not know, in any case.
const Dropped = "the cluster drops it"

// fieldRemedy knows the fields that people put in the wrong place, or bring from Butane.
func fieldRemedy(p doc.Problem) string {
	parent := strings.TrimSuffix(p.Field, "."+p.Key)
	isIgnitions := slices.Contains([]string{"ignition", "storage", "systemd", "passwd"}, p.Key)
	isSpecs := slices.Contains([]string{"extensions", "fips", "kernelType", "osImageURL"}, p.Key)
	switch {
	case strings.Contains(p.Key, "\u00a0"):
		return "replace the no-break spaces before it with plain ones"
	case slices.Contains(p.Known, "osImageURL") && isIgnitions:
		return "move it under spec.config"
	case parent == "spec.config" && isSpecs:
		return "move it up to spec"
	case p.Key == "filesystem" && slices.Contains(p.Known, "overwrite"):
		return "it belongs to spec 2; remove it"
	case slices.Contains(p.Known, "source") && (p.Key == "inline" || p.Key == "local"):
		return "that is Butane's field, and the file would be empty: run butane, or write source: data:,TEXT"
	}
	return suggest.Remedy(p.Key, p.Known)
}
