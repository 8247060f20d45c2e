package ignition

import (
	"fmt"
	"strings"

	ignerrors "github.com/coreos/ignition/v2/config/shared/errors"
	vreport "github.com/coreos/vcontext/report"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// Report is what is wrong with a config. Its fields are paths in the config as written.
type Report struct {
	// Fields are unknown keys and values of the wrong type.
	Fields []doc.Problem
	// Errors refuse the config, and Warnings do not.
	Errors, Warnings []Remark
	// Root is the config as written.
	Root *doc.Node
}

// Remark is one complaint. It quotes no content.
type Remark struct{ Field, Message, Remedy string }

func (r *Report) fail(field, message, remedy string) {
	r.Errors = append(r.Errors, Remark{field, message, remedy})
}

// checkMode is upstream's own rule, on top of Ignition's.
func (r *Report) checkMode(file int, mode *int) {
	if mode == nil || *mode <= 0o777 {
		return
	}
	remedy := "use a mode up to 0777"
	if meant, ok := MeantAsOctal(*mode); ok {
		remedy = fmt.Sprintf("write 0%d, or %d in JSON", *mode, meant)
	}
	message := fmt.Sprintf("the mode %d is octal %#o, and the Machine Config Operator refuses bits above 0777", *mode,
		*mode)
	r.fail(doc.Index("storage.files", file)+".mode", message, remedy)
}

// MeantAsOctal reads a three-digit decimal mode, such as 644, as octal.
func MeantAsOctal(mode int) (int, bool) {
	owner, group, other := mode/100, mode/10%10, mode%10
	return owner<<6 | group<<3 | other, owner >= 1 && owner <= 7 && group <= 7 && other <= 7
}

// take keeps the validator's remarks, without any text that they quote.
func (r *Report) take(from vreport.Report) {
	for _, entry := range from.Entries {
		field := ""
		for _, step := range entry.Context.Path {
			if i, ok := step.(int); ok {
				field = doc.Index(field, i)
			} else {
				field = doc.Join(field, fmt.Sprint(step))
			}
		}
		switch remark := r.explain(field, entry.Message); {
		case entry.Kind.IsFatal():
			r.Errors = append(r.Errors, remark)
		case entry.Message != ignerrors.ErrModeSpecialBits.Error():
			r.Warnings = append(r.Warnings, remark)
		}
	}
}

func (r *Report) explain(field, message string) Remark {
	is := func(err error) bool { return message == err.Error() }
	item := r.Root.At(strings.TrimSuffix(field, ".path"))
	switch {
	case is(ignerrors.ErrDuplicate) && item.Str("path")+item.Str("name") != "":
		message = fmt.Sprintf("%q is listed twice in one config", item.Str("path")+item.Str("name"))
		return Remark{field, message, "keep one, or move one to a later MachineConfig"}
	case is(ignerrors.ErrDuplicate):
		return Remark{field, "the entry is listed twice in one config", "remove one"}
	case is(ignerrors.ErrPathConflictsSystemd):
		message = fmt.Sprintf("%q is also written by systemd.units", item.Str("path"))
		return Remark{field, message, "keep either the file or the unit"}
	case is(ignerrors.ErrPathRelative):
		return Remark{field, "the path is not absolute", "start it with /"}
	case strings.HasSuffix(field, "source") && !is(ignerrors.ErrSourceRequired):
		const remedy = `write "data:,TEXT" with spaces and line ends percent-encoded, ` +
			`or "data:;base64," and unbroken base64`
		return Remark{field, "the source is not a valid URL", remedy}
	}
	if strings.HasPrefix(message, "invalid unit content") || strings.HasPrefix(message, "parse ") {
		message = "the value does not parse" // the library's words quote it
	}
	return Remark{field, "Ignition says: " + message, "see the Ignition specification for this field"}
}
