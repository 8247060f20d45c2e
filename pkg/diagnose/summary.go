package diagnose

import (
	"fmt"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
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
		if strings.Contains(t.Message, secrets.Hidden) {
			t.notef("Part of the message looks like a secret; --show-secrets prints it.")
		}
		r.Troubles = append(r.Troubles, t)
	}
	for _, p := range c.pools {
		r.Pools = append(r.Pools, p.counts())
	}
	r.Healthy = faults == 0 && !c.lostObjects
	blind := c.blindSpots()
	r.Incomplete = blind != ""
	switch {
	case faults == 1:
		r.Summary = "1 fault"
	case faults > 1:
		r.Summary = report.Count(faults, "fault") + "; start with the first"
	case c.lostObjects:
		r.Summary = "unknown: no fault in " + c.scope()
	case len(troubles) > 0 || r.Incomplete:
		r.Summary = "no fault in " + c.scope()
	default:
		r.Summary = "healthy: " + c.scope() + c.pausedPools()
	}
	if r.Incomplete && (faults == 0 || len(c.unread) > 0) {
		r.Summary += ", but " + blind
	}
	return r
}

// blindSpots says what a verdict cannot rest on, or is empty.
func (c *cluster) blindSpots() string {
	const mostFiles = 3
	var spots []string
	if len(c.unread) > 0 {
		spots = append(spots, "could not read "+report.InWords(c.unread, mostFiles))
	}
	if len(c.absent) > 0 {
		spots = append(spots, "could not see "+inWords(c.absent))
	}
	return strings.Join(spots, ", and ")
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
	if len(c.pools) > 0 {
		parts = append(parts, report.Count(len(c.pools), "pool"))
	}
	if len(c.nodes) > 0 {
		parts = append(parts, report.Count(len(c.nodes), "node"))
	}
	if c.operators[ourOperator] != nil {
		parts = append(parts, "the machine-config operator")
	}
	if c.files.Bundle {
		parts = append(parts, "the bundle's logs")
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
