package manifests_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestTheSecondStepTakesTagsOnlyFromThePayloadsImageStream(t *testing.T) {
	references := string(fixture.Load(fixture.PayloadDir("5.0"))["image-references"].Data)
	another := strings.Replace(references, `"machine-config-operator"`, `"application"`, 1)
	for stream, want := range map[string]bool{references: true, another: false} {
		in, _ := manifests.ReadSecondStep(fixture.With(nil, "stream.json", stream), manifests.Location{})
		if got := in.Payload.Tags["rhel-coreos-10"] != ""; got != want {
			t.Errorf("the tags are taken: %t, want %t", got, want)
		}
	}
}
