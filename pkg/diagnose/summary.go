package diagnose

import (
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

func (c *cluster) report(troubles []Trouble) *Report {
	r := &Report{Troubles: []Trouble{}, Pools: []Pool{}, Findings: append(finding.List{}, c.findings...)}
	faults := 0
	for _, t := range troubles {
		t.Fault = t.Kind.isFault()
		if t.Fault {
			faults++
		}
		r.Troubles = append(r.Troubles, t)
	}
	for _, p := range c.pools {
		r.Pools = append(r.Pools, p.counts())
	}
	r.Healthy = faults == 0
	switch {
	case faults == 1:
		r.Summary = "1 fault"
	case faults > 1:
		r.Summary = report.Count(faults, "fault") + "; start with the first"
	case len(troubles) > 0:
		r.Summary = "no fault in " + c.scope()
	default:
		r.Summary = "healthy: " + c.scope() + c.pausedPools()
	}
	return r
}

func (p *pool) counts() Pool {
	return Pool{
		Name: p.Name, Config: p.target(), Paused: p.Spec.Paused, Nodes: len(p.nodes),
		Updated:     len(p.where((*node).isUpdated)),
		Updating:    len(p.where((*node).isUpdating)),
		Degraded:    len(p.where((*node).isDegraded)),
		Unavailable: len(p.where((*node).isUnavailable)),
	}
}

// scope says what was looked at.
func (c *cluster) scope() string {
	var parts []string
	if len(c.pools)+len(c.nodes) > 0 {
		parts = append(parts, report.Count(len(c.pools), "pool"), report.Count(len(c.nodes), "node"))
	}
	if c.disk != nil {
		parts = append(parts, fmt.Sprintf("%d of a node's files, units and kernel arguments", c.disk.Compared))
	}
	return inWords(parts)
}

func (c *cluster) pausedPools() string {
	var paused []string
	for _, p := range c.pools {
		if p.Spec.Paused {
			paused = append(paused, p.Name)
		}
	}
	if len(paused) == 0 {
		return ""
	}
	return "; paused, with no update waiting: " + inWords(paused)
}

func inWords(list []string) string {
	const most = 50
	return report.InWords(list, most)
}
