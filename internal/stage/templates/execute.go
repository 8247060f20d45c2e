package templates

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
)

// outcome is what one template gave.
type outcome struct {
	// blank is set if it gave only white space, and so leaves an earlier overlay's in place.
	blank bool
	// config holds its one file or unit, unless it is an extension.
	config ignition.Config
	// failure is why it did not run, and invalid why its text is no file or unit.
	// The second matters only if no later overlay replaces it.
	failure, invalid *fault
}

type fault struct {
	line           int
	field, message string
}

// run runs the template with dot as its ".". The template is parsed the first time.
func (f *file) run(dot any) *outcome {
	f.once.Do(f.prepare)
	if f.fixed != nil {
		return f.fixed
	}
	var out boundedWriter
	out.Grow(len(f.text) + len(f.text)/4)
	if err := f.template.Execute(&out, dot); err != nil {
		return &outcome{failure: f.templateFault(err)}
	}
	if last := f.last.Load(); last != nil && bytes.Equal(last.text, out.Bytes()) {
		return last.outcome
	}
	ran := &printed{out.Bytes(), f.read(out.Bytes())}
	f.last.Store(ran)
	return ran.outcome
}

// printed is a template's text, and what that reads as.
type printed struct {
	text    []byte
	outcome *outcome
}

func (f *file) prepare() {
	if !bytes.Contains(f.text, []byte("{{")) {
		f.fixed = f.read(f.text)
		return
	}
	f.mentioned = template.FuncMap{}
	for name, function := range functions() {
		if bytes.Contains(f.text, []byte(name)) {
			f.mentioned[name] = function
		}
	}
	parsed, err := f.parse(nil)
	if err != nil {
		f.fixed = &outcome{failure: f.templateFault(err)}
		return
	}
	for _, t := range parsed.Templates() {
		countSteps(t.Root)
	}
	f.template = parsed
}

func (f *file) parse(lacking []string) (*template.Template, error) {
	offered := maps.Clone(f.mentioned)
	for _, name := range lacking {
		delete(offered, name)
	}
	return template.New(f.path).Funcs(offered).Parse(string(f.text))
}

func (f *file) mentions(name string) bool { return f.mentioned[name] != nil }

// runWithout is run for a build that lacks some of the functions.
func (f *file) runWithout(lacking []string, data Data) *outcome {
	f.once.Do(f.prepare)
	if slices.ContainsFunc(lacking, f.mentions) {
		if _, err := f.parse(lacking); err != nil {
			return &outcome{failure: f.templateFault(err)}
		}
	}
	return f.run(data)
}

// templateFault takes the line out of "template: NAME:LINE:COLUMN: message".
func (f *file) templateFault(err error) *fault {
	rest, ok := strings.CutPrefix(err.Error(), "template: "+f.path+":")
	if !ok {
		return &fault{message: err.Error()}
	}
	position, message, _ := strings.Cut(rest, ": ")
	digits, _, _ := strings.Cut(position, ":")
	line, _ := strconv.Atoi(digits) // 0 if it gives none
	message = strings.TrimPrefix(message, "executing "+strconv.Quote(f.path)+" ")
	for _, quoting := range []string{"can't iterate over", "if/with can't use"} {
		if before, _, ok := strings.Cut(message, quoting); ok {
			message = before + quoting + " this value"
		}
	}
	return &fault{line: line, message: message}
}

// countSteps has every block start with an empty write, which boundedWriter
// counts. That ends loops and recursion even where they print nothing.
func countSteps(list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		var branch *parse.BranchNode
		switch n := node.(type) {
		case *parse.IfNode:
			branch = &n.BranchNode
		case *parse.RangeNode:
			branch = &n.BranchNode
		case *parse.WithNode:
			branch = &n.BranchNode
		default:
			continue
		}
		countSteps(branch.List)
		countSteps(branch.ElseList)
	}
	list.Nodes = append([]parse.Node{&parse.TextNode{NodeType: parse.NodeText}}, list.Nodes...)
}

const maxSteps = 20_000

var errEndless = errors.New(
	"it is past the limit of 20000 blocks run, so the template calls itself or loops without end")

type boundedWriter struct {
	bytes.Buffer
	steps int
}

func (w *boundedWriter) Write(p []byte) (int, error) {
	if len(p) == 0 {
		w.steps++
	}
	switch {
	case w.steps > maxSteps:
		return 0, errEndless
	case w.Len()+len(p) > doc.MaxSize:
		return 0, errTooLong
	}
	return w.Buffer.Write(p)
}
