package templates_test

import (
	"fmt"
	"log"
	"os"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
)

func ExampleLoad() {
	set, err := templates.Load(os.DirFS("../testdata/conformance/templates"))
	if err != nil {
		log.Fatal(err)
	}
	in, err := manifests.Read(os.DirFS("../examples/install/release-manifests"), os.DirFS("../examples/install/assets"))
	if err != nil {
		log.Fatal(err)
	}
	// Every render that is given this set shares its parsed templates.
	result, err := render.Render(in, render.Options{Templates: set})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(result.Pools), "pools")
	// Output: 2 pools
}
