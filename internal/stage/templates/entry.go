package templates

import (
	"bytes"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	"github.com/coreos/vcontext/path"
	vreport "github.com/coreos/vcontext/report"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
)

// fileEntry is what a template under files/ gives.
type fileEntry struct {
	types.Node
	Mode     *int      `json:"mode"`
	Contents content   `json:"contents"`
	Append   []content `json:"append"`
}

type content struct {
	Inline       *string            `json:"inline"`
	Source       *string            `json:"source"`
	Compression  *string            `json:"compression"`
	Verification types.Verification `json:"verification"`
}

func (c content) resource() types.Resource {
	r := types.Resource{Source: c.Source, Compression: c.Compression, Verification: c.Verification}
	if c.Inline != nil {
		r.Source = optional.Of(ignition.InlineURL(*c.Inline))
	}
	return r
}

// read turns a template's text into a file or a unit.
func (f *file) read(text []byte) *outcome {
	if len(bytes.TrimSpace(text)) == 0 {
		return &outcome{blank: true}
	}
	out := &outcome{}
	if f.section == extensionsDir {
		return out
	}
	root, err := parseEntry(text)
	switch {
	case err != nil:
		out.invalid = &fault{line: err.Line, message: "what it gives is " + err.Message}
	case f.section == unitsDir:
		out.invalid = out.readUnit(root)
	default:
		out.invalid = out.readFile(root)
	}
	return out
}

func (o *outcome) readFile(root *doc.Node) *fault {
	var entry fileEntry
	if bad := decodeEntry(root, &entry); bad != nil {
		return bad
	}
	file := types.File{Node: entry.Node, FileEmbedded1: types.FileEmbedded1{Contents: entry.Contents.resource()}}
	file.Overwrite = optional.Of(true)
	for _, c := range entry.Append {
		file.Append = append(file.Append, c.resource())
	}
	if entry.Mode != nil {
		file.Mode = optional.Of(*entry.Mode &^ ignition.SpecialBits) // templates are of spec 3.0
		if *file.Mode < 0 || *file.Mode > 0o777 {
			return &fault{root.LineOf("mode"), "mode", "the mode is out of range"}
		}
	}
	o.config.Storage.Files = []types.File{file}
	if file.Contents.Source == nil {
		return &fault{root.LineOf("contents"), "contents", "the file has neither inline content nor a source"}
	}
	return refusal(root, "path", file.Node.Validate(path.ContextPath{}))
}

func (o *outcome) readUnit(root *doc.Node) *fault {
	var unit types.Unit
	if bad := decodeEntry(root, &unit); bad != nil {
		return bad
	}
	o.config.Systemd.Units = []types.Unit{unit}
	said := types.Unit{Name: unit.Name}.Validate(path.ContextPath{})
	for _, dropin := range unit.Dropins {
		said.Merge(types.Dropin{Name: dropin.Name}.Validate(path.ContextPath{}))
	}
	return refusal(root, "name", said)
}

// decodeEntry lets unknown keys pass, as upstream does.
func decodeEntry[T fileEntry | types.Unit](root *doc.Node, entry *T) *fault {
	for _, p := range doc.Decode(root, entry, doc.Loose) {
		if p.Message != "" {
			return &fault{root.LineOf(p.Field), p.Field, p.Message}
		}
	}
	return nil
}

func refusal(root *doc.Node, field string, said vreport.Report) *fault {
	for _, entry := range said.Entries {
		if entry.Kind.IsFatal() {
			return &fault{root.LineOf(field), field, entry.Message}
		}
	}
	return nil
}
