package doc

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"sigs.k8s.io/yaml"
)

// foldColumn is where the YAML library starts to break scalars at spaces.
const foldColumn = 80

// YAML returns the very bytes that sigs.k8s.io/yaml writes for the node, since
// a rendered name is a hash of them. That library takes tens of milliseconds
// for a MachineConfig, so entries with only one possible spelling are written
// here, and every other is handed to it at the same indentation. FuzzYAML holds
// the two together.
func (n *Node) YAML() ([]byte, error) {
	out := bytes.NewBuffer(make([]byte, 0, n.size()))
	err := n.WriteYAML(out)
	return out.Bytes(), err
}

// Sink takes text, and either cannot fail or keeps its error, as a bufio.Writer does.
type Sink interface {
	io.Writer
	io.StringWriter
}

// WriteYAML is [Node.YAML] for a caller that need not hold all of the text.
func (n *Node) WriteYAML(out Sink) error {
	w := yamlWriter{out: out}
	if n.Kind != Map || len(n.Items) == 0 || !plainKeys(n) {
		text, err := fromLibrary(n.JSON())
		_, _ = out.Write(text)
		return err
	}
	w.entries(n, 0)
	return w.err
}

func fromLibrary(json []byte) ([]byte, error) {
	out, err := yaml.JSONToYAML(json)
	if err != nil {
		return nil, errors.New("a text holds a control character that YAML cannot carry")
	}
	return out, nil
}

type yamlWriter struct {
	out Sink
	err error
}

func (w *yamlWriter) write(parts ...string) {
	for _, part := range parts {
		_, _ = w.out.WriteString(part)
	}
}

func (w *yamlWriter) indent(n int) {
	const spaces = "                "
	for ; n > 0; n -= len(spaces) {
		w.write(spaces[:min(n, len(spaces))])
	}
}

// entries writes a map whose first line the caller has indented.
func (w *yamlWriter) entries(m *Node, indent int) {
	for i := range m.Items {
		if i > 0 {
			w.indent(indent)
		}
		w.entry(&m.Items[i], indent)
	}
}

func (w *yamlWriter) entry(n *Node, indent int) {
	if text, ok := oneLine(n, indent+len(n.Key)+len(": ")); ok {
		w.write(n.Key, ": ", text, "\n")
		return
	}
	switch {
	case n.Kind == Map && plainKeys(n):
		w.write(n.Key, ":\n")
		w.indent(indent + 2)
		w.entries(n, indent+2)
	case n.Kind == List && plainItems(n, indent):
		w.list(n, indent)
	case n.Kind == String && isLiteral(n.Text):
		w.literal(n, indent)
	default:
		w.delegate(n, indent)
	}
}

// plainItems reports whether each item of a list stays on one line, or is a map with plain keys.
func plainItems(list *Node, indent int) bool {
	for i := range list.Items {
		item := &list.Items[i]
		if _, ok := oneLine(item, indent+len("- ")); !ok && (item.Kind != Map || !plainKeys(item)) {
			return false
		}
	}
	return true
}

func (w *yamlWriter) list(n *Node, indent int) {
	w.write(n.Key, ":\n")
	for i := range n.Items {
		item := &n.Items[i]
		w.indent(indent)
		w.write("- ")
		if text, ok := oneLine(item, indent+len("- ")); ok {
			w.write(text, "\n")
		} else {
			w.entries(item, indent+2)
		}
	}
}

func (w *yamlWriter) literal(n *Node, indent int) {
	text, closed := strings.CutSuffix(n.Text, "\n")
	if closed {
		w.write(n.Key, ": |\n")
	} else {
		w.write(n.Key, ": |-\n")
	}
	for line := range strings.SplitSeq(text, "\n") {
		if line != "" {
			w.indent(indent + 2)
		}
		w.write(line, "\n")
	}
}

// delegate has the library write the entry under as many parents as give it this indentation.
func (w *yamlWriter) delegate(n *Node, indent int) {
	wrapped := Node{Kind: Map, Items: []Node{*n}}
	for range indent / 2 {
		wrapped.Key = "a"
		wrapped = Node{Kind: Map, Items: []Node{wrapped}}
	}
	out, err := fromLibrary(wrapped.JSON())
	if err != nil {
		w.err = err
		return
	}
	for range indent / 2 {
		_, out, _ = bytes.Cut(out, []byte("\n"))
	}
	_, _ = w.out.Write(out[indent:])
}
