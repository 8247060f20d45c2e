package preview

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/changes"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
)

// Text formats the report for a person, with ANSI colours if colour is set.
// Control characters in the content are shown, never sent to the terminal.
func (r *Report) Text(colour bool) string { return headline(r.verdict(), colour) + r.details(colour) }

const ifEnforced = "A changed Policy only informs, so it is not in the verdict. Its effect if enforced: "

func (r *Report) details(colour bool) string {
	var text strings.Builder
	isLeftOut := func(f finding.Finding) bool { return f.Severity == finding.Note && f != r.assumption && !r.isVerbose }
	for _, lines := range told(slices.DeleteFunc(slices.Concat(r.Findings, r.Unread, r.Assumed), isLeftOut)) {
		text.WriteString(strings.Join(lines, "\n  ") + "\n")
	}
	// An update rewrites much of each config, and that would bury the reboots and the images to pull.
	hasDifferences := r.Update == "" || !r.isGo || r.isVerbose
	for _, pool := range r.Pools {
		text.WriteString("\n" + pool.steps())
		if hasDifferences {
			text.WriteString(pool.differences(colour))
		} else if n := len(pool.Changes); n > 0 {
			text.WriteString("  Add --verbose to see the " + report.Count(n, "difference") + " on its nodes.\n")
		}
	}
	if r.IfEnforced != nil {
		text.WriteString("\n" + ifEnforced + r.IfEnforced.Text(colour))
	}
	return text.String()
}

// told returns each finding's line, and after it a short one for each other file of which the same is said.
func told(findings finding.List) [][]string {
	var all [][]string
	firsts := map[finding.Finding]int{}
	for _, f := range findings {
		said := f
		said.File = ""
		if i, isSaid := firsts[said]; isSaid && f.File != "" && f.Line == 0 {
			all[i] = append(all[i], "the same for "+terminal.Cell(f.File))
			continue
		}
		firsts[said] = len(all)
		all = append(all, []string{f.String()})
	}
	return all
}

// steps returns the pool's heading and its plan. It leaves the causes that are differences to those.
func (p *Pool) steps() string {
	planned := p.Pool
	if planned.To == "" && planned.From != "" && !slices.ContainsFunc(p.Changes, isOfPool) {
		planned.To = "(new name not known)"
	}
	planned.Causes = slices.DeleteFunc(slices.Clone(p.Causes), func(cause plan.Cause) bool {
		return slices.ContainsFunc(p.Changes, func(c diff.Change) bool { return causeOf(c) == cause.Name })
	})
	own := plan.Plan{Pools: []plan.Pool{planned}}
	if p.Empty {
		return own.Text() + "  This pool has no nodes.\n"
	}
	return own.Text()
}

// causeOf names a difference as a plan does.
func causeOf(change diff.Change) string {
	const users = "spec.config.passwd"
	if strings.HasPrefix(change.Name, users) {
		return users
	}
	return change.Name
}

func isOfPool(change diff.Change) bool { return change.Kind == "pool" }

// differences returns the pool's diff, with each one's cost. The pool's heading is left to the steps,
// and a path is in its own heading alone.
func (p *Pool) differences(colour bool) string {
	costs := map[string]string{}
	for _, cause := range p.Causes {
		costs[cause.Name] = "costs a " + cause.Cost
		if cause.Cost == noCost() {
			costs[cause.Name] = "no disruption"
		}
	}
	shown := slices.Clone(p.Changes)
	for i := range shown {
		c := &shown[i]
		if _, hunks, found := strings.Cut(c.Patch, "\n@@"); found {
			c.Patch = "@@" + hunks
		}
		switch cost := costs[causeOf(*c)]; {
		case cost == "":
		case c.Kind == changes.FieldKind:
			c.Details = append(slices.Clone(c.Details), cost)
		default:
			c.Action += "; " + cost
		}
		delete(costs, causeOf(*c)) // a field may have several differences
	}
	own := diff.Report{Pools: []diff.Pool{{Changes: shown}}}
	_, text, _ := strings.Cut(own.Text(colour), "\n")
	return text
}
