package releaseimage_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/releaseimage"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

func ExampleLoad() {
	layout := exampleLayout()
	defer func() { _ = os.RemoveAll(layout) }()

	in, err := manifests.ReadAssets(manifests.Assets("../../examples/install/assets")) // or bootstrap.ign
	if err != nil {
		log.Panic(err)
	}
	release, err := releaseimage.Load(context.Background(), "oci:"+layout, releaseimage.Options{Input: in})
	if err != nil {
		log.Panic(err)
	}
	in.Payload = release.Payload
	result, err := render.Render(in, render.Options{Templates: release.Templates})
	if err != nil {
		log.Panic(err)
	}
	for _, pool := range result.Pools {
		fmt.Println(result.Version, pool.Name)
	}
	// Output:
	// 4.20.30 master
	// 4.20.30 worker
}

// exampleLayout writes a release and its operator's image to a new folder.
func exampleLayout() string {
	dir, err := os.MkdirTemp("", "layout-")
	if err != nil {
		log.Panic(err)
	}
	store := oci.NewStore()
	store.Release(oci.Payload("4.20", "registry.example", map[string]string{operatorTag: store.Operator()}), "amd64")
	return oci.Save(store.Layout(), dir)
}
