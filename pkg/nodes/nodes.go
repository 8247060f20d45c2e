// Package nodes sets the schedulability and labels of nodes as they join a cluster.
//
// [Apply] runs oc or kubectl, whichever is on the PATH, and never edits the kubeconfig.
package nodes

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/host/kubectl"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// The waits that a zero in Options stands for.
const (
	DefaultAPIWait  = 120 * time.Second
	DefaultNodeWait = 250 * time.Second
)

const (
	askEvery       = time.Second
	requestTimeout = 20 * time.Second
	patchesAtOnce  = 16
)

// Options are a run's settings. Only Kubeconfig is required.
type Options struct {
	// Kubeconfig is the path of the admin's kubeconfig.
	Kubeconfig string
	// APIWait is how long the API may take to be ready, at the start and again after a restart.
	APIWait time.Duration
	// NodeWait is how long the nodes may take to register, once the API is ready.
	NodeWait time.Duration
	// DryRun reports the changes, and makes none.
	DryRun bool
	// Progress, if set, is told of each thing as it happens, one call at a time.
	Progress func(message string)
}

// State is how a node ended.
type State string

// The states. In a dry run, Changed means that it would have been.
const (
	Changed   State = "changed"
	Unchanged State = "unchanged"
	Failed    State = "failed"
)

// Outcome is what became of one node.
type Outcome struct {
	Name  string `json:"name"`
	State State  `json:"state"`
	// Changes are in words, such as "region=infra".
	Changes []string `json:"changes,omitempty"`
	// Reason says why the node failed.
	Reason string `json:"reason,omitempty"`
}

// Apply waits for the API and the nodes, and sets what the add-ons ask for. Nodes
// go side by side, and each has an outcome, in the add-ons' order. What waiting cannot
// mend, such as a refused token, fails the nodes at once. The error is
// for invalid add-ons (a finding.List), an unusable kubeconfig or a missing program.
func Apply(ctx context.Context, a *manifests.Addons, opts Options) ([]Outcome, error) {
	var log report.Log
	addons.Validate(a, addons.Context{}, &log)
	if log.Refused() {
		return nil, log.Err()
	}
	client, err := kubectl.New(opts.Kubeconfig, requestTimeout)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	if len(a.Nodes) == 0 {
		return []Outcome{}, nil
	}
	// The proxy outlives a cancelled context, so that each node still gets its outcome.
	api, err := client.Proxy(context.WithoutCancel(ctx))
	if err != nil {
		return nil, err
	}
	defer api.Close()
	opts.APIWait = cmp.Or(opts.APIWait, DefaultAPIWait)
	opts.NodeWait = cmp.Or(opts.NodeWait, DefaultNodeWait)
	r := &run{Options: opts, api: api, wanted: a.Nodes, outcomes: make([]Outcome, len(a.Nodes))}
	for i, node := range a.Nodes {
		r.outcomes[i].Name = node.Name
	}
	err = r.untilDone(ctx)
	for _, i := range r.pending() {
		r.outcomes[i].State = Failed
		if err != nil {
			r.outcomes[i].Reason = err.Error()
		}
	}
	return r.outcomes, nil
}

type run struct {
	Options
	api    *kubectl.Proxy
	wanted []manifests.NodeSettings
	// An outcome has no State while it is pending, and its Reason is the latest obstacle.
	outcomes []Outcome
	settled  atomic.Int64
	saying   sync.Mutex
}

func (r *run) say(format string, args ...any) {
	r.saying.Lock()
	defer r.saying.Unlock()
	if r.Progress != nil {
		r.Progress(fmt.Sprintf(format, args...))
	}
}

func (r *run) pending() []int {
	var indexes []int
	for i, outcome := range r.outcomes {
		if outcome.State == "" {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
