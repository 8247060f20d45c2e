package diagnose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/gathered"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// gatherCommand collects what every promised release serves. docs/troubleshooting.md has the one for newer kinds.
const (
	gatherCommand = "oc get mc,mcp,nodes,kubeletconfig,ctrcfg,co,clusterversion,csr -o yaml"
	gatherRemedy  = "give a must-gather, a log bundle, or the output of " + gatherCommand
)

var errSeveralClusters = errors.New("the dumps are from several clusters")

// collect goes through each dump once.
func (in Input) collect(files *gathered.Files) (*manifests.Collection, error) {
	collection := cmp.Or(in.Collection, &manifests.Collection{})
	var each []marks
	seen := 0
	mark := func() {
		documents := collections.Documents(collection)
		each = append(each, marksOf(documents[min(seen, len(documents)):]))
		seen = len(documents)
	}
	mark()
	collections.Claiming(collection, files.Claim, func() {
		for _, dump := range in.Dumps {
			collection.Add(dump)
			mark()
		}
		if in.Stream != nil {
			collection.AddStream(in.StreamName, in.Stream)
			mark()
		}
	})
	if areSeveralClusters(each) {
		return nil, errSeveralClusters
	}
	return collection, nil
}

func readCluster(in Input, opts Options) (*cluster, error) {
	files := gathered.New()
	var unasked finding.List
	if in.Collection != nil {
		unasked = slices.Clone(in.Collection.Findings)
	}
	collection, err := in.collect(files)
	if err != nil {
		return nil, err
	}
	objects, err := collection.Objects()
	unparsed := report.Refusals(objects.Findings)
	hasState := len(objects.Pools)+len(objects.Nodes) > 0
	if err != nil && (!hasState || slices.ContainsFunc(unparsed, in.isFatal)) {
		return nil, unparsed
	}
	objects.Findings = report.AsWarnings(objects.Findings)
	c := newCluster(objects, collections.Documents(collection), files, opts)
	c.unparsed = unparsed
	c.takeAccount(collections.Account(collection), unasked)
	// What a render would lack is no matter here.
	if inputs := collections.Cluster(collection, nil); inputs.Cluster != nil {
		c.controllerConfig = inputs.Cluster.ControllerConfig
	}
	// Findings about an object's content are check's to give.
	c.findings = slices.DeleteFunc(slices.Concat(objects.Findings, files.Findings), func(f finding.Finding) bool {
		return f.Object != ""
	})
	switch {
	case len(c.pools)+len(c.nodes) > 0:
		c.warnOfAbsentKinds(in.place())
	case files.Bundle:
		c.absent = append(c.absent, "the cluster's objects")
	case in.NodeRoot == "":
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

// takeAccount notes what was not read. unasked are the findings of a collection that was given, as a live cluster's.
func (c *cluster) takeAccount(account read.Account, unasked finding.List) {
	for _, gap := range account.Gaps() {
		if strings.HasPrefix(gap.Object, "MachineConfig ") { // an Insights archive has stripped it
			c.absent = []string{"the MachineConfigs' files"}
			continue
		}
		c.unread = append(c.unread, gap.File)
		// A note is about a file that may be no part of the dump, and an object's gap leaves the rest of it.
		c.lostObjects = c.lostObjects || (gap.Severity != finding.Note && gap.Object == "")
	}
	for _, f := range slices.Concat(unasked, c.files.Findings) {
		isUnread := f.Code == finding.CodeIncompleteInput || f.Code == finding.CodeSkippedFile
		isForRenders := strings.HasSuffix(f.File, "/secrets") || strings.HasSuffix(f.File, "/configmaps")
		if isUnread && !isForRenders {
			c.unread = append(c.unread, f.File)
		}
	}
	slices.Sort(c.unread)
	c.unread = slices.Compact(c.unread)
}

// isFatal is false for a file within a dump that does not parse, as one that a failing API cut short.
func (in Input) isFatal(f finding.Finding) bool {
	isNamed := f.File == in.StreamName ||
		slices.ContainsFunc(in.Dumps, func(dump manifests.Location) bool { return dump.String() == f.File })
	return f.Code != finding.CodeSyntax || isNamed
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
	warn := func(absent, resource, text string) {
		c.absent = append(c.absent, absent)
		remedy := "add the output of oc get " + resource + " -o yaml"
		c.findings = append(c.findings, report.New(finding.CodeIncompleteInput, at, text, remedy))
	}
	counted := 0
	for _, p := range c.pools {
		counted += p.Status.MachineCount
	}
	switch listed := len(c.objects.Nodes); {
	case listed == 0 && counted == 0:
		c.absent = append(c.absent, "the Nodes")
	case listed == 0:
		warn("the Nodes", "nodes", "there is no Node here, so only what the pools say of their nodes is seen")
	case listed < counted:
		warn(report.Count(counted-listed, "more node"), "nodes",
			fmt.Sprintf("the pools count %d nodes, and the dump has only %d", counted, listed))
	}
	switch absent := c.absentPools(); {
	case len(c.pools) == 0:
		warn("the pools", "mcp", "there is no MachineConfigPool here, so only what the nodes say is seen")
	case len(absent) > 0:
		warn("pool "+inWords(absent), "mcp", "the dump has nodes of pool "+inWords(absent)+", but not the pool")
	case !slices.ContainsFunc(c.pools, (*pool).hasStatus):
		warn("the pools' status", "mcp", "no MachineConfigPool here has a status, so a degraded one does not show")
	}
	if len(c.objects.MachineConfigs) == 0 {
		warn("the MachineConfigs", "mc", "there is no MachineConfig here, so no fault can be traced to one")
	}
}

// absentPools names the built-in pools that the dump lacks, though it has nodes of theirs.
func (c *cluster) absentPools() []string {
	return slices.DeleteFunc([]string{names.Master, names.Worker}, func(name string) bool {
		return !slices.ContainsFunc(c.nodes, func(n *node) bool { return c.lacksPoolOf(n, name) })
	})
}

// lacksPoolOf is given a built-in pool's name. Every cluster has those pools, so one that is absent was not dumped.
func (c *cluster) lacksPoolOf(n *node, name string) bool {
	_, hasRole := n.labels[rolePrefix+name]
	return hasRole && n.pool == nil && len(n.rivals) == 0 && c.pool(name) == nil
}

func (p *pool) hasStatus() bool {
	return p.Status.Configuration.Name != "" || len(p.State().Conditions) > 0
}
