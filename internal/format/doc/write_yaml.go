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

// plainKeys reports whether a map's keys need no quotes, and sort by their bytes.
// The library has an order of its own unless keys part at a letter.
func plainKeys(m *Node) bool {
	const longestSimpleKey = 128
	for i := range m.Items {
		key, at := m.Items[i].Key, 0
		if len(key) > longestSimpleKey || !isBare(key, foldColumn) {
			return false
		}
		if i == 0 {
			continue
		}
		before := m.Items[i-1].Key
		for at < len(before) && before[at] == key[at] {
			at++
		}
		if at < len(before) && !isLetter(key[at]) {
			return false
		}
	}
	return true
}

// oneLine spells a value that starts at the given column, if it surely stays bare on that line.
func oneLine(n *Node, column int) (string, bool) {
	const safeDigits = 18
	switch n.Kind {
	case Null:
		return "null", true
	case Bool:
		return n.Text, true
	case Number:
		return n.Text, len(n.Text) <= safeDigits && strings.Trim(n.Text, "0123456789") == ""
	case List:
		return "[]", len(n.Items) == 0
	case Map:
		return "{}", len(n.Items) == 0
	}
	if n.Text == "" {
		return `""`, true
	}
	return n.Text, isBare(n.Text, column)
}

func isBare(s string, column int) bool {
	if s == "" || s[len(s)-1] == ':' || s[len(s)-1] == ' ' || !startsAsString(s) {
		return false
	}
	for i := plainPrefix(s); i < len(s); i++ {
		if isPrintableASCII(s[i]) {
			continue
		}
		mayFold := column+len(s) > foldColumn
		if s[i] != ' ' || mayFold || s[i-1] == ':' || s[i+1] == '#' {
			return false
		}
	}
	return true
}

// isPrintableASCII leaves out the space.
func isPrintableASCII(c byte) bool { return c >= '!' && c <= '~' }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// startsAsString reports whether s is surely no keyword, number, date or YAML syntax.
func startsAsString(s string) bool {
	const digits, inNumbersAndDates = "0123456789", "0123456789abcdefABCDEFxXoOpPtTzZ_.,:+- "
	if isDigit(s[0]) {
		isVersion := strings.Count(s, ".") > 1 && strings.Trim(s, digits+".") == ""
		return isVersion || strings.Trim(s, inNumbersAndDates) != ""
	}
	return s[0] == '/' || (isLetter(s[0]) && !isKeyword(s))
}

// isLiteral reports whether the library writes s as a block with no hint but "-".
func isLiteral(s string) bool {
	if !strings.Contains(s, "\n") || s[0] == ' ' || s[0] == '\n' ||
		strings.HasSuffix(s, " ") || strings.HasSuffix(s, "\n\n") || strings.Contains(s, " \n") {
		return false
	}
	for i := range len(s) {
		if c := s[i]; c > '~' || (c < ' ' && c != '\n') {
			return false
		}
	}
	return true
}

func isLetter(c byte) bool { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') }

func isKeyword(s string) bool {
	if len(s) > len("false") {
		return false
	}
	switch strings.ToLower(s) {
	case "y", "n", "yes", "no", "on", "off", "true", "false", "null":
		return true
	}
	return false
}
