package diff

import (
	"cmp"
	"fmt"
	"strings"
)

// Text formats the report for a person, with ANSI colours if colour is set.
// Control characters in the content are shown, never sent to the terminal.
func (r *Report) Text(colour bool) string {
	if len(r.Pools) == 0 {
		return "no difference\n"
	}
	const bold, red, green, cyan = "1", "31", "32", "36"
	var b strings.Builder
	line := func(style, text string) {
		if text = visible(text); colour && style != "" {
			text = "\x1b[" + style + "m" + text + "\x1b[0m"
		}
		b.WriteString(text + "\n")
	}
	for i, pool := range r.Pools {
		if i > 0 {
			line("", "")
		}
		line(bold, fmt.Sprintf("pool %s: %s -> %s", pool.Name, cmp.Or(pool.From, "(none)"), cmp.Or(pool.To, "(none)")))
		for _, c := range pool.Changes {
			if c.Kind == field {
				line("", c.Name+": "+strings.Join(c.Details, "; "))
				continue
			}
			line(bold, fmt.Sprintf("%s %s: %s", c.Kind, c.Name, c.Action))
			for _, detail := range c.Details {
				line("", "  "+detail)
			}
			for text := range strings.Lines(c.Patch) {
				line(map[byte]string{'-': red, '+': green, '@': cyan}[text[0]], strings.TrimSuffix(text, "\n"))
			}
		}
	}
	return b.String()
}

// visible spells control characters as ^M and the like.
func visible(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
		case r < ' ' || r == 0x7f:
			b.WriteByte('^')
			r ^= 0x40
		case r >= 0x80 && r < 0xa0:
			r = '\uFFFD'
		}
		b.WriteRune(r)
	}
	return b.String()
}
