package nodes_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/nodes"
)

// The add-ons are checked before any cluster is reached, so this one stops at the label.
func ExampleApply() {
	addons := &manifests.Addons{Nodes: []manifests.NodeSettings{{Name: "master-0",
		Labels: map[string]string{"region": "not valid"}}}}
	outcomes, err := nodes.Apply(context.Background(), addons, nodes.Options{Kubeconfig: "auth/kubeconfig"})
	for _, outcome := range outcomes {
		fmt.Println(outcome.Name, outcome.State)
	}
	if refusal := (finding.List{}); errors.As(err, &refusal) {
		fmt.Println(refusal[0].Field)
	}
	// Output: nodes[0].labels.region
}
