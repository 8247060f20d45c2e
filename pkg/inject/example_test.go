package inject_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/bootstrap-render/bootstrap-render/pkg/inject"
)

func ExampleIgnition() {
	// For files on disk, these are manifests.Locate("bootstrap.ign") and manifests.Locate("bootstrap-render").
	config, binary := held("bootstrap.ign", stock()), held("bootstrap-render", program)

	result, err := inject.Ignition(config, inject.Options{Binary: binary})
	if err != nil {
		log.Fatal(err)
	}
	var injected struct {
		Storage struct{ Files []struct{ Path string } }
	}
	if err := json.Unmarshal(result.Config, &injected); err != nil {
		log.Fatal(err)
	}
	for _, file := range injected.Storage.Files {
		fmt.Println(file.Path)
	}
	// Output:
	// /opt/openshift/manifests/cluster-config.yaml
	// /usr/local/bin/bootkube.sh
	// /usr/local/bin/bootstrap-render-step.sh
	// /usr/local/bin/bootstrap-render
}
