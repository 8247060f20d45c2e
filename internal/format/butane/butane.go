// Package butane turns a Butane config of the variant openshift into a MachineConfig,
// with Butane's own library, and gives each field the line that it was made from.
package butane

import (
	"errors"
	"strings"

	"github.com/coreos/butane/config"
	"github.com/coreos/butane/config/common"
	"github.com/coreos/vcontext/report"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// Variant is the one variant that makes MachineConfigs.
const Variant = "openshift"

// Problem is one of Butane's complaints. It quotes no value.
type Problem struct {
	// Field is a path in the Butane config.
	Field   string
	Line    int
	Message string
	Remedy  string
	// Fatal is set if Butane writes nothing.
	Fatal bool
}

// Is reports whether a document is a Butane config of any variant.
func Is(root *doc.Node) bool { return root.Str("variant") != "" && root.Get("version") != nil }

// Translate returns the MachineConfig, or nil if a problem is fatal. The config
// is given as its text and its tree. Local files are read from filesDir, on disk.
func Translate(text []byte, source *doc.Node, filesDir string) (*doc.Node, []Problem) {
	options := common.TranslateBytesOptions{TranslateOptions: common.TranslateOptions{FilesDir: filesDir}}
	out, complaints, err := config.TranslateBytes(text, options)
	var problems []Problem
	for _, entry := range complaints.Entries {
		problems = append(problems, problemOf(entry, source))
	}
	if complaints.IsFatal() {
		return nil, problems
	}
	if err != nil {
		return nil, append(problems, failure(err, source))
	}
	made, err := doc.ParseOne(out)
	if err != nil {
		return nil, append(problems, failure(err, source))
	}
	trace(made, source)
	return made, problems
}

func problemOf(entry report.Entry, source *doc.Node) Problem {
	p := Problem{Message: entry.Message, Remedy: "correct it", Fatal: entry.Kind.IsFatal()}
	for _, step := range entry.Context.Path {
		switch step := step.(type) {
		case int:
			p.Field = doc.Index(p.Field, step)
		case string:
			p.Field = doc.Join(p.Field, step)
		}
	}
	p.Line = source.LineOf(p.Field)
	if line, _ := entry.Marker.Start(); line > 0 {
		p.Line = int(line)
	}
	if entry.Message == common.ErrNoFilesDir.Error() {
		p.Message = "this names a local file, and there is no folder to take it from"
		p.Remedy = "give that folder with --files-dir"
	}
	return p
}

// failure words an error that comes with no field.
func failure(err error, source *doc.Node) Problem {
	if errors.As(err, new(common.ErrUnknownVersion)) || errors.Is(err, common.ErrInvalidVersion) {
		const remedy = "write one from 4.8.0 to 4.21.0, or run a later butane and give its output"
		return Problem{"version", source.LineOf("version"), "Butane has no such version", remedy, true}
	}
	p := Problem{Line: int(source.Line), Message: err.Error(), Remedy: "correct the file", Fatal: true}
	// The YAML library lists its complaints as "line 7: cannot unmarshal !!str `text` into int".
	_, complaint, hasLine := strings.Cut(p.Message, " line ")
	if hasLine {
		complaint, _, _ = strings.Cut(complaint, "\n  line ")
		p.Line, p.Message = doc.CutLine("line " + complaint)
		p.Field = source.FieldAt(p.Line)
	}
	if opens, closes := strings.Index(p.Message, " `"), strings.LastIndex(p.Message, "`"); opens >= 0 {
		p.Message = p.Message[:opens] + p.Message[closes+1:]
	}
	return p
}
