package render_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func throughJSON(t *testing.T, in *manifests.Input) *manifests.Input {
	t.Helper()
	data, err := json.Marshal(in)
	if err != nil {
		t.Fatal(err)
	}
	var again manifests.Input
	err = json.Unmarshal(data, &again)
	if err != nil {
		t.Fatal(err)
	}
	return &again
}

func TestAnInputSurvivesJSON(t *testing.T) {
	inputs := map[string]*manifests.Input{}
	for _, name := range []string{"platform-aws", "platform-vsphere", "proxy-and-trust", "kubelet-tuned", "runtime"} {
		inputs[name] = read(payloadOf("4.20"), fixture.Assets(name))
	}
	inputs["an install of a hosted topology"] = read(payloadOf("4.20"), fixture.Assets("topology-hosted"))
	var dump manifests.Collection
	dump.Add(manifests.Locate(fixture.Path("examples", "must-gather")))
	inputs["a cluster"], _ = dump.Cluster(nil)
	for name, in := range inputs {
		t.Run(name, func(t *testing.T) {
			again := throughJSON(t, in)
			wantSameNames(t, mustRender(t, again, probe()), mustRender(t, in, probe()))
			if hidden.In(again).FromInstaller != hidden.In(in).FromInstaller {
				t.Error("it is lost whether these are the installer's files")
			}
			if !reflect.DeepEqual(again.Network.Spec, in.Network.Spec) || again.Payload.Images != in.Payload.Images {
				t.Errorf("got %+v\nwant %+v", again.Network.Spec, in.Network.Spec)
			}
			for i := range in.Pools {
				if got, want := again.Pools[i].State(), in.Pools[i].State(); !reflect.DeepEqual(got, want) {
					t.Errorf("got %+v\nwant %+v", got, want)
				}
			}
		})
	}
}
