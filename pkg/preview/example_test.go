package preview_test

import (
	"fmt"
	"log"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/preview"
)

func ExampleChange() {
	var from, to manifests.Collection
	from.Add(manifests.Locate("../../examples/tree/before"))
	to.Add(manifests.Locate("../../examples/tree/after"))
	report, err := preview.Change(&from, &to, preview.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, pool := range report.Pools {
		fmt.Println(report.Sound, pool.Name, pool.Cost, pool.Changes[0].Name)
	}
	// Output: true worker reboot /etc/chrony.conf
}
