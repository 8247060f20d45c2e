package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
)

// Text formats the report for a person. A healthy cluster takes one line.
// Control characters from the cluster are shown, never sent to the terminal.
func (r *Report) Text() string {
	var b strings.Builder
	line := func(indent, text string) { b.WriteString(indent + terminal.Line(text) + "\n") }
	line("", r.Summary)
	for _, cluster := range r.Clusters {
		b.WriteString("\n== " + terminal.Line(cluster.Name) + ": " + cluster.Text())
	}
	for _, t := range r.Troubles {
		b.WriteString("\n")
		line("", t.heading())
		if scope := t.scope(); scope != "" {
			line("  ", scope)
		}
		for text := range strings.Lines(t.Message) {
			line("  > ", strings.TrimSuffix(text, "\n"))
		}
		for _, evidence := range t.shortEvidence() {
			line("  ", evidence)
		}
		for _, d := range t.Differences {
			line("    ", d.heading())
			for _, text := range slices.Concat(d.Details, hunks(d.Patch)) {
				line("      ", text)
			}
		}
		for _, remedy := range t.Remedies {
			line("  ", remedy.sentence())
			for _, command := range remedy.Commands {
				line("    $ ", command)
			}
		}
	}
	return b.String()
}

func (t Trouble) heading() string {
	switch {
	case t.Fault:
		return fmt.Sprintf("fault: %s [%s]", t.Summary, t.Kind)
	case t.Kind == NotCollected:
		return fmt.Sprintf("note: %s [%s]", t.Summary, t.Kind)
	}
	return fmt.Sprintf("not yet a fault: %s [%s]", t.Summary, t.Kind)
}

// scope names the pools and the nodes, as "Pool master: master-0 and master-1".
func (t Trouble) scope() string {
	label := "Nodes"
	if len(t.Pools) == 1 {
		label = "Pool " + t.Pools[0]
	} else if len(t.Pools) > 1 {
		label = "Pools " + inWords(t.Pools)
	}
	switch {
	case !t.Fault: // its summary and evidence name them
		return ""
	case len(t.Nodes) > 0:
		return label + ": " + inWords(t.Nodes)
	case len(t.Pools) > 0:
		return label
	}
	return ""
}

func (t Trouble) shortEvidence() []string {
	const most = 50
	if len(t.Evidence) <= most {
		return t.Evidence
	}
	return append(slices.Clone(t.Evidence[:most]), fmt.Sprintf("%d more lines are in the JSON.", len(t.Evidence)-most))
}

func (d Difference) heading() string {
	text := fmt.Sprintf("%s %s: %s", d.Kind, d.Name, d.Action)
	owner := "MachineConfig " + d.MachineConfig
	switch {
	case d.MachineConfig == "" && d.Input == "":
		return text
	case d.Input == "":
		return text + " (" + owner + ")"
	case d.MachineConfig == "" || strings.HasPrefix(d.Input, owner):
		return text + " by " + d.Input
	}
	return text + " by " + d.Input + " (through " + owner + ")"
}

func (r Remedy) sentence() string {
	if len(r.Commands) == 0 {
		return r.Text + "."
	}
	return r.Text + ":"
}
