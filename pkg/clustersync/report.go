package clustersync

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Report is each pool's name, beside the one that the cluster has.
type Report struct {
	Version string `json:"version"`
	Pools   []Pool `json:"pools"`
	// Incomplete is set if something that could change a name is absent or was not read. The findings say what.
	Incomplete bool         `json:"incomplete,omitempty"`
	Findings   finding.List `json:"findings"`
	// Result is the render itself.
	Result *render.Result `json:"-"`
}

// Pool is a pool's rendered names.
type Pool struct {
	Name     string `json:"name"`
	Rendered string `json:"rendered"`
	// Cluster is the name that the cluster has. It is empty for a pool that the cluster has not rendered yet.
	Cluster string `json:"cluster,omitempty"`
	// Refusals say why the pool keeps that name.
	Refusals []string `json:"refusals,omitempty"`
	// Later is the name that it gets once the controller notices a change that it has overlooked.
	Later string `json:"later,omitempty"`
}

func reportOf(result *render.Result, cluster, deleted, applied *manifests.Collection) *Report {
	r := &Report{Version: result.Version, Pools: []Pool{}, Result: result}
	for _, pool := range result.Pools {
		row := Pool{Name: pool.Name, Rendered: pool.Config.Name, Cluster: pool.ClusterName, Refusals: pool.Refusals}
		if len(pool.Delays) > 0 {
			row.Rendered, row.Later = pool.ClusterName, pool.Config.Name
		}
		r.Pools = append(r.Pools, row)
	}
	empty := slices.Concat(warnIfEmpty(deleted, "delete"), warnIfEmpty(applied, "apply"))
	r.Findings = append(append(finding.List{}, result.Findings...), empty...)
	read := []*manifests.Collection{cluster, deleted, applied}
	hasGap := func(c *manifests.Collection) bool { return len(collections.Account(c).Unread()) > 0 }
	r.Incomplete = slices.ContainsFunc(read, hasGap) || report.HasCode(r.Findings, finding.CodeIncompleteInput)
	return r
}

// warnIfEmpty keeps a wrong path, or a failed command in a pipe, from passing for a change that changes nothing.
func warnIfEmpty(change *manifests.Collection, verb string) finding.List {
	account, counts := collections.Account(change), change.Counts()
	if len(account) == 0 || len(account.Unread()) > 0 || counts.Objects+counts.Unrelated > 0 {
		return nil
	}
	return finding.List{report.New(finding.CodeIncompleteInput, account[0].Place(),
		"there is no object to "+verb, "check the path, or the command that wrote it")}
}

// faultsIn returns all the findings as an error if the cluster rejects one of the applied objects, and else nil.
func faultsIn(applied []manifests.Object, result *render.Result) error {
	faults := slices.DeleteFunc(slices.Clone(result.Rejected), func(f finding.Finding) bool {
		return !slices.ContainsFunc(applied, func(o manifests.Object) bool { return o.At("").Object == f.Object })
	})
	if len(faults) == 0 {
		return nil
	}
	// The result has each of those as a warning.
	others := slices.DeleteFunc(slices.Clone(result.Findings), func(f finding.Finding) bool {
		isIt := func(fault finding.Finding) bool { return fault.Place == f.Place && fault.Code == f.Code }
		return slices.ContainsFunc(faults, isIt)
	})
	return append(others, faults...)
}
