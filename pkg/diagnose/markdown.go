package diagnose

import (
	"fmt"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/markdown"
)

// Markdown formats the report for a support case or an issue. Text from the cluster stays text.
func (r *Report) Markdown() string {
	title := "## Diagnosis\n"
	if r.Name != "" {
		title = "## " + paragraph(r.Name)
	}
	blocks := []string{title, paragraph(r.Summary)}
	for _, cluster := range r.Clusters {
		blocks = append(blocks, cluster.Markdown())
	}
	for _, t := range r.Troubles {
		blocks = append(blocks, t.markdown()...)
	}
	if len(r.Pools) > 0 {
		blocks = append(blocks, "### Pools\n", poolTable(r.Pools))
	}
	if len(r.Findings) > 0 && len(r.Clusters) == 0 {
		blocks = append(blocks, "### What could not be seen\n", markdown.Fence("text", r.Findings.Error()))
	}
	return strings.Join(blocks, "\n")
}

func paragraph(text string) string { return markdown.Text(text) + "\n" }

func bullets(items []string) string {
	var b strings.Builder
	for _, item := range items {
		b.WriteString("- " + paragraph(item))
	}
	return b.String()
}

func (t Trouble) markdown() []string {
	blocks := []string{"### " + paragraph(t.heading())}
	if scope := t.scope(); scope != "" {
		blocks = append(blocks, paragraph(scope))
	}
	if t.Message != "" {
		blocks = append(blocks, markdown.Fence("text", t.Message))
	}
	if len(t.Evidence) > 0 {
		blocks = append(blocks, bullets(t.shortEvidence()))
	}
	for _, d := range t.Differences {
		blocks = append(blocks, paragraph(d.heading()))
		if len(d.Details) > 0 {
			blocks = append(blocks, bullets(d.Details))
		}
		if d.Patch != "" {
			blocks = append(blocks, markdown.Fence("diff", strings.Join(hunks(d.Patch), "\n")))
		}
	}
	for _, remedy := range t.Remedies {
		blocks = append(blocks, paragraph(remedy.sentence()))
		if len(remedy.Commands) > 0 {
			blocks = append(blocks, markdown.Fence("bash", strings.Join(remedy.Commands, "\n")))
		}
	}
	return blocks
}

func poolTable(pools []Pool) string {
	var b strings.Builder
	b.WriteString("| Pool | Config | Paused | Nodes | Updated | Updating | Degraded | Unavailable |\n")
	b.WriteString("|---|---|---|--:|--:|--:|--:|--:|\n")
	for _, p := range pools {
		fmt.Fprintf(&b, "| %s | %s | %t | %d | %d | %d | %d | %d |\n",
			markdown.CodeCell(p.Name), markdown.CodeCell(p.Config), p.Paused,
			p.Nodes, p.Updated, p.Updating, p.Degraded, p.Unavailable)
	}
	return b.String()
}
