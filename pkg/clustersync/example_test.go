package clustersync_test

import (
	"fmt"
	"log"

	"github.com/bootstrap-render/bootstrap-render/pkg/clustersync"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func ExampleRun() {
	var cluster, change manifests.Collection
	cluster.Add(manifests.Locate("../../examples/must-gather"))
	change.Add(manifests.Locate("../../examples/50-worker-chrony.yaml"))
	report, err := clustersync.Run(&cluster, clustersync.Options{Apply: &change})
	if err != nil {
		log.Fatal(err)
	}
	for _, pool := range report.Pools {
		fmt.Println(pool.Name, "is updated:", pool.Rendered != pool.Cluster)
	}
	// Output:
	// master is updated: false
	// worker is updated: true
}
