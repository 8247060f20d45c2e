package inject

import (
	"slices"
	"strings"
)

// word is a shell word as it is written, with its quotes.
type word struct {
	text   string
	offset int
}

// bare returns the word without its quotes.
func (w word) bare() string { return strings.NewReplacer(`"`, "", `'`, "").Replace(w.text) }

// command is a simple command, from its name on.
type command []word

// commandsOf splits a bash script into its simple commands. It knows quotes, substitutions, comments,
// continued lines and here-documents, which is enough to tell a command from text that only looks like one.
func commandsOf(script string) []command {
	var (
		commands []command
		current  command
		// endings are the lines that end the here-documents which start on this line.
		endings []string
	)
	finish := func() {
		if name := slices.IndexFunc(current, isName); name >= 0 {
			commands = append(commands, current[name:])
		}
		current = nil
	}
	for at := 0; at < len(script); {
		switch rest := script[at:]; {
		case strings.HasPrefix(rest, "\\\n"):
			at += 2
		case rest[0] == ' ' || rest[0] == '\t':
			at++
		case rest[0] == '#':
			comment, _, _ := strings.Cut(rest, "\n")
			at += len(comment)
		case rest[0] == '\n':
			finish()
			at += 1 + documentsLength(rest[1:], endings)
			endings = nil
		case strings.ContainsRune(operators, rune(rest[0])):
			finish()
			at++
		default:
			next := word{rest[:wordLength(rest)], at}
			current = append(current, next)
			if ending := documentEnding(current); ending != "" {
				endings = append(endings, ending)
			}
			at += len(next.text)
		}
	}
	finish()
	return commands
}

const operators = ";&|()"

// isName is false for the keywords and assignments that may stand before a command's name.
func isName(w word) bool {
	keywords := []string{"if", "then", "elif", "else", "while", "until", "do", "time", "!", "{"}
	variable, _, isAssignment := strings.Cut(w.text, "=")
	isAssignment = isAssignment && !strings.ContainsAny(variable, `"'$-/`)
	return !isAssignment && !slices.Contains(keywords, w.text)
}

// wordLength returns the length of the word that text starts with, which is at least 1.
func wordLength(text string) int {
	var closers []byte
	for at := 0; at < len(text); at++ {
		c, innermost := text[at], byte(0)
		if len(closers) > 0 {
			innermost = closers[len(closers)-1]
		}
		switch {
		case len(closers) > 0 && c == innermost:
			closers = closers[:len(closers)-1]
		case innermost == '\'':
		case c == '\\' && len(closers) == 0 && at > 0 && strings.HasPrefix(text[at:], "\\\n"):
			return at
		case c == '\\':
			at++
		case c == '(' && at > 0 && (innermost == ')' || text[at-1] == '$' || (innermost == 0 && text[at-1] == '=')):
			closers = append(closers, ')')
		case c == '"' || c == '`' || (c == '\'' && innermost != '"'):
			closers = append(closers, c)
		case c == '#' && innermost == ')' && strings.ContainsRune(" \t\n", rune(text[at-1])):
			comment, _, _ := strings.Cut(text[at:], "\n")
			at += len(comment)
		case len(closers) == 0 && at > 0 && strings.ContainsRune(" \t\n"+operators, rune(c)):
			return at
		}
	}
	return len(text)
}

// documentEnding returns the line that ends a here-document, if the last of the words completes its redirection.
func documentEnding(words command) string {
	last := len(words) - 1
	if last > 0 && (words[last-1].text == "<<" || words[last-1].text == "<<-") {
		return strings.TrimPrefix(words[last].bare(), `\`)
	}
	ending, isRedirection := strings.CutPrefix(words[last].bare(), "<<")
	if !isRedirection || !strings.HasPrefix(words[last].text, "<<") || strings.HasPrefix(ending, "<") {
		return ""
	}
	return strings.TrimLeft(ending, `-\`)
}

// documentsLength returns the length of the here-documents that text starts with.
func documentsLength(text string, endings []string) int {
	length := 0
	for line := range strings.Lines(text) {
		if len(endings) == 0 {
			break
		}
		length += len(line)
		if strings.TrimSpace(line) == endings[0] {
			endings = endings[1:]
		}
	}
	return length
}
