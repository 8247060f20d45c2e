package lint

import (
	"path"
	"slices"
	"strings"
)

// execPrefixes are the marks before a command's program that change how systemd runs it.
const execPrefixes = "-@:+!"

// command is one command of an Exec setting.
type command struct {
	prefixes, program string
	arguments         []string
}

// mayFail reports whether systemd carries on if the command fails, or cannot be parsed.
func (c command) mayFail() bool { return strings.Contains(c.prefixes, "-") }

// isPrivileged reports whether the command runs as root, whatever the unit's User.
func (c command) isPrivileged() bool { return strings.ContainsAny(c.prefixes, "+!") }

// firstProgram looks through "env PROGRAM" and "sh -c 'PROGRAM ...'", either of which runs a script with no "#!".
func (c command) firstProgram() (program string, byShell bool) {
	switch base := path.Base(c.program); {
	case base == "env":
		isProgram := func(word string) bool { return !strings.HasPrefix(word, "-") && !strings.Contains(word, "=") }
		if i := slices.IndexFunc(c.arguments, isProgram); i >= 0 {
			return c.arguments[i], true
		}
	case (base == "sh" || base == "bash") && len(c.arguments) > 1 && isScriptFlag(c.arguments[0]):
		script := strings.TrimPrefix(strings.TrimSpace(c.arguments[1]), "exec ")
		first, _, _ := strings.Cut(script, " ")
		return strings.TrimSuffix(first, ";"), true
	}
	return c.program, false
}

func isScriptFlag(word string) bool {
	return strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--") && strings.Contains(word, "c")
}

// parseCommands splits an Exec setting at each lone semicolon, and reports whether its quotes are balanced.
func parseCommands(line string) (commands []command, balanced bool) {
	isFirst := true
	for {
		line = strings.TrimLeft(line, " \t")
		if line == "" {
			return commands, true
		}
		word, rest, closed := cutWord(line)
		isSeparator := line[:len(line)-len(rest)] == ";"
		switch {
		case isSeparator:
		case isFirst:
			program := strings.TrimLeft(word, execPrefixes)
			commands = append(commands, command{prefixes: strings.TrimSuffix(word, program), program: program})
		default:
			last := &commands[len(commands)-1]
			last.arguments = append(last.arguments, word)
		}
		if !closed {
			return commands, false
		}
		line, isFirst = rest, isSeparator
	}
}

// cutWord returns a line's first word without its quotes. A backslash protects the next byte, in quotes too.
func cutWord(line string) (word, rest string, closed bool) {
	var text []byte
	var quote byte
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && i+1 < len(line):
			i++
			text = append(text, line[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && (c == ' ' || c == '\t'):
			return string(text), line[i:], true
		default:
			text = append(text, c)
		}
	}
	return string(text), "", quote == 0
}
