package plan

import (
	"fmt"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/terminal"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
)

// Text formats the plan for a person. Control characters are shown, never sent to the terminal.
func (p *Plan) Text() string {
	if len(p.Pools) == 0 {
		return "nothing to do\n"
	}
	texts := make([]string, len(p.Pools))
	for i := range p.Pools {
		texts[i] = p.Pools[i].text()
	}
	return strings.Join(texts, "\n")
}

func (p *Pool) text() string {
	var b strings.Builder
	line := func(text string) { b.WriteString(terminal.Line(text) + "\n") }
	line(pairs.Heading(p.Name, p.From, p.To))
	for _, refusal := range p.Errors {
		line("  error: " + refusal)
	}
	for n, step := range p.Steps {
		text := strings.TrimSpace(step.Action + " " + step.Name)
		if !strings.HasPrefix(step.Reason, becauseOf) { // the causes are listed below
			text += ": " + step.Reason
		}
		line(fmt.Sprintf("  %d. %s", n+1, text))
		for _, image := range step.Images {
			line("       " + image)
		}
	}
	if len(p.Nodes) > 0 {
		line("  nodes: " + strings.Join(p.Nodes, ", "))
	}
	line("  cost: " + p.Cost)
	for _, cause := range p.Causes {
		line(fmt.Sprintf("    %-8s%s", cause.Cost, cause.Name))
	}
	if p.Refused {
		line("  refused: the pool does not update until each error is fixed")
	}
	return b.String()
}
