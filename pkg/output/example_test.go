package output_test

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"os"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/output"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

func ExampleWrite() {
	in, err := manifests.Read(
		os.DirFS("../../examples/install/release-manifests"), os.DirFS("../../examples/install/assets"))
	if err != nil {
		log.Fatal(err)
	}
	result, err := render.Render(in, render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	files, err := result.Files()
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "example-")
	if err != nil {
		log.Fatal(err)
	}
	err = output.Write(context.Background(), dir, files, output.Options{})
	pools, _ := fs.Glob(os.DirFS(dir), "mcs/machine-pools/*")
	fmt.Println(pools, err, os.RemoveAll(dir))
	// Output: [mcs/machine-pools/master.yaml mcs/machine-pools/worker.yaml] <nil> <nil>
}
