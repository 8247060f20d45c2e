package addons_test

import (
	"path"
	"slices"
	"strconv"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func expand(a manifests.Addons, own *manifests.MachineConfiguration, split bool) (addons.Output, *report.Log) {
	in := &manifests.Input{Objects: manifests.Objects{Addons: &a, MachineConfiguration: own}}
	in.Payload.Tags = map[string]string{"pod": "registry.example.com/pod:1"}
	known := []manifests.MachineConfigPool{pools.BuiltIn("master"), pools.BuiltIn("worker")}
	var log report.Log
	return addons.Expand(in, known, split, &log), &log
}

func agent() manifests.Addons {
	container := manifests.SystemContainer{Name: "agent", Pool: "master", Image: "pod", Components: []string{"a", "b"}}
	return manifests.Addons{SystemContainers: []manifests.SystemContainer{container}}
}

func TestAContainerIsOnePodOrOneForEachComponent(t *testing.T) {
	for split, want := range map[bool][]string{false: {"agent.yaml"}, true: {"agent-a.yaml", "agent-b.yaml"}} {
		out, _ := expand(agent(), nil, split)
		config, _ := ignition.Read(out.MachineConfigs[0].Spec.Config, release.Default())
		var got []string
		for _, file := range config.Storage.Files {
			got = append(got, path.Base(file.Path))
		}
		if !slices.Equal(got, want) {
			t.Errorf("split %t gives %v, want %v", split, got, want)
		}
	}
}

func TestAPoolPullsEachImageOnceAndItsContainersToo(t *testing.T) {
	a := agent()
	a.Prepull = []manifests.Prepull{{Pools: []string{"master"}, Images: []string{"pod", "a.example.com/a:1"}}}
	out, _ := expand(a, nil, false)
	if len(out.MachineConfigs) != 2 {
		t.Fatalf("there are %d MachineConfigs, and worker should have none", len(out.MachineConfigs))
	}
	config, _ := ignition.Read(out.MachineConfigs[1].Spec.Config, release.Default())
	got, _ := ignition.FileData(config, addons.ListDir+"/master.images")
	if want := "a.example.com/a:1\nregistry.example.com/pod:1\n"; string(got) != want {
		t.Errorf("master pulls %q", got)
	}
}

func TestTheClustersOwnDisruptionRuleWins(t *testing.T) {
	reboot := manifests.DisruptionRule{
		Path: "/etc/kubernetes/manifests/agent.yaml", Actions: []manifests.DisruptionAction{{Type: "Reboot"}},
	}
	var own manifests.MachineConfiguration
	own.Spec.NodeDisruptionPolicy.Files = []manifests.DisruptionRule{reboot}
	out, log := expand(agent(), &own, false)
	rules := out.Configuration.Spec.NodeDisruptionPolicy.Files
	if len(rules) != 5 || rules[0].Actions[0].Type != "Reboot" || len(own.Spec.NodeDisruptionPolicy.Files) != 1 {
		t.Errorf("the rules are %v", rules)
	}
	out.WarnOfRival(&own, log)
	if found := log.Findings(); len(found) != 1 || found[0].Code != finding.CodeCompetingConfigs {
		t.Errorf("got %v", found)
	}
}

func TestMorePathsThanThePolicyTakesAreRefused(t *testing.T) {
	for components, want := range map[int]bool{47: false, 48: true} {
		a := agent()
		a.SystemContainers[0].Components = nil
		for i := range components {
			a.SystemContainers[0].Components = append(a.SystemContainers[0].Components, strconv.Itoa(i))
		}
		if _, log := expand(a, nil, true); log.Refused() != want {
			t.Errorf("%d components: %v", components, log.Findings())
		}
	}
}
