// Package nodes sets the schedulability and labels of nodes as they join a cluster.
//
// [Apply] runs oc or kubectl, whichever is on the PATH, and never edits the kubeconfig.
package nodes

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/host/kubectl"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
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
	patchesAtOnce  = 8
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
// go side by side, and each has an outcome, in the add-ons' order. The error is
// for invalid add-ons (a finding.List), an unusable kubeconfig or a missing program.
func Apply(ctx context.Context, a *manifests.Addons, opts Options) ([]Outcome, error) {
	var log report.Log
	if addons.Validate(a, addons.Context{}, &log); log.Refused() {
		return nil, log.Err()
	}
	client, err := kubectl.New(opts.Kubeconfig, requestTimeout)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	opts.APIWait, opts.NodeWait = cmp.Or(opts.APIWait, DefaultAPIWait), cmp.Or(opts.NodeWait, DefaultNodeWait)
	r := &run{Options: opts, client: client, wanted: a.Nodes, outcomes: make([]Outcome, len(a.Nodes))}
	for i, node := range a.Nodes {
		r.outcomes[i].Name = node.Name
	}
	err = r.untilDone(ctx)
	if errors.Is(err, kubectl.ErrKubeconfig) {
		return nil, err
	}
	for _, i := range r.pending() {
		if r.outcomes[i].State = Failed; err != nil {
			r.outcomes[i].Reason = err.Error()
		}
	}
	return r.outcomes, nil
}

type run struct {
	Options
	client *kubectl.Client
	wanted []manifests.NodeSettings
	// An outcome has no State while it is pending, and its Reason is the latest obstacle.
	outcomes []Outcome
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

func sleepUntil(ctx context.Context, moment time.Time) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(time.Until(moment)):
		return nil
	}
}

// waitForAPI returns how long the API was away. It asks at least once.
func (r *run) waitForAPI(ctx context.Context) (time.Duration, error) {
	start := time.Now()
	for asked := start; ; asked = time.Now() {
		const answerTime = 5 * time.Second
		one, cancel := context.WithTimeout(ctx, answerTime)
		_, err := r.client.Run(one, "get", "--raw=/readyz")
		cancel()
		switch {
		case err == nil && asked.Equal(start):
			return 0, nil
		case err == nil:
			r.say("the API is ready")
			return time.Since(start), nil
		case errors.Is(err, kubectl.ErrKubeconfig):
			return 0, err
		case time.Since(start) >= r.APIWait:
			return 0, fmt.Errorf("the API was not ready within %s: %w", r.APIWait, err)
		case asked.Equal(start):
			r.say("waiting up to %s for the API", r.APIWait)
		}
		if err := sleepUntil(ctx, asked.Add(askEvery)); err != nil {
			return 0, err
		}
	}
}

func (r *run) untilDone(ctx context.Context) error {
	if len(r.wanted) == 0 {
		return nil
	}
	if _, err := r.waitForAPI(ctx); err != nil {
		return err
	}
	deadline, grace, announced := time.Now().Add(r.NodeWait), r.APIWait, 0
	for {
		asked := time.Now()
		if err := r.round(ctx); err != nil {
			// Time that the API is away is not the nodes' fault.
			away, err := r.waitForAPI(ctx)
			if err != nil {
				return err
			}
			away = min(away, grace)
			deadline, grace = deadline.Add(away), grace-away
		}
		left := r.pending()
		if len(left) == 0 || !asked.Before(deadline) {
			return nil
		}
		if len(left) != announced {
			announced = len(left)
			r.say("waiting for %d of %d nodes, such as %s", len(left), len(r.wanted), r.wanted[left[0]].Name)
		}
		if err := sleepUntil(ctx, asked.Add(askEvery)); err != nil {
			return err
		}
	}
}

// node is the part of a Node that is read, and the form of a patch.
type node struct {
	Metadata struct {
		Name   string            `json:"name,omitempty"`
		Labels map[string]string `json:"labels,omitempty"`
	} `json:"metadata"`
	Spec struct {
		Unschedulable *bool `json:"unschedulable,omitempty"`
	} `json:"spec"`
}

// round lists the nodes once, and settles each pending one that is there.
func (r *run) round(ctx context.Context) error {
	var list struct {
		Items []node `json:"items"`
	}
	answer, err := r.client.Run(ctx, "get", "--raw=/api/v1/nodes")
	if err == nil {
		err = json.Unmarshal(answer, &list)
	}
	present := map[string]*node{}
	for i := range list.Items {
		present[list.Items[i].Metadata.Name] = &list.Items[i]
	}
	pending := r.pending()
	parallel.Limited(patchesAtOnce, len(pending), func(k int) {
		switch i := pending[k]; {
		case err != nil:
			r.outcomes[i].Reason = "the nodes could not be listed: " + err.Error()
		case present[r.wanted[i].Name] == nil:
			r.outcomes[i].Reason = fmt.Sprintf("it did not register within %s", r.NodeWait)
		default:
			r.settle(ctx, r.wanted[i], present[r.wanted[i].Name], &r.outcomes[i])
		}
	})
	return err
}

func (r *run) settle(ctx context.Context, want manifests.NodeSettings, have *node, outcome *Outcome) {
	patch, changes := patchFor(want, have)
	if len(changes) == 0 {
		// A patch whose answer was lost in a restart has still changed the node.
		if outcome.State, outcome.Reason = Changed, ""; len(outcome.Changes) == 0 {
			outcome.State = Unchanged
		}
		return
	}
	outcome.Changes = changes
	body, err := json.Marshal(patch)
	if err == nil && !r.DryRun {
		_, err = r.client.Run(ctx, "patch", "node", "--type=merge", "--patch="+string(body), "--", want.Name)
	}
	if err == nil {
		outcome.State, outcome.Reason = Changed, ""
		r.say("%s: %s", want.Name, strings.Join(changes, ", "))
		return
	}
	// Anything else, such as a restart, is tried again.
	if outcome.Reason = err.Error(); strings.Contains(outcome.Reason, " is invalid") {
		outcome.State = Failed
	}
}

func patchFor(want manifests.NodeSettings, have *node) (patch node, changes []string) {
	cordoned := have.Spec.Unschedulable != nil && *have.Spec.Unschedulable
	if want.Schedulable != nil && *want.Schedulable == cordoned {
		cordoned = !cordoned
		patch.Spec.Unschedulable, changes = &cordoned, []string{fmt.Sprintf("schedulable=%t", *want.Schedulable)}
	}
	patch.Metadata.Labels = map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(want.Labels)) {
		if old, ok := have.Metadata.Labels[key]; !ok || old != want.Labels[key] {
			patch.Metadata.Labels[key] = want.Labels[key]
			changes = append(changes, key+"="+want.Labels[key])
		}
	}
	return patch, changes
}
