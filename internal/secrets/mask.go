package secrets

import (
	"slices"
	"strings"
)

// Mask hides the secrets within a text, such as a file, a unit, a URL or a kernel argument.
func Mask(text string) string {
	return strings.Join(MaskLines(slices.Collect(strings.Lines(text))), "")
}

// MaskLines is [Mask] for a text's lines, with their ends. It returns a line for each line.
func MaskLines(lines []string) []string {
	masked := make([]string, len(lines))
	var open openValue
	for i, line := range lines {
		text := strings.TrimRight(line, "\r\n")
		shown := text
		switch {
		case strings.TrimSpace(text) == "":
		case open.takes(text):
			shown = text[:indentOf(text)] + Hidden
		default:
			shown, open = maskSettings(text, open.named)
			shown = maskShapes(shown)
			shown, open.isBase64 = maskBase64(shown)
			if end, isSecret := heredocEnd(text); isSecret {
				open = openValue{quote: end}
			}
		}
		if shown != text {
			line = shown + line[len(text):]
		}
		masked[i] = line
	}
	return masked
}

// openValue is a secret that may go on in the lines that follow. The zero value is none.
type openValue struct {
	// isBlock takes the lines that are indented past indent, as in YAML, JSON and INI files.
	// isList takes a YAML list at indent too.
	isBlock, isList bool
	indent          int
	// quote takes the lines up to the one that closes it.
	quote string
	// nextLine takes one line, and more for as long as they end with a backslash.
	nextLine bool
	// isBase64 takes the lines over which encoded text is wrapped.
	isBase64 bool
	// named says that a "name" has just named a secret, as in a pod's env, so that its "value" is one.
	named bool
}

// takes reports whether a line is part of the value, and notes whether more may follow.
func (v *openValue) takes(line string) bool {
	switch {
	case v.quote != "":
		if strings.Contains(line, v.quote) {
			*v = openValue{}
		}
		return true
	case v.isBase64 && isBase64Line(line):
		return true
	case v.nextLine:
		v.nextLine = strings.HasSuffix(line, `\`)
		return true
	case v.isList && indentOf(line) == v.indent:
		return strings.HasPrefix(line[v.indent:], "- ")
	}
	return v.isBlock && indentOf(line) > v.indent
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
