// Package markdown writes users' text into GitHub's and GitLab's Markdown, so that it stays text.
package markdown

import (
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
)

// Text returns one line that reads as text does, in a paragraph, a heading, a list or a table's cell.
// It makes no markup, mentions nobody, and is no quick action.
func Text(text string) string {
	const markup = "\\`*_~[]<>|&$#!"
	text = terminal.Cell(strings.TrimLeft(text, " "))
	opener := blockOpener(text)
	var b strings.Builder
	for i, r := range text {
		if i == opener || strings.ContainsRune(markup, r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		if r == '@' && (i == 0 || !isAlphanumeric(text[i-1])) {
			b.WriteString("&#8288;") // a word joiner; a backslash does not stop a mention
		}
	}
	return b.String()
}

// blockOpener returns the index of the character that would start a list, a rule or a quick action, or -1.
func blockOpener(line string) int {
	if strings.IndexAny(line, "-+=/") == 0 {
		return 0
	}
	rest := strings.TrimLeft(line, "0123456789")
	if strings.HasPrefix(rest+" ", ". ") || strings.HasPrefix(rest+" ", ") ") {
		return len(line) - len(rest)
	}
	return -1
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

// Code returns text as a code span on one line. Empty text stays empty.
func Code(text string) string {
	if text == "" {
		return ""
	}
	text = terminal.Cell(text)
	if strings.Trim(text, "` ") != text {
		text = " " + text + " " // a reader takes one space from each end
	}
	ticks := strings.Repeat("`", longestTicks(text)+1)
	return ticks + text + ticks
}

// CodeCell is [Code] for a table's cell, where a pipe would end the cell even within a span.
func CodeCell(text string) string { return strings.ReplaceAll(Code(text), "|", `\|`) }

// Fence returns text as a fenced block that no line of it can close. It ends with a newline, and must start a line.
func Fence(language, text string) string {
	const shortest = 3
	text = strings.TrimSuffix(terminal.Text(text), "\n")
	ticks := strings.Repeat("`", max(shortest, longestTicks(text)+1))
	return ticks + language + "\n" + text + "\n" + ticks + "\n"
}

func longestTicks(text string) int {
	longest := 0
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return longest
}
