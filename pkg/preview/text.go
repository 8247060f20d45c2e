package preview

import (
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
)

// verdict answers in one line whether the change is sound, and what it costs.
func (r *Report) verdict() string {
	var errorCount, warningCount int
	for _, f := range r.Findings {
		switch f.Severity {
		case finding.Error:
			errorCount++
		case finding.Warning:
			warningCount++
		}
	}
	var refusing, dearest []string
	for _, pool := range r.Pools {
		if pool.Refused {
			refusing = append(refusing, pool.Name)
		} else if pool.Cost == r.Cost {
			dearest = append(dearest, pool.Name)
		}
	}
	var parts []string
	if errorCount > 0 {
		parts = append(parts, report.Count(errorCount, "error"))
	}
	if warningCount > 0 {
		parts = append(parts, report.Count(warningCount, "warning"))
	}
	if len(refusing) > 0 {
		parts = append(parts, "refused by "+inWords(refusing))
	}
	switch {
	case len(dearest) > 0 && r.Cost == noCost():
		parts = append(parts, "changes "+inWords(dearest)+" with no disruption")
	case len(dearest) > 0:
		parts = append(parts, "costs a "+r.Cost+" in "+inWords(dearest))
	case r.Sound:
		parts = append(parts, "no node changes")
	}
	text := strings.Join(parts, "; ")
	switch {
	case !r.Sound:
		return "Not sound: " + text
	case r.Partial && r.Cost != "reboot":
		return "Sound: " + text + ", as far as can be seen"
	}
	return "Sound: " + text
}

func inWords(list []string) string {
	const most = 10
	return report.InWords(list, most)
}

// Text formats the report for a person, with ANSI colours if colour is set.
// Control characters in the content are shown, never sent to the terminal.
func (r *Report) Text(colour bool) string {
	text := terminal.Line(r.verdict()) + "\n"
	for _, list := range []finding.List{r.Findings, r.Assumed} {
		if len(list) > 0 {
			text += list.Error() + "\n"
		}
	}
	for _, pool := range r.Pools {
		text += "\n" + pool.steps() + pool.differences(colour)
	}
	return text
}

// steps returns the pool's heading and its plan.
func (p *Pool) steps() string { return (&plan.Plan{Pools: []plan.Pool{p.Pool}}).Text() }

// differences returns the decoded changes, without the heading that steps has.
func (p *Pool) differences(colour bool) string {
	alone := diff.Report{Pools: []diff.Pool{{Name: p.Name, Changes: p.Changes}}}
	_, changes, _ := strings.Cut(alone.Text(colour), "\n")
	return changes
}
