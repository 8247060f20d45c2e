package templates

import (
	"bytes"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// Nearly all of a template is one literal block at its end, which the YAML library reads a character at a time. So only
// the lines before the block are parsed, with a stand-in for it.
// BenchmarkParseEntry shows what that earns, and FuzzParseEntry that it changes nothing.

// standIn is a block's text that no template has: Unicode leaves it to private use.
const standIn = "\uE001\n"

func parseEntry(text []byte) (*doc.Node, *doc.Error) {
	if root := parseAroundBlock(text); root != nil {
		return root, nil
	}
	return parseWhole(text)
}

func parseWhole(text []byte) (*doc.Node, *doc.Error) {
	docs, err := doc.Parse(text)
	if len(docs) == 0 {
		return &doc.Node{}, err
	}
	return &docs[0].Root, nil
}

// parseAroundBlock returns nil unless the text's first literal block is plain ASCII, and runs to its end.
func parseAroundBlock(text []byte) *doc.Node {
	const header = ": |\n"
	head, block, _ := bytes.Cut(text, []byte(header))
	margin := block[:len(block)-len(bytes.TrimLeft(block, " "))]
	content, ok := dedent(block, margin)
	if !ok || bytes.Contains(head, []byte(standIn)) {
		return nil
	}
	docs, err := doc.Parse(slices.Concat(head, []byte(header), margin, []byte(standIn)))
	if err != nil || len(docs) != 1 || !fillIn(&docs[0].Root, content) {
		return nil
	}
	return &docs[0].Root
}

// dedent returns a literal block's content: its lines without the margin, and with at most one line end at its end.
func dedent(block, margin []byte) (string, bool) {
	first := block[len(margin):]
	if len(margin) == 0 || len(first) == 0 || first[0] == '\n' || first[0] == '\t' || !isPlainASCII(block) {
		return "", false
	}
	var content strings.Builder
	content.Grow(len(block))
	for line := range bytes.Lines(block) {
		rest, isIndented := bytes.CutPrefix(line, margin)
		if !isIndented {
			rest = bytes.TrimLeft(line, " ")
		}
		if !isIndented && len(rest) > 0 && rest[0] != '\n' {
			return "", false
		}
		content.Write(rest)
	}
	whole := content.String()
	return whole[:min(len(strings.TrimRight(whole, "\n"))+1, len(whole))], true
}

func isPlainASCII(text []byte) bool {
	for _, c := range text {
		if (c < ' ' || c > '~') && c != '\n' && c != '\t' {
			return false
		}
	}
	return true
}

// fillIn puts the content in place of the stand-in, and reports whether that was a literal block of its own.
func fillIn(n *doc.Node, content string) bool {
	if n.Literal && n.Text == standIn {
		n.Text = content
		return true
	}
	for i := range n.Items {
		if fillIn(&n.Items[i], content) {
			return true
		}
	}
	return false
}
