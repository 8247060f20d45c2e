package live_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bootstrap-render/bootstrap-render/pkg/live"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// With a cluster behind the kubeconfig, this prints what its sync loop renders.
func ExampleRead() {
	objects, err := live.Read(context.Background(), "auth/kubeconfig")
	if err != nil {
		fmt.Println(err)
		return
	}
	in, _ := objects.Cluster(nil) // the render reports its findings
	result, err := render.Render(in, render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, pool := range result.Pools {
		fmt.Println(pool.Config.Name, pool.ClusterName)
	}
	// Output: auth/kubeconfig: there is no kubeconfig file here; give the admin's, such as auth/kubeconfig
}
