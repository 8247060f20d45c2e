package preview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/markdown"
	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
)

func (c *Cluster) verdict() string {
	if c.Report == nil {
		first, _, _ := strings.Cut(c.Error, "\n")
		return unknown + ": it cannot be previewed: " + first
	}
	return c.Report.verdict()
}

// verdict is the worst of the clusters', and counts them.
func (f *Fleet) verdict() string {
	words, costs := map[string]int{}, map[string]int{}
	reachesPool := false
	for _, c := range f.Clusters {
		if c.Report == nil {
			words[unknown]++
			continue
		}
		words[c.Report.word()]++
		costs[costing(c.Report.Cost, c.Report.isOneSided)]++
		reachesPool = reachesPool || len(c.Report.Pools) > 0
	}
	var parts []string
	all, worst := report.Count(len(f.Clusters), "cluster"), sound
	if n := words[unknown]; n > 0 {
		worst, parts = unknown, []string{fmt.Sprintf("cannot tell the effect on %d of %s", n, all)}
	}
	if n := words[notSound]; n > 0 {
		worst, parts = notSound, slices.Insert(parts, 0, fmt.Sprintf("fails in %d of %s", n, all))
	}
	for _, cost := range slices.Backward(plan.Costs()[1:]) {
		for _, said := range []string{costing(cost, false), costing(cost, true)} {
			if costs[said] > 0 {
				parts = append(parts, fmt.Sprintf("%s in %d of %s", said, costs[said], all))
			}
		}
	}
	switch {
	case len(parts) > 0:
	case reachesPool:
		parts = []string{"no disruption in " + all}
	default:
		parts = []string{"no node changes in " + all}
	}
	return worst + ": " + strings.Join(parts, "; ")
}

// group is the clusters with the same change.
type group struct {
	names []string
	// first is the first one's report, and shared that without what is each cluster's own: names and nodes.
	first, shared *Report
}

func (g *group) report() *Report {
	if len(g.names) > 1 {
		return g.shared
	}
	return g.first
}

// groups leaves out the clusters of which the verdict says all.
func (f *Fleet) groups() []*group {
	var groups []*group
	byChange := map[string]*group{}
	for _, c := range f.Clusters {
		if c.Report == nil || !c.Report.hasDetails() {
			continue
		}
		shared := c.Report.withoutNames()
		change := shared.details(false)
		if byChange[change] == nil {
			byChange[change] = &group{first: c.Report, shared: shared}
			groups = append(groups, byChange[change])
		}
		byChange[change].names = append(byChange[change].names, c.Name)
	}
	return groups
}

func (r *Report) hasDetails() bool {
	hasNotes := r.isVerbose && len(r.Assumed) > 0
	return len(r.Findings)+len(r.Unread)+len(r.Pools) > 0 || r.IfEnforced != nil ||
		r.Assumed.Has(finding.Warning) || hasNotes
}

func (r *Report) withoutNames() *Report {
	shared := *r
	if i := slices.Index(r.Assumed, r.assumption); i >= 0 {
		shared.assumption.Message = "assuming new clusters with only their trees' MachineConfigs"
		shared.Assumed = slices.Replace(slices.Clone(r.Assumed), i, i+1, shared.assumption)
	}
	shared.Pools = slices.Clone(r.Pools)
	for i := range shared.Pools {
		pool := &shared.Pools[i]
		pool.From, pool.To, pool.Nodes = "", "", nil
		pool.Steps = slices.DeleteFunc(slices.Clone(pool.Steps), func(s plan.Step) bool {
			return s.Action == "roll-out" && !pool.Paused
		})
	}
	return &shared
}

// Text formats the fleet's verdict, a line for each cluster, and the details once for clusters with the same change.
// It takes colour as [Report.Text] does.
func (f *Fleet) Text(colour bool) string {
	var text strings.Builder
	text.WriteString(headline(f.verdict(), colour))
	width := 0
	for _, c := range f.Clusters {
		width = max(width, len(c.Name))
	}
	for _, c := range f.Clusters {
		fmt.Fprintf(&text, "%-*s  %s", width, terminal.Cell(c.Name), headline(c.verdict(), colour))
	}
	for _, g := range f.groups() {
		text.WriteString("\n== " + terminal.Line(strings.Join(g.names, ", ")) + "\n" + g.report().details(colour))
	}
	for _, c := range f.Clusters {
		if strings.Contains(c.Error, "\n") {
			text.WriteString("\n== " + terminal.Line(c.Name) + "\n" + terminal.Text(c.Error) + "\n")
		}
	}
	return text.String()
}

// Markdown formats the same as a pull request's comment, as [Report.Markdown] does.
func (f *Fleet) Markdown() string {
	var c comment
	c.add("### " + markdown.Text(f.verdict()) + "\n\n| Cluster | Verdict |\n|---|---|\n")
	for _, cluster := range f.Clusters {
		c.add("| " + markdown.CodeCell(cluster.Name) + " | " + markdown.Text(cluster.verdict()) + " |\n")
	}
	groups := f.groups()
	for i, g := range groups {
		c.add("\n#### " + markdown.Text(inWords(g.names)) + "\n")
		c.details(g.report(), c.room()/(len(groups)-i))
	}
	return c.finish()
}
