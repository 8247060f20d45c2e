package live_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bootstrap-render/bootstrap-render/pkg/live"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// This asks whether each pool has the config that its objects render to.
func ExampleRead() {
	objects, err := live.Read(context.Background(), "testdata/kubeconfig")
	if err != nil {
		log.Fatal(err)
	}
	in, _ := objects.Cluster(nil) // the render reports its findings
	result, err := render.Render(in, render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, pool := range result.Pools {
		fmt.Println(pool.Name, "is as rendered:", pool.Config.Name == pool.ClusterName)
	}
	// Output:
	// master is as rendered: true
	// worker is as rendered: true
}
