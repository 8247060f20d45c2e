package manifests

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/butane"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// butaneFile is a Butane config whose output has not been found among the other files.
type butaneFile struct {
	source Source
	name   string
	// made is nil if Butane refused the config.
	made *doc.Node
}

func hasButaneExtension(name string) bool { return strings.EqualFold(path.Ext(name), ".bu") }

// isButaneFile goes by the content where there is no telling name, as with a pipe.
// A Butane config in a .yaml file is a mistake: the installer and oc apply would take it for a manifest.
func isButaneFile(source Source, docs []doc.Document, named bool) bool {
	return hasButaneExtension(source.File) ||
		(named && !hasManifestExtension(source.File) && len(docs) > 0 && butane.Is(&docs[0].Root))
}

// addButane takes the MachineConfig that Butane makes of a file.
func (c *Collection) addButane(source Source, data []byte, docs []doc.Document, named bool) {
	config := c.butaneConfig(source, docs, named)
	if config == nil {
		return
	}
	text, _ := doc.Text(data) // it has been parsed
	made, problems := butane.Translate(text, config, c.FilesDir)
	for _, p := range problems {
		code := finding.CodeButaneWarning
		if p.Fatal {
			code = finding.CodeButane
		}
		c.report(code, finding.Place{File: source.path(), Line: p.Line, Field: p.Field}, p.Message, p.Remedy)
	}
	c.seen++
	c.butanes = append(c.butanes, butaneFile{source, config.Str("metadata", "name"), made})
	if made == nil {
		return
	}
	c.keep(document{Object: Object{Source: source}}.with(made))
	if c.strict {
		const message = "the installer reads no Butane file, so the names hold only once its output is in this folder"
		c.report(finding.CodeAssumed, source.place(), message, "run butane on it before the install")
	}
}

// butaneConfig returns nil, and says why, unless the file is one config of the variant openshift.
func (c *Collection) butaneConfig(source Source, docs []doc.Document, named bool) *doc.Node {
	if len(docs) == 0 {
		c.report(finding.CodeSkippedFile, source.place(), "the file is empty", "remove it")
		return nil
	}
	config := &docs[0].Root
	at := finding.Place{File: source.path(), Line: config.LineOf("variant"), Field: "variant"}
	switch variant := config.Str("variant"); {
	case len(docs) > 1:
		at = finding.Place{File: source.path(), Line: int(docs[1].Root.Line)}
		c.report(finding.CodeButane, at, "Butane reads only a file's first document", "give each a file of its own")
	case variant == butane.Variant:
		return config
	case named || !slices.Contains([]string{"fcos", "flatcar", "fiot", "r4e"}, variant):
		c.report(finding.CodeButane, at, "only the variant openshift makes a MachineConfig", "write variant: openshift")
	default:
		c.passOver(at, otherButaneVariant())
	}
	return nil
}

// pairButanes counts one of a Butane file and its output: the output, since that is what a cluster is given.
func (c *Collection) pairButanes() {
	if len(c.butanes) == 0 {
		return
	}
	byStem := map[string][]document{}
	for _, d := range c.documents {
		if d.Kind == "MachineConfig" && hasManifestExtension(d.Source.File) {
			name := stem(path.Base(d.Source.File))
			byStem[name] = append(byStem[name], d)
		}
	}
	outputs := map[*butaneFile]document{}
	paired := map[string]bool{}
	for i := range c.butanes {
		file := &c.butanes[i]
		candidates := byStem[stem(path.Base(file.source.File))]
		if at := slices.IndexFunc(candidates, file.isSourceOf); at >= 0 {
			outputs[file] = candidates[at]
			paired[file.source.path()] = true
		}
	}
	complaints := slices.Clone(c.Findings)
	c.forget(paired)
	for i := range c.butanes {
		if output, isPaired := outputs[&c.butanes[i]]; isPaired {
			c.compareWithOutput(c.butanes[i], output, complaints)
		}
	}
	c.butanes = slices.DeleteFunc(c.butanes, func(file butaneFile) bool { return paired[file.source.path()] })
}

// isSourceOf is given a MachineConfig whose file has the same stem.
func (f *butaneFile) isSourceOf(d document) bool {
	return d.Name == f.name || filepath.Dir(d.Source.path()) == filepath.Dir(f.source.path())
}

// compareWithOutput keeps Butane's complaints, but only as warnings: the output counts in any case.
func (c *Collection) compareWithOutput(file butaneFile, output document, complaints finding.List) {
	for _, f := range complaints {
		switch {
		case f.File != file.source.path():
		case f.Code == finding.CodeButaneWarning:
			c.Findings = append(c.Findings, f)
		case f.Code == finding.CodeButane:
			message := f.Message + ", so " + output.Source.path() + " counts without being compared with this file"
			c.report(finding.CodeButaneWarning, f.Place, message, f.Remedy)
		}
	}
	if file.made == nil {
		return
	}
	if field, differs := butane.Difference(file.made, output.Source.root); differs {
		message := "this is not what " + file.source.path() + " makes now, and it is this file that counts"
		c.report(finding.CodeStaleOutput, output.At(field), message, "run butane again")
	}
}
