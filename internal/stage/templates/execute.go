package templates

import (
	"bytes"
	"errors"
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

func (f *file) run(data *Data) *outcome {
	f.once.Do(f.prepare)
	if f.fixed != nil {
		return f.fixed
	}
	var out boundedWriter
	out.Grow(len(f.text) + len(f.text)/4)
	if err := f.template.Execute(&out, *data); err != nil {
		return &outcome{failure: f.templateFault(err)}
	}
	return f.read(out.Bytes())
}

func (f *file) prepare() {
	if !strings.Contains(f.text, "{{") {
		f.fixed = f.read([]byte(f.text))
		return
	}
	var err error
	if f.template, err = template.New(f.path).Funcs(functions()).Parse(f.text); err != nil {
		f.fixed = &outcome{failure: f.templateFault(err)}
		return
	}
	for _, t := range f.template.Templates() {
		countSteps(t.Root)
	}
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

var errEndless = errors.New("it is past the limit of 20000 blocks run: the template calls itself, or loops without end")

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
