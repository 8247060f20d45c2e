package preview

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
	"github.com/bootstrap-render/bootstrap-render/internal/gitops"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
)

// The words that a verdict starts with.
const (
	sound    = "Sound"
	notSound = "Not sound"
	unknown  = "Unknown"
)

func (r *Report) word() string {
	switch {
	case r.Sound:
		return sound
	case r.Unknown:
		return unknown
	}
	return notSound
}

// verdict answers in one line whether the change is sound, and what it costs.
func (r *Report) verdict() string {
	parts := slices.Concat(r.updateInWords(), r.unreadInWords())
	for _, severity := range []finding.Severity{finding.Error, finding.Warning} {
		if n := count(r.Findings, severity); n > 0 {
			parts = append(parts, report.Count(n, string(severity)))
		}
	}
	return r.word() + ": " + strings.Join(append(parts, r.costInWords()...), "; ")
}

func count(findings finding.List, severity finding.Severity) int {
	isOther := func(f finding.Finding) bool { return f.Severity != severity }
	return len(slices.DeleteFunc(slices.Clone(findings), isOther))
}

func (r *Report) updateInWords() []string {
	switch {
	case r.Update == "":
		return nil
	case r.word() == notSound:
		return []string{"no-go for the update to " + r.Update}
	case r.Sound && r.isGo:
		return []string{"go for the update to " + r.Update}
	}
	return []string{"updates the cluster to " + r.Update}
}

func (r *Report) unreadInWords() []string {
	const most = 3
	var places []string
	for _, f := range r.Unread {
		place := f.Object
		isBuilt := strings.HasSuffix(f.File, gitops.BuiltSuffix) // its objects say more than its name
		if f.File != "" && (!isBuilt || place == "") {
			place = filepath.Base(f.File)
		}
		if place != "" && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	switch {
	case !r.Unknown:
		return nil
	case len(places) == 0:
		return []string{"cannot tell what the change does to nodes"}
	}
	return []string{"cannot tell the effect on nodes of " + report.InWords(places, most)}
}

func (r *Report) costInWords() []string {
	var refusing, dearest, empty, parts []string
	for _, pool := range r.Pools {
		switch {
		case pool.Refused:
			refusing = append(refusing, pool.Name)
		case pool.Empty:
			empty = append(empty, pool.Name)
		case pool.Cost == r.Cost:
			dearest = append(dearest, pool.Name)
		}
	}
	if len(refusing) > 0 {
		parts = append(parts, "refused by "+inWords(refusing))
	}
	switch {
	case len(dearest) > 0 && r.Cost == noCost():
		parts = append(parts, "changes "+inWords(dearest)+" with no disruption")
	case len(dearest) > 0:
		parts = append(parts, "costs a "+r.Cost+" in "+inWords(dearest))
	case len(empty) > 0:
		parts = append(parts, "changes "+inWords(empty)+", where there are no nodes")
	case r.Sound:
		parts = append(parts, "no node changes")
	}
	if r.Unknown && len(parts) > 0 {
		parts[0] = "what is known " + parts[0]
	}
	return parts
}

func inWords(list []string) string {
	const most = 10
	return report.InWords(list, most)
}

// headline returns a verdict's line, in the colour of its first word if colour is set.
func headline(verdict string, colour bool) string {
	line := terminal.Line(verdict)
	if !colour {
		return line + "\n"
	}
	word, _, _ := strings.Cut(verdict, ":")
	style := map[string]string{sound: "1;32", unknown: "1;33", notSound: "1;31"}[word]
	return "\x1b[" + style + "m" + line + "\x1b[0m\n"
}

// Text formats the report for a person, with ANSI colours if colour is set.
// Control characters in the content are shown, never sent to the terminal.
func (r *Report) Text(colour bool) string { return headline(r.verdict(), colour) + r.details(colour) }

const ifEnforced = "A changed Policy only informs. Outside the verdict, if enforced: "

func (r *Report) details(colour bool) string {
	var text strings.Builder
	for _, f := range slices.Concat(r.Findings, r.Unread, r.Assumed) {
		if f.Severity != finding.Note || f == r.assumption || r.isVerbose {
			text.WriteString(f.String() + "\n")
		}
	}
	// An update rewrites much of each config, and that would bury the reboots and the images to pull.
	hasDifferences := r.Update == "" || !r.isGo || r.isVerbose
	for _, pool := range r.Pools {
		text.WriteString("\n" + pool.steps())
		if hasDifferences {
			text.WriteString(pool.differences(colour))
		} else {
			text.WriteString("  " + report.Count(len(pool.Changes), "difference") + ", which --verbose prints\n")
		}
	}
	if r.IfEnforced != nil {
		text.WriteString("\n" + ifEnforced + r.IfEnforced.Text(colour))
	}
	return text.String()
}

// steps returns the pool's heading and its plan.
func (p *Pool) steps() string {
	planned := p.Pool
	if planned.To == "" && planned.From != "" && !slices.ContainsFunc(p.Changes, isOfPool) {
		planned.To = "(a new name)"
	}
	own := plan.Plan{Pools: []plan.Pool{planned}}
	if p.Empty {
		return own.Text() + "  This pool has no nodes.\n"
	}
	return own.Text()
}

func isOfPool(change diff.Change) bool { return change.Kind == "pool" }

// differences returns the pool's diff without its heading, which the steps have.
func (p *Pool) differences(colour bool) string {
	own := diff.Report{Pools: []diff.Pool{{Changes: p.Changes}}}
	_, text, _ := strings.Cut(own.Text(colour), "\n")
	return text
}
