package main

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

type syncReport struct {
	Version  string           `json:"version"`
	Pools    []syncPoolReport `json:"pools"`
	Findings finding.List     `json:"findings"`
}

type syncPoolReport struct {
	Name     string `json:"name"`
	Rendered string `json:"rendered"`
	// Cluster is the name that the cluster has.
	Cluster string `json:"cluster,omitempty"`
	// Refusals say why the pool keeps that name.
	Refusals []string `json:"refusals,omitempty"`
	// Later is the name that it gets once the controller notices a change that it has overlooked.
	Later string `json:"later,omitempty"`
}

// deliverSync writes a cluster's render, and prints its names beside the cluster's.
func (c *console) deliverSync(result *render.Result, applied []manifests.Object, dest destination) error {
	if faults := faultsIn(applied, result.Rejected); len(faults) > 0 {
		// This is bad input, though the names still say what the cluster would make of it.
		if !c.wantsJSON() {
			c.printSync(result)
		}
		return append(without(result.Findings, faults), faults...)
	}
	if err := c.accept(result.Findings); err != nil {
		return err
	}
	if err := c.save(dest, "render", result.Files); err != nil {
		return err
	}
	c.printSync(result)
	isAmiss := func(pool render.Pool) bool { return verdictOf(pool) != same && verdictOf(pool) != "" }
	return differsIf(slices.ContainsFunc(result.Pools, isAmiss))
}

// faultsIn returns the findings that are about the given objects.
func faultsIn(objects []manifests.Object, findings finding.List) finding.List {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		return !slices.ContainsFunc(objects, func(o manifests.Object) bool { return o.At("").Object == f.Object })
	})
}

// without leaves out the findings that say what one of the others does, with whatever severity.
func without(findings, others finding.List) finding.List {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		return slices.ContainsFunc(others, func(o finding.Finding) bool {
			return o.Place == f.Place && o.Code == f.Code
		})
	})
}

const same = "same"

// verdictOf is empty for a pool that the cluster has not rendered yet.
func verdictOf(pool render.Pool) string {
	switch {
	case len(pool.Refusals) > 0:
		return "refused"
	case len(pool.Delays) > 0:
		return "later"
	case pool.ClusterName == "":
		return ""
	case pool.ClusterName != pool.Config.Name:
		return "differs"
	}
	return same
}

func (c *console) printSync(result *render.Result) {
	rows := [][]string{{"POOL", "RENDERS", "CLUSTER HAS", ""}}
	report := syncReport{Version: result.Version, Pools: []syncPoolReport{}, Findings: orEmpty(result.Findings)}
	for _, pool := range result.Pools {
		row := syncPoolReport{
			Name: pool.Name, Rendered: pool.Config.Name, Cluster: pool.ClusterName, Refusals: pool.Refusals,
		}
		if len(pool.Delays) > 0 {
			row.Rendered, row.Later = pool.ClusterName, pool.Config.Name
		}
		rows = append(rows, []string{row.Name, row.Rendered, cmp.Or(row.Cluster, "-"), verdictOf(pool)})
		report.Pools = append(report.Pools, row)
	}
	if c.wantsJSON() {
		printJSON(c, report)
	} else {
		c.table(rows)
	}
}

func differsIf(differs bool) error {
	if differs {
		return errDiffers
	}
	return nil
}
