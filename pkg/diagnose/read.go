package diagnose

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/gathered"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const gatherRemedy = "give a log bundle, a must-gather, an Insights archive, or oc get mc,mcp,nodes -o yaml"

// read goes through each dump once.
func read(in Input, opts Options) (*cluster, error) {
	files := gathered.New()
	collection := cmp.Or(in.Collection, &manifests.Collection{})
	collections.Claiming(collection, files.Claim, func() {
		for _, dump := range in.Dumps {
			collection.Add(dump)
		}
		if in.Stream != nil {
			collection.AddStream(in.StreamName, in.Stream)
		}
	})
	objects, err := collection.Objects()
	unparsed := refusals(objects.Findings)
	hasState := len(objects.Pools)+len(objects.Nodes) > 0
	if err != nil && (!hasState || slices.ContainsFunc(unparsed, in.isFatal)) {
		return nil, unparsed
	}
	objects.Findings = report.AsWarnings(objects.Findings)
	c := newCluster(objects, files, opts)
	isMild := func(f finding.Finding) bool { return f.Severity != finding.Warning || f.Object != "" }
	c.unparsed = append(unparsed, slices.DeleteFunc(collections.Account(collection).Gaps(), isMild)...)
	if inputs, _ := collection.Cluster(nil); inputs.Cluster != nil { // what a render would lack is no matter here
		c.controllerConfig = inputs.Cluster.ControllerConfig
	}
	// Findings about an object's content are check's to give.
	c.findings = slices.DeleteFunc(slices.Concat(objects.Findings, files.Findings), func(f finding.Finding) bool {
		return f.Object != ""
	})
	switch {
	case len(c.pools)+len(c.nodes) > 0:
		c.warnOfAbsentKinds(in.place())
	case !files.Bundle && in.NodeRoot == "":
		const nothing = "there is no MachineConfigPool and no Node here"
		const remedy = gatherRemedy + "; a sosreport goes after --node-root"
		return nil, append(c.findings, report.New(finding.CodeMissingInput, in.place(), nothing, remedy))
	}
	if in.NodeRoot != "" {
		c.disk, err = c.readDisk(in.NodeRoot)
		if err != nil {
			return nil, err
		}
	}
	return c, nil
}

// isFatal is false for a file within a dump that does not parse, as one that a failing API cut short.
func (in Input) isFatal(f finding.Finding) bool {
	isNamed := f.File == in.StreamName ||
		slices.ContainsFunc(in.Dumps, func(dump manifests.Location) bool { return dump.String() == f.File })
	return f.Code != finding.CodeSyntax || isNamed
}

func refusals(findings finding.List) finding.List {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return !report.Refuses(f) })
}

// place names the input, for a finding about all of it.
func (in Input) place() finding.Place {
	if len(in.Dumps) > 0 {
		return finding.Place{File: in.Dumps[0].String()}
	}
	return finding.Place{File: in.StreamName}
}

// warnOfAbsentKinds keeps a "healthy" from resting on objects that were not there to be read.
func (c *cluster) warnOfAbsentKinds(at finding.Place) {
	warn := func(text string) {
		c.findings = append(c.findings, report.New(finding.CodeIncompleteInput, at, text, gatherRemedy))
	}
	hasMachines := slices.ContainsFunc(c.pools, func(p *pool) bool { return p.Status.MachineCount > 0 })
	if len(c.objects.Nodes) == 0 && hasMachines {
		warn("there is no Node here, so only what the pools say of their nodes is seen")
	}
	if len(c.pools) == 0 {
		warn("there is no MachineConfigPool here, so only what the nodes say is seen")
	}
	if len(c.objects.MachineConfigs) == 0 {
		warn("there is no MachineConfig here, so no fault can be traced to one")
	}
}
