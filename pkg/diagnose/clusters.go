package diagnose

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// mark is what tells an object from its namesake in another cluster.
type mark struct{ uid, version, state string }

// contradicts is false for one object at two times, which has one UID and two versions.
func (m mark) contradicts(other mark) bool {
	return m.uid != other.uid || (m.version == other.version && m.state != other.state)
}

// marks are those of a dump's pools, Nodes and ClusterVersion.
type marks map[read.Identity]mark

func marksOf(documents []read.Document) marks {
	found := marks{}
	for _, d := range documents {
		if d.Kind != names.KindPool && d.Kind != "ClusterVersion" && !d.IsClusterNode() {
			continue
		}
		// Each tool that dumps an object trims it in its own way, but leaves these.
		state := fmt.Sprint(d.Root.Str("spec", "clusterID"), d.Root.Str("spec", "configuration", "name"),
			d.Root.Str("metadata", "annotations", annotationPrefix+"state"))
		uid := d.Root.Str("metadata", "uid")
		if uid == "" {
			state = string(d.Root.JSON())
		}
		found[d.Identity()] = mark{uid, d.Root.Str("metadata", "resourceVersion"), state}
	}
	return found
}

func (m marks) contradicts(other marks) bool {
	for identity, ours := range m {
		if theirs, isShared := other[identity]; isShared && ours.contradicts(theirs) {
			return true
		}
	}
	return false
}

// areSeveralClusters is given the marks of each dump.
func areSeveralClusters(dumps []marks) bool {
	return slices.ContainsFunc(dumps, func(m marks) bool { return slices.ContainsFunc(dumps, m.contradicts) })
}

// runEach takes each dump for a whole cluster.
func runEach(in Input, opts Options) (*Report, error) {
	if in.Stream != nil || in.Collection != nil || in.NodeRoot != "" {
		const text = "the input is from several clusters, so each has to be a file, a folder or an archive"
		const remedy = "diagnose a pipe, a live cluster or a node's files with its own cluster alone"
		return nil, finding.List{report.New(finding.CodeMissingInput, in.place(), text, remedy)}
	}
	all := &Report{Healthy: true, Troubles: []Trouble{}, Pools: []Pool{}, Findings: finding.List{}}
	var troubled, partial []string
	for _, dump := range in.Dumps {
		one, err := Run(Input{Dumps: []manifests.Location{dump}}, opts)
		if err != nil {
			const text = "the paths are from several clusters, and this one cannot be diagnosed by itself"
			const remedy = "give one file, folder or archive for each cluster, and no pipe"
			refusal := report.New(finding.CodeMissingInput, finding.Place{File: dump.String()}, text, remedy)
			var why finding.List
			errors.As(err, &why)
			return nil, append(why, refusal)
		}
		one.Name = dump.String()
		all.Clusters = append(all.Clusters, one)
		all.Findings = append(all.Findings, one.Findings...)
		all.Healthy = all.Healthy && one.Healthy
		all.Incomplete = all.Incomplete || one.Incomplete
		if slices.ContainsFunc(one.Troubles, func(t Trouble) bool { return t.Fault }) {
			troubled = append(troubled, one.Name)
		} else if one.Incomplete {
			partial = append(partial, one.Name)
		}
	}
	all.Summary = fmt.Sprintf("no fault in %d clusters", len(in.Dumps))
	if len(troubled) > 0 {
		all.Summary = fmt.Sprintf("faults in %d of %d clusters: %s", len(troubled), len(in.Dumps), inWords(troubled))
	}
	if len(partial) > 0 {
		all.Summary += "; could not see all of " + inWords(partial)
	}
	return all, nil
}
