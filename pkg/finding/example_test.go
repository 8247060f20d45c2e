package finding_test

import (
	"errors"
	"fmt"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func ExampleList() {
	_, err := manifests.ReadAssets(fstest.MapFS{})
	if refusal := (finding.List{}); errors.As(err, &refusal) {
		fmt.Println(refusal[0].Severity, refusal[0].Code, refusal[0].File)
	}
	// Output: error missing-input manifests
}
