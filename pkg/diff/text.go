package diff

import (
	"fmt"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
)

// The ANSI styles.
const (
	plain = ""
	bold  = "1"
	red   = "31"
	green = "32"
	cyan  = "36"
)

// page is text for a terminal.
type page struct {
	strings.Builder
	colour bool
}

func (p *page) line(style, text string) {
	text = terminal.Line(text)
	if p.colour && style != plain {
		text = "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	p.WriteString(text + "\n")
}

// Text formats the report for a person, with ANSI colours if colour is set.
// Control characters in the content are shown, never sent to the terminal.
func (r *Report) Text(colour bool) string { return r.format(&page{colour: colour}, (*page).inFull) }

// Summary is [Report.Text] with one line for each change, and no content.
func (r *Report) Summary() string { return r.format(&page{}, (*page).inOneLine) }

func (r *Report) format(p *page, write func(*page, Change)) string {
	if len(r.Pools) == 0 {
		return "no difference\n"
	}
	for i, pool := range r.Pools {
		if i > 0 {
			p.line(plain, "")
		}
		p.line(bold, pairs.Heading(pool.Name, pool.From, pool.To))
		for _, c := range pool.Changes {
			if c.Kind == fieldKind {
				p.line(plain, c.Name+": "+strings.Join(c.Details, "; "))
			} else {
				write(p, c)
			}
		}
	}
	return p.String()
}

func (c Change) heading() string { return fmt.Sprintf("%s %s: %s", c.Kind, c.Name, c.Action) }

func (p *page) inFull(c Change) {
	p.line(bold, c.heading())
	for _, detail := range c.Details {
		p.line(plain, "  "+detail)
	}
	for text := range strings.Lines(c.Patch) {
		p.line(styleOf(text), strings.TrimSuffix(text, "\n"))
	}
}

func (p *page) inOneLine(c Change) {
	text := c.heading()
	if c.Added+c.Removed > 0 {
		text += fmt.Sprintf(" (+%d -%d)", c.Added, c.Removed)
	}
	for _, detail := range c.Details {
		text += "; " + detail
	}
	p.line(plain, text)
}

func styleOf(patchLine string) string {
	switch patchLine[0] {
	case '-':
		return red
	case '+':
		return green
	case '@':
		return cyan
	}
	return plain
}
