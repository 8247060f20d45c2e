package manifests_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestDecodeWantsOneSoundObjectOfItsType(t *testing.T) {
	for _, text := range []string{
		"", "\tbroken", config("a") + "---\n" + config("b"), fixture.MachineConfig("a", "worker", "fips: 1"),
		fixture.New("machineconfiguration.openshift.io/v1", "KubeletConfig", "a").YAML(),
	} {
		if mc, _, err := manifests.Decode[manifests.MachineConfig]("in", []byte(text)); mc != nil || err == nil {
			t.Errorf("%q: got %v, %v", text, mc, err)
		}
	}
	mirrors := fixture.New("config.openshift.io/v1", "ImageTagMirrorSet", "a").YAML()
	if set, _, err := manifests.Decode[manifests.MirrorSet]("in", []byte(mirrors)); err != nil || set.Name != "a" {
		t.Errorf("got %v, %v", set, err)
	}
}

func ExampleDecode() {
	const text = `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: 50-quiet}
spec: {kernelArguments: [quiet], fip: true}`
	config, findings, err := manifests.Decode[manifests.MachineConfig]("quiet.yaml", []byte(text))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(config.Spec.KernelArguments, findings[0].Code, findings[0].Field)
	// Output: [quiet] unknown-field spec.fip
}
