package server_test

import (
	"fmt"
	"log"
	"os"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/pkg/server"
)

func ExampleIgnition() {
	in, err := manifests.Read(
		os.DirFS("../../examples/install/release-manifests"), os.DirFS("../../examples/install/assets"))
	if err != nil {
		log.Fatal(err)
	}
	result, err := render.Render(in, render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	kubeconfig := manifests.Blob{Data: []byte("clusters: [{name: local}]")}
	answer, err := server.Ignition(result, server.Request{Pool: "worker", Kubeconfig: kubeconfig, Spec: "3.2.0"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.31s\n", answer.Config)
	// Output: {"ignition":{"version":"3.2.0"}
}
