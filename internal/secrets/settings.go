package secrets

import "strings"

// setting is a name in a line, and what follows it.
type setting struct {
	// before is the line up to the name, and value is all of it after the separator.
	before, name, separator, value string
	// startsLine allows for a list's dash, a quote, and a setting that is commented out.
	startsLine, isInComment bool
}

// maskSettings hides the values of a line's settings and flags that are named like secrets.
// named is as in openValue, from the line before.
func maskSettings(line string, named bool) (string, openValue) {
	if !named && !mayNameSecret(line) {
		return line, openValue{}
	}
	var (
		shown  strings.Builder
		open   openValue
		copied int
	)
	margin := len(line) - len(strings.TrimLeft(line, " \t-\"'#;"))
	isComment := strings.HasPrefix(line[indentOf(line):], "# ")
	for next := 0; next < len(line); {
		s := settingAt(line, next)
		s.startsLine, s.isInComment = len(s.before) <= margin, isComment
		next = len(s.before) + len(s.name)
		switch {
		case strings.EqualFold(s.name, "name") && s.isAssignment():
			named = isSecretName(settingAt(s.value, 0).name)
			open.named = named
			continue
		case named && strings.EqualFold(s.name, "value"):
		case !isSecretName(s.name) || !s.givesValue() || startsPlainly(s.value):
			continue
		}
		var length int
		length, open = s.extent()
		if length == 0 || isPlainValue(s.value[:length]) {
			continue
		}
		start := len(line) - len(s.value)
		shown.WriteString(line[copied:start] + Hidden)
		copied = start + length
		next = copied
	}
	return shown.String() + line[copied:], open
}

// settingAt reads the first name at or after an index. The name is empty at the line's end.
func settingAt(line string, index int) setting {
	rest := strings.TrimLeftFunc(line[index:], func(r rune) bool { return !isNameRune(r) })
	after := strings.TrimLeftFunc(rest, isNameRune)
	value := strings.TrimLeft(strings.TrimLeft(after, `\"']`), " \t")
	if value != "" && strings.ContainsAny(value[:1], "=:>,") {
		value = strings.TrimLeft(strings.TrimPrefix(value[1:], ">"), " \t")
	}
	return setting{
		before: line[:len(line)-len(rest)], name: rest[:len(rest)-len(after)],
		separator: after[:len(after)-len(value)], value: value,
	}
}

func isNameRune(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' || r == '-' || r == '.'
}

func (s setting) isAssignment() bool { return strings.ContainsAny(s.separator, "=:") }

func (s setting) isFlag() bool { return strings.HasPrefix(s.name, "-") }

func (s setting) isElement() bool { return strings.HasSuffix(s.before, "<") && s.separator == ">" }

// givesValue tells a setting from a path, a sentence or a label's key that only mentions a secret.
func (s setting) givesValue() bool {
	const longestLabel = 320
	isBareKey := strings.EqualFold(s.name, "key")
	switch {
	case isBareKey && hasSuffix(s.before, "- ", "-F "):
		return false // a toleration's, or the tag of an audit rule
	case isBareKey && strings.Contains(firstWord(s.value[:min(len(s.value), longestLabel)]), ".io/"):
		return false
	case s.name == "authorization" && s.value == "":
		return false // the kubelet's section, and not HTTP's header
	case s.isAssignment(), s.isElement(), s.isFlag():
		return true
	case s.separator == "" || strings.Trim(s.separator, " \t") != "":
		return false
	case s.isInComment:
		return s.startsLine
	}
	return s.startsLine || (!isBareKey && !hasSuffix(s.before, "/", "$"))
}

// extent returns how much of the line's rest is the value, and how the value may go on below.
func (s setting) extent() (length int, open openValue) {
	if s.isFlag() || (!s.isAssignment() && !s.isElement() && !s.startsLine) {
		return s.wordExtent()
	}
	open.nextLine = strings.HasSuffix(s.value, `\`) && s.startsLine
	open.quote = unclosedQuote(s.value)
	if s.isElement() && !strings.Contains(s.value, "</") {
		open.quote = "</"
	}
	if s.startsLine {
		open.isBlock, open.isList = true, s.value == ""
		open.indent = len(strings.TrimRight(s.before, `"'#;`))
	}
	return len(s.value), open
}

// wordExtent is extent within a command, where the value is one word.
func (s setting) wordExtent() (length int, open openValue) {
	switch {
	case s.value == `\`, s.value == "" && s.startsLine:
		return 0, openValue{nextLine: true}
	case s.isAssignment() || s.isFlag() || !strings.HasPrefix(s.value, "-"):
		return len(firstWord(s.value)), open
	case strings.Contains(s.name, "."):
		return len(s.value), open // as in iscsiadm's "-n node.session.auth.password -v VALUE"
	}
	return 0, open // as in "oc get secret -n NAMESPACE"
}

// firstWord returns a command's first word, with its quotes.
func firstWord(text string) string {
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == ' ' || c == '\t':
			return text[:i]
		}
	}
	return text
}

// unclosedQuote returns the quote that a value opens and does not close, or "".
func unclosedQuote(value string) string {
	for _, quote := range []string{`"""`, "'''", `"`, "'"} {
		if rest, opens := strings.CutPrefix(value, quote); opens {
			if strings.Contains(rest, quote) {
				return ""
			}
			return quote
		}
	}
	return ""
}
