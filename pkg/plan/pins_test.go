package plan_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const digest = "@sha256:1111111111111111111111111111111111111111111111111111111111111111"

func TestUpgradePinsImagesBeforeAnyDrain(t *testing.T) {
	const image = "example.com/os" + digest
	upgraded := install(t, nil, true, func(in *manifests.Input) { in.Payload.OSImage.Base = image })
	p, err := plan.Between(install(t, nil, true, unedited), upgraded)
	if err != nil {
		t.Fatal(err)
	}
	files, err := p.Files()
	if err != nil || len(files) != 2 {
		t.Fatalf("%d files, %v", len(files), err)
	}
	for i, pool := range p.Pools {
		set := fixture.Parse(files[i].Data)[0]
		if got, want := steps(pool), "pull "+set.Str("metadata", "name")+", drain, reboot, roll-out"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		images, role := fmt.Sprint(set.List("spec", "pinnedImages")), set.Str("metadata", "labels", manifests.RoleLabel)
		if images != "[map[name:"+image+"]]" || role != pool.Name {
			t.Errorf("got %s", files[i].Data)
		}
	}
}

// The wanted steps follow the validation rules of the PinnedImageSet's CRD.
func TestOnlyWhatTheAPITakesIsPinned(t *testing.T) {
	for image, want := range map[string]string{
		"example.com:5000/team/os" + digest:                      "pull",
		"example.com/os:1" + digest:                              "pull",
		"example.com/team/os/node" + digest:                      "pull-on-nodes",
		"example.com/team.a/os" + digest:                         "pull-on-nodes",
		"registry:5000/os" + digest:                              "pull-on-nodes",
		"example.com/" + strings.Repeat("a", 62) + "/b" + digest: "pull-on-nodes",
		"example.com/os:1":                                       "pull-by-tag",
	} {
		got := planOf(t, "4.20", "osImageURL: "+image)
		step, isPinned := got.Steps[0], len(got.PinnedImageSets) > 0
		if step.Action != want || len(step.Images) != 1 || isPinned != (want == "pull") {
			t.Errorf("%s: got %+v", image, step)
		}
	}
}

func TestPinsFollowTheReleaseAndItsGates(t *testing.T) {
	both := []string{"PinnedImages", "MachineConfigNodes"}
	for _, c := range []struct {
		release string
		gates   []string
		want    string
	}{
		{"4.16", both, machineAPI + "alpha1"}, {"4.18", both, machineAPI + "alpha1"}, {"4.19", both, machineAPI},
		{"4.18", nil, ""}, {"4.19", both[:1], ""}, {"4.20", nil, machineAPI}, {"5.0", nil, machineAPI},
	} {
		got := planOf(t, c.release, "osImageURL: example.com/os"+digest, gates(c.release, c.gates...))
		set := append(got.PinnedImageSets, manifests.PinnedImageSet{})[0]
		if set.APIVersion != c.want || strings.Contains(got.Steps[0].Reason, "PinnedImages ") != (c.want == "") {
			t.Errorf("%s with %v: got %q, and %+v", c.release, c.gates, set.APIVersion, got.Steps[0])
		}
	}
}

func TestAllImages(t *testing.T) {
	from, to := change(t, "4.20", "kernelArguments: [a]")
	if _, err := plan.With(from, to, plan.Options{AllImages: true}); err == nil {
		t.Error("a dump does not know its payload's images, and nothing says so")
	}
	to.Tags = map[string]string{}
	for i := range 501 {
		to.Tags[fmt.Sprint(i)] = fmt.Sprintf("example.com/release@sha256:%064d", i)
	}
	p, err := plan.With(from, to, plan.Options{AllImages: true})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, set := range p.Pools[0].PinnedImageSets {
		got = append(got, fmt.Sprint(set.Name, " ", len(set.Spec.PinnedImages)))
	}
	if !slices.Equal(got, []string{"prepull-worker-b 500", "prepull-worker-b-2 1"}) {
		t.Errorf("got %v", got)
	}
}
