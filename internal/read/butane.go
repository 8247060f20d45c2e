package read

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/butane"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// butaneFile is a Butane config whose output has not been found among the other files.
type butaneFile struct {
	source Source
	name   string
	// made is nil if Butane refused the config.
	made *doc.Node
}

// isButane goes by the content where there is no telling name, as with a pipe.
// A Butane config in a .yaml file is a mistake: the installer and oc apply would take it for a manifest.
func (res *result) isButane(root *doc.Node) bool {
	form := formOf(res.File)
	return form == formButane || (res.named && form != formManifests && butane.Is(root))
}

// addButane takes the MachineConfig that Butane makes of a document, and reports whether to go on.
func (res *result) addButane(piece doc.Piece, docs []doc.Document) bool {
	config := &docs[len(docs)-1].Root
	at := finding.Place{File: res.Path(), Line: config.LineOf("variant"), Field: "variant"}
	switch variant := config.Str("variant"); {
	case len(docs) > 1 || len(res.butanes) > 0:
		res.drop()
		at = finding.Place{File: res.Path(), Line: int(config.Line)}
		const message = "Butane reads only a file's first document"
		res.fail(report.New(finding.CodeButane, at, message, "give each a file of its own"))
	case variant == butane.Variant:
		res.translate(piece, config)
		return true
	case res.named || !slices.Contains([]string{"fcos", "flatcar", "fiot", "r4e"}, variant):
		const message = "only the variant openshift makes a MachineConfig"
		res.fail(report.New(finding.CodeButane, at, message, "write variant: openshift"))
	default:
		res.passOver(at, otherButaneVariant())
	}
	return false
}

func (res *result) translate(piece doc.Piece, config *doc.Node) {
	var made *doc.Node
	problems := checkLocalFiles(config, res.FilesDir)
	if len(problems) == 0 {
		text, _ := doc.Text(piece.InPlace()) // it has been parsed
		made, problems = butane.Translate(text, config, res.FilesDir)
	}
	for _, p := range problems {
		at := finding.Place{File: res.Path(), Line: p.Line, Field: p.Field}
		if p.Fatal {
			res.fail(report.New(finding.CodeButane, at, p.Message, p.Remedy))
		} else {
			res.report(finding.CodeButaneWarning, at, p.Message, p.Remedy)
		}
	}
	res.count++
	res.butanes = append(res.butanes, butaneFile{res.Source, config.Str("metadata", "name"), made})
	if made == nil {
		return
	}
	res.keep(Document{Source: res.Source}.with(made))
	if res.Mode == Install {
		const message = "the installer reads no Butane file, so the names hold only once its output is in this folder"
		res.report(finding.CodeAssumed, res.Place(), message, "run butane on it before the install")
	}
}

// pairButanes counts one of a Butane file and its output: the output, since that is what a cluster is given.
func (s *Set) pairButanes() {
	if len(s.butanes) == 0 {
		return
	}
	byStem := map[string][]Document{}
	for _, d := range s.Documents {
		if d.Kind == names.KindMachineConfig && formOf(d.File) == formManifests {
			name := stem(path.Base(d.File))
			byStem[name] = append(byStem[name], d)
		}
	}
	outputs := map[*butaneFile]Document{}
	paired := map[string]bool{}
	for i := range s.butanes {
		file := &s.butanes[i]
		candidates := byStem[stem(path.Base(file.source.File))]
		if at := slices.IndexFunc(candidates, file.isSourceOf); at >= 0 {
			outputs[file] = candidates[at]
			paired[file.source.Path()] = true
		}
	}
	complaints := slices.Clone(s.Findings)
	s.forget(paired)
	for i := range s.butanes {
		if output, isPaired := outputs[&s.butanes[i]]; isPaired {
			s.compareWithOutput(s.butanes[i], output, complaints)
		}
	}
	for _, line := range s.Account {
		if paired[line.Path()] {
			line.NoConcern, line.Gaps = "its output is there, and is used", nil
		}
	}
	s.butanes = slices.DeleteFunc(s.butanes, func(file butaneFile) bool { return paired[file.source.Path()] })
}

// isSourceOf is given a MachineConfig whose file has the same stem.
func (f *butaneFile) isSourceOf(d Document) bool {
	return d.Name == f.name || filepath.Dir(d.Path()) == filepath.Dir(f.source.Path())
}

// compareWithOutput keeps Butane's complaints, but only as warnings: the output counts in any case.
func (s *Set) compareWithOutput(file butaneFile, output Document, complaints finding.List) {
	for _, f := range complaints {
		switch {
		case f.File != file.source.Path():
		case f.Code == finding.CodeButaneWarning:
			s.Findings = append(s.Findings, f)
		case f.Code == finding.CodeButane:
			message := f.Message + ", so " + output.Path() + " is used without being compared with this file"
			s.Report(finding.CodeButaneWarning, f.Place, message, f.Remedy)
		}
	}
	if file.made == nil {
		return
	}
	if field, differs := butane.Difference(file.made, output.Root); differs {
		message := "this is not what " + file.source.Path() + " makes now, and this file is the one that is used"
		s.Report(finding.CodeStaleOutput, output.At(field), message, "run butane again")
	}
}
