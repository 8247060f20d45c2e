package nodes

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const nodesPath = "/api/v1/nodes"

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

func (r *run) listNodes(ctx context.Context) (map[string]*node, error) {
	answer, err := r.api.Get(ctx, nodesPath)
	if err != nil {
		return nil, err
	}
	var list struct {
		Items []*node `json:"items"`
	}
	if err := json.Unmarshal(answer, &list); err != nil {
		return nil, err
	}
	byName := map[string]*node{}
	for _, n := range list.Items {
		byName[n.Metadata.Name] = n
	}
	return byName, nil
}

// round lists the nodes once, and settles each pending one that is there. The error is why they could not be listed.
func (r *run) round(ctx context.Context) error {
	registered, err := r.listNodes(ctx)
	pending := r.pending()
	parallel.Limited(patchesAtOnce, len(pending), func(i int) {
		want, outcome := r.wanted[pending[i]], &r.outcomes[pending[i]]
		switch have := registered[want.Name]; {
		case err != nil:
			outcome.Reason = "the nodes could not be listed: " + err.Error() + "; run this again once the API answers"
		case have == nil:
			outcome.Reason = fmt.Sprintf("it did not register within %s; check its name against the cluster's nodes, "+
				"and look for its pending certificate request with oc get csr; then run this again", r.NodeWait)
		default:
			r.settle(ctx, want, have, outcome)
		}
	})
	return err
}

func (r *run) settle(ctx context.Context, want manifests.NodeSettings, have *node, outcome *Outcome) {
	patch, changes := patchFor(want, have)
	if len(changes) > 0 {
		outcome.Changes = changes
		if err := r.send(ctx, want.Name, patch); err != nil {
			outcome.Reason = err.Error() + "; mend that, then run this again"
			if isFinal(err) {
				outcome.State = Failed
			}
			return
		}
	}
	count := r.settled.Add(1)
	outcome.Reason = ""
	outcome.State = Unchanged
	// A patch whose answer was lost in a restart has still changed the node.
	if len(outcome.Changes) > 0 {
		outcome.State = Changed
		r.say("[%d/%d] %s: %s", count, len(r.wanted), want.Name, strings.Join(outcome.Changes, ", "))
	}
}

func (r *run) send(ctx context.Context, name string, patch node) error {
	body, err := json.Marshal(patch)
	if err != nil || r.DryRun {
		return err
	}
	return r.api.Patch(ctx, nodesPath+"/"+url.PathEscape(name), body)
}

// isFinal tells a patch that the API refuses from one that is worth sending again, as after a restart.
func isFinal(err error) bool {
	return hasCode(err, http.StatusForbidden) || hasCode(err, http.StatusUnprocessableEntity) ||
		hasCode(err, http.StatusBadRequest)
}

func patchFor(want manifests.NodeSettings, have *node) (patch node, changes []string) {
	cordoned := have.Spec.Unschedulable != nil && *have.Spec.Unschedulable
	if want.Schedulable != nil && *want.Schedulable == cordoned {
		unschedulable := !*want.Schedulable
		patch.Spec.Unschedulable = &unschedulable
		changes = append(changes, fmt.Sprintf("schedulable=%t", *want.Schedulable))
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
