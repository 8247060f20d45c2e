package render_test

import (
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestRecordedNames(t *testing.T) {
	for _, c := range slices.Concat(fixture.Cases("conformance"), fixture.Cases("edges")) {
		t.Run(c.Release+"/"+c.Name, func(t *testing.T) {
			t.Parallel()
			result, err := render.Render(read(payloadOf(c.Release), fixture.Assets(c.Name)), probe())
			switch {
			case (err != nil) != (c.Want == fixture.Refused):
				t.Errorf("want %s, got the error %v", c.Want, err)
			case err == nil && !c.Matches(namesOf(result)):
				t.Errorf("got %v, want %s", namesOf(result), c.Want)
			}
		})
	}
}

// TestSyncEqualsRender is the guarantee: the install, the cluster after it, and the record agree.
func TestSyncEqualsRender(t *testing.T) {
	for _, c := range fixture.SampleCases() {
		if c.Want == fixture.Refused {
			continue
		}
		t.Run(c.Release+"/"+c.Name, func(t *testing.T) {
			t.Parallel()
			assets := fixture.Assets(c.Name)
			dump := fixture.Install(assets, c.Release).Dump()
			if strings.Contains(dump, "kind: ControllerConfig") || strings.Contains(dump, "-generated-") {
				t.Fatal("the dump holds the answer")
			}
			install := mustRender(t, read(payloadOf(c.Release), assets), probe())
			cluster := mustRender(t, fromDump(dump), probe())
			if !c.Matches(namesOf(cluster)) {
				t.Fatalf("sync gives %v, want %s", namesOf(cluster), c.Want)
			}
			for i, pool := range install.Pools {
				if diff := gocmp.Diff(pool.Config.Spec, cluster.Pools[i].Config.Spec); diff != "" {
					t.Errorf("pool %s (-render +sync):\n%s", pool.Name, diff)
				}
			}
		})
	}
}

// The tables have no hash where upstream's bootstrap and its cluster differ, so these say what the cluster does.
func TestFollowsTheClusterWhereUpstreamDiffers(t *testing.T) {
	renderCase := func(name string) *render.Result {
		return mustRender(t, read(payloadOf("4.20"), fixture.Assets(name)), probe())
	}
	for name, want := range map[string]int{"trust-binary-data": 1, "trust-other-configmap": 2} {
		bundle := contentOf(t, renderCase(name), "worker", "/etc/probe/trust.crt")
		if got := strings.Count(bundle, "BEGIN CERTIFICATE"); got != want {
			t.Errorf("%s: %d certificates, want %d", name, got, want)
		}
	}
	custom := renderCase("pool-custom-own-registries")
	worker, infra := custom.Pool("worker").Config.Spec, custom.Pool("infra").Config.Spec
	if diff := gocmp.Diff(worker.KernelArguments, infra.KernelArguments); diff != "" {
		t.Errorf("a custom pool's cgroup arguments are not worker's:\n%s", diff)
	}
	const registries = "/etc/containers/registries.conf"
	if contentOf(t, custom, "infra", registries) != contentOf(t, custom, "worker", registries) {
		t.Error("a custom pool's registries are not worker's")
	}
	protective := fixture.Load(fixture.ProbeTemplates())
	file := protective["master/01-master-kubelet/_base/files/kubelet.yaml"]
	file.Data = []byte(strings.Replace(string(file.Data), "maxPods: 120", "protectKernelDefaults: true", 1))
	for name, want := range map[string]bool{"plain": true, "kubelet-indented-json": false} {
		result := mustRender(t, read(payloadOf("4.20"), fixture.Assets(name)), loadSet(t, protective))
		config := contentOf(t, result, "master", "/etc/kubernetes/kubelet.conf")
		if got := strings.Contains(config, "protectKernelDefaults: true"); got != want {
			t.Errorf("%s: protectKernelDefaults is %t", name, got)
		}
	}
}
