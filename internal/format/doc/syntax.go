package doc

import (
	"bytes"
	"errors"
	"io"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// syntaxError rewords the YAML library's complaint, and names the usual causes.
func syntaxError(data []byte, err error) *Error {
	line, message := CutLine(strings.TrimPrefix(err.Error(), "yaml: "))
	if strings.Contains(message, "max depth") {
		return tooDeep(line)
	}
	line = faultyLine(data, line)
	if cause := usualCause(data, line); cause != nil {
		return cause
	}
	if strings.HasPrefix(message, "unknown anchor") { // the library quotes the value, which may be a secret
		return notYAML(line, "an alias names no anchor", "quote a value that starts with *")
	}
	return notYAML(line, message, "correct the YAML at or just before this line")
}

func notYAML(line int, message, remedy string) *Error {
	return &Error{Line: line, Message: "not valid YAML: " + message, Remedy: remedy}
}

// CutLine parts a YAML library's "line 7: message". With no such start, the line is 1.
func CutLine(complaint string) (line int, message string) {
	rest, hasLine := strings.CutPrefix(complaint, "line ")
	if !hasLine {
		return 1, complaint
	}
	number, message, _ := strings.Cut(rest, ": ")
	line, _ = strconv.Atoi(number) // the library wrote it
	return line, message
}

// faultyLine returns the first line at which the text fails as it does in full. The
// library names only the start of the enclosing block, which may be far above.
func faultyLine(data []byte, blockStart int) int {
	const worthSearching = 2 << 20
	if len(data) > worthSearching {
		return blockStart
	}
	// Of a block that starts on the first line, the library names the end and not the start.
	text := append([]byte("\n"), data...)
	var ends []int
	end := 1
	for line := range bytes.Lines(data) {
		end += len(line)
		ends = append(ends, end)
	}
	whole := complaint(text)
	return 1 + sort.Search(len(ends)-1, func(i int) bool { return complaint(text[:ends[i]]) == whole })
}

// complaint returns the library's error for a text, or "".
func complaint(text []byte) string {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		err := decoder.Decode(new(yaml.Node))
		if errors.Is(err, io.EOF) {
			return ""
		}
		if err != nil {
			return err.Error()
		}
	}
}

// usualCause looks for what pasting and merging leave behind, and returns nil if there is none.
func usualCause(data []byte, faulty int) *Error {
	number := 0
	for text := range bytes.Lines(data) {
		number++
		line := string(bytes.TrimLeft(text, " "))
		isNear := number >= faulty-1 && number <= faulty+1
		switch {
		case bytes.HasPrefix(text, []byte("```")), isNear && strings.HasPrefix(line, "```"):
			return notYAML(number, "it holds a Markdown fence", "remove the lines of backticks")
		case bytes.HasPrefix(text, []byte("<<<<<<< ")):
			return notYAML(number, "it holds a merge conflict", "resolve the conflict")
		case isNear && strings.Contains(line, "\x00"):
			return notYAML(number, "it is binary, or UTF-16 with no byte-order mark", "unpack it, or save it as UTF-8")
		case isNear && strings.Contains(line, ":\u00a0"):
			return notYAML(number, "a no-break space follows the key", "use a plain space")
		case isNear && strings.HasPrefix(line, "\t"):
			return notYAML(number, "the line is indented with a tab", "indent with spaces")
		case number >= faulty-1 && strings.HasPrefix(line, "\u00a0"):
			return notYAML(number, "the line is indented with no-break spaces", "indent with plain spaces")
		}
	}
	return nil
}
