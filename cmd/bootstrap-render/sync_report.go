package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/clustersync"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// The verdicts on a pool. One that the cluster has not rendered yet has none.
const (
	same    = "same"
	differs = "differs"
	refused = "refused"
	later   = "later"
)

func verdictOf(pool clustersync.Pool) string {
	switch {
	case len(pool.Refusals) > 0:
		return refused
	case pool.Later != "":
		return later
	case pool.Cluster == "":
		return ""
	case pool.Cluster != pool.Rendered:
		return differs
	}
	return same
}

// deliverSync writes a cluster's render, and prints its names beside the cluster's.
func (c *console) deliverSync(r *clustersync.Report, dest destination) error {
	if err := c.stopIfStrict(r.Findings); err != nil {
		return err
	}
	if err := c.save(dest, "render", r.Result.Files); err != nil {
		return err
	}
	if c.wantsJSON() {
		printJSON(c, r)
	} else {
		c.printSync(r)
	}
	c.printBriefly(r.Findings)
	isAmiss := func(pool clustersync.Pool) bool { return verdictOf(pool) != same && verdictOf(pool) != "" }
	return differsIf(slices.ContainsFunc(r.Pools, isAmiss))
}

func (c *console) printSync(r *clustersync.Report) {
	c.answer(syncAnswer(r))
	rows := [][]string{{"POOL", "RENDERS", "CLUSTER HAS", ""}}
	for _, pool := range r.Pools {
		rows = append(rows, []string{pool.Name, pool.Rendered, cmp.Or(pool.Cluster, "-"), verdictOf(pool)})
	}
	c.printf("\n")
	c.table(rows)
}

// syncAnswer words the gravest verdict.
func syncAnswer(r *clustersync.Report) (news, string) {
	caveat := ""
	if r.Incomplete {
		caveat = " Some input is missing or was not read; see below."
	}
	changed := "Differs: the cluster would render a new config for %s."
	unrendered := "New: the cluster has no config yet for %s."
	if report.HasCode(r.Findings, finding.CodeEditedDump) {
		changed = "Unknown: the dump was scrubbed or edited, so it cannot give the cluster's names for %s."
	}
	if r.Incomplete {
		unrendered = "Unknown: the dump names no config for %s."
	}
	for _, answer := range []struct {
		verdict string
		kind    news
		format  string
	}{
		{refused, badNews, "Refused: the cluster will not render a new config for %s."},
		{differs, unsureNews, changed},
		{later, unsureNews, "Later: the cluster will render a new config for %s within 40 minutes."},
		{"", unsureNews, unrendered},
	} {
		var pools []string
		for _, pool := range r.Pools {
			if verdictOf(pool) == answer.verdict {
				pools = append(pools, pool.Name)
			}
		}
		if len(pools) > 0 {
			const most = 4
			return answer.kind, fmt.Sprintf(answer.format, report.InWords(pools, most)) + caveat
		}
	}
	if r.Incomplete {
		return unsureNews, "Unknown: no change to any pool was found." + caveat
	}
	return goodNews, "Same: every pool keeps the config that it has."
}

func differsIf(isDifferent bool) error {
	if isDifferent {
		return errDiffers
	}
	return nil
}
