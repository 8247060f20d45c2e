package preview

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/markdown"
	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	// commentLimit is GitHub's 65,536 characters, less room for what a workflow adds.
	commentLimit = 65_000
	cutNotice    = "\n_This report is cut to fit a comment. Run `bootstrap-render preview` for all of it._\n"
)

// Markdown formats the report as a pull request's comment: the verdict first, and the details folded.
// It is cut to fit GitHub's limit, with a last line that says so. No text from the input becomes markup.
func (r *Report) Markdown() string {
	var c comment
	c.add("### " + markdown.Text(r.verdict()) + "\n")
	c.details(r, c.room())
	return c.finish()
}

// details adds all but the verdict, within the room.
func (c *comment) details(r *Report, room int) {
	end := c.Len() + room
	left := func() int { return end - c.Len() }
	if len(r.Pools) > 0 {
		c.add("\n| Pool | Before | After | Cost | Nodes |\n|---|---|---|---|---|\n")
	}
	for _, pool := range r.Pools {
		c.add(pool.row())
	}
	// The findings take half of the room at most. The pools share the rest, but for a part kept for what follows.
	c.list(slices.Concat(r.Findings, r.Unread), left()/2)
	kept := left() / 8
	for i, pool := range r.Pools {
		share := (left() - kept) / (len(r.Pools) - i)
		poolEnd := c.Len() + share
		c.fold("Pool "+pool.Name+": steps", "text", pool.steps(), share/2)
		summary := "Pool " + pool.Name + ": " + report.Count(len(pool.Changes), "difference")
		c.fold(summary, "diff", pool.differences(false), poolEnd-c.Len())
	}
	if r.IfEnforced != nil {
		c.fold(ifEnforced+r.IfEnforced.verdict(), "diff", r.IfEnforced.details(false), left()/2)
	}
	c.fold("What is assumed", "text", r.Assumed.Error(), left())
}

func (c *comment) finish() string {
	if c.isCut {
		c.WriteString(cutNotice)
	}
	return c.String()
}

func (p *Pool) row() string {
	cost := p.Cost
	switch {
	case p.Refused:
		cost = "refused"
	case p.Empty:
		cost = "none: it has no nodes"
	case p.Paused:
		cost += ", once resumed"
	}
	cells := []string{
		markdown.CodeCell(p.Name), markdown.CodeCell(p.From), markdown.CodeCell(p.To),
		cost, markdown.Text(inWords(p.Nodes)),
	}
	for i, cell := range cells {
		cells[i] = cmp.Or(cell, "-")
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

// comment is Markdown that stays within the limit. Whatever it leaves out, it leaves out whole.
type comment struct {
	strings.Builder
	isCut bool
}

func (c *comment) room() int { return commentLimit - len(cutNotice) - c.Len() }

func (c *comment) add(text string) { c.addWithin(text, c.room()) }

func (c *comment) addWithin(text string, room int) {
	if len(text) > min(room, c.room()) {
		c.isCut = true
		return
	}
	c.WriteString(text)
}

// list puts the errors first.
func (c *comment) list(findings finding.List, room int) {
	if len(findings) == 0 {
		return
	}
	c.add("\n")
	end := c.Len() + room
	for _, severity := range []finding.Severity{finding.Error, finding.Warning, finding.Note} {
		for _, f := range findings {
			if f.Severity == severity {
				c.addWithin("- "+markdown.Text(f.String())+"\n", end-c.Len())
			}
		}
	}
}

// fold adds text under a summary, and drops its last lines until it fits the room.
func (c *comment) fold(summary, language, text string, room int) {
	const ellipsis = "…\n"
	if text == "" {
		return
	}
	folded := func(text string) string {
		return "\n<details><summary>" + html.EscapeString(terminal.Cell(summary)) + "</summary>\n\n" +
			markdown.Fence(language, text) + "\n</details>\n"
	}
	block := folded(text)
	for len(block) > room && text != "" {
		c.isCut = true
		keep := max(len(text)/2, len(text)-(len(block)-room)-len(ellipsis))
		text = text[:strings.LastIndexByte(text[:keep], '\n')+1]
		block = folded(text + ellipsis)
	}
	c.addWithin(block, room)
}
