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
	c.table(r.Pools)
	// The findings take half of the room at most. The pools share the rest, but for a part kept for what follows.
	isNote := func(f finding.Finding) bool { return f.Severity == finding.Note }
	caveats := slices.DeleteFunc(slices.Clone(r.Assumed), isNote)
	c.list(slices.Concat(r.Findings, r.Unread, caveats), left()/2)
	kept := left() / 8
	for i, pool := range r.Pools {
		share := (left() - kept) / (len(r.Pools) - i)
		summary := "Pool " + pool.Name + ": steps and " + report.Count(len(pool.Changes), "difference")
		c.fold(summary, "diff", pool.steps()+pool.differences(false), share)
	}
	if r.IfEnforced != nil {
		c.fold(ifEnforced+r.IfEnforced.verdict(), "diff", r.IfEnforced.details(false), left()/2)
	}
	c.fold("What is assumed", "text", without(r.Assumed, caveats).Error(), left())
}

func (c *comment) finish() string {
	if c.isCut {
		c.WriteString(cutNotice)
	}
	return c.String()
}

// table has a row for each pool, and leaves out a column that is empty for all.
func (c *comment) table(pools []Pool) {
	if len(pools) == 0 {
		return
	}
	rows := [][]string{{"Pool", "Before", "After", "Cost", "Nodes"}, slices.Repeat([]string{"---"}, 5)}
	for _, pool := range pools {
		rows = append(rows, pool.cells())
	}
	lines := make([]string, len(rows))
	for column := range rows[0] {
		if slices.ContainsFunc(rows[2:], func(row []string) bool { return row[column] != "" }) {
			for i, row := range rows {
				lines[i] += "| " + cmp.Or(row[column], "-") + " "
			}
		}
	}
	c.add("\n")
	for _, line := range lines {
		c.add(line + "|\n")
	}
}

func (p *Pool) cells() []string {
	cost := p.Cost
	switch {
	case p.Refused:
		cost = "refused"
	case p.Empty:
		cost = "none: it has no nodes"
	case p.Paused:
		cost += ", once resumed"
	}
	return []string{
		markdown.CodeCell(p.Name), markdown.CodeCell(p.From), markdown.CodeCell(p.To),
		cost, markdown.Text(inWords(p.Nodes)),
	}
}

// comment is Markdown that stays within the limit. Whatever it leaves out, it leaves out whole.
type comment struct {
	strings.Builder
	isCut bool
}

func (c *comment) room() int { return commentLimit - len(cutNotice) - c.Len() }

func (c *comment) add(text string) { c.addWithin(text, c.room()) }

func (c *comment) addWithin(text string, room int) (fits bool) {
	if len(text) > min(room, c.room()) {
		c.isCut = true
		return false
	}
	c.WriteString(text)
	return true
}

// list puts the errors first.
func (c *comment) list(findings finding.List, room int) {
	if len(findings) == 0 {
		return
	}
	c.add("\n")
	end := c.Len() + room
	for _, lines := range told(inOrder(findings)) {
		bullet := "- "
		for _, line := range lines {
			if !c.addWithin(bullet+markdown.Text(line)+"\n", end-c.Len()) {
				break
			}
			bullet = "  - "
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
