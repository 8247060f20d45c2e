package doc

import "strings"

// These tell the values that the YAML library can spell in only one way.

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

// oneLine spells a value that starts at the given column, if it surely stays on that line.
func oneLine(n *Node, column int) (string, bool) {
	switch n.Kind {
	case Null:
		return "null", true
	case Bool:
		return n.Text, true
	case Number:
		return n.Text, isShortNumber(n.Text)
	case List:
		return "[]", len(n.Items) == 0
	case Map:
		return "{}", len(n.Items) == 0
	}
	if isShortNumber(n.Text) { // or is empty
		return `"` + n.Text + `"`, true
	}
	return n.Text, isBare(n.Text, column)
}

func isShortNumber(s string) bool {
	const safeDigits = 18
	return len(s) <= safeDigits && strings.Trim(s, "0123456789") == ""
}

func isBare(s string, column int) bool {
	if s == "" || s[len(s)-1] == ':' || s[len(s)-1] == ' ' || !startsAsString(s) {
		return false
	}
	for i := range len(s) {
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
