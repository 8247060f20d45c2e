package generate_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const morePods = `{KubeletConfig: a, pool: worker, spec: {kubeletConfig: {maxPods: 240}}}`

// generator has master and worker, templates with an empty kubelet.conf, and objects in the histories' shorthand.
func generator(t *testing.T, version string, entries ...string) generate.Generator {
	t.Helper()
	var c manifests.Collection
	for _, entry := range entries {
		c.AddStream("in.yaml", strings.NewReader(fixture.Short(entry).YAML()))
	}
	objects, err := c.Objects()
	if err != nil {
		t.Fatal(err)
	}
	objects.FeatureGate = &manifests.FeatureGate{}
	g := generate.Generator{
		Input: &manifests.Input{Objects: objects}, Rules: release.For(version), Stamp: version,
		Base: map[string][]*merge.Fragment{},
	}
	for _, role := range []string{"master", "worker"} {
		config := merge.WithFiles(ignition.TextFile("/etc/kubernetes/kubelet.conf", []byte("{}")))
		g.Pools = append(g.Pools, pools.BuiltIn(role))
		g.Base[role] = []*merge.Fragment{merge.Generate("01-"+role+"-kubelet", role, config, merge.Source{})}
	}
	return g
}

// sync plays one round, in which the objects of the given names have changed.
func sync(g generate.Generator, past generate.Memory, restart bool, changed ...string) generate.Memory {
	events := generate.Events{Restart: restart}
	for _, name := range changed {
		events.Changed = append(events.Changed,
			manifests.Object{Kind: "KubeletConfig", Metadata: manifests.Metadata{Name: name}})
	}
	return g.Sync(past, events, new(report.Log)).Memory
}

// namesWith returns, in order, the names that have a word in them.
func namesWith(word string, made []*merge.Fragment) string {
	var with []string
	for _, f := range made {
		if strings.Contains(f.Name, word) {
			with = append(with, f.Name)
		}
	}
	slices.Sort(with)
	return strings.Join(with, " ")
}

func TestAnInstallAndAFirstSyncMakeTheSame(t *testing.T) {
	for _, version := range release.Names() {
		g := generator(t, version, morePods)
		installed, synced := g.Install(new(report.Log)), sync(g, generate.Memory{}, true).MachineConfigs()
		got, want := namesWith("", synced), namesWith("", installed)
		if got != want || !strings.Contains(got, "99-worker") {
			t.Errorf("%s: a sync makes %s, and an install %s", version, got, want)
		}
	}
}

func TestAnInstallRefusesTwoConfigsInAPoolUnlessTheyAreNumbered(t *testing.T) {
	var log report.Log
	generator(t, "4.20", morePods, `{KubeletConfig: b, pool: worker, spec: {logLevel: 4}}`).Install(&log)
	if !log.Refused() {
		t.Error("two configs without suffixes were taken")
	}
	const numbered = `{KubeletConfig: b, pool: worker, spec: {logLevel: 4},
		metadata: {annotations: {machineconfiguration.openshift.io/mc-name-suffix: "3"}}}`
	got := namesWith("99-worker-generated-kubelet", generator(t, "4.20", morePods, numbered).Install(new(report.Log)))
	if want := "99-worker-generated-kubelet-3 99-worker-generated-kubelet-4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestConfigsAreNumberedInTheOrderOfArrival(t *testing.T) {
	g := generator(t, "4.20", morePods, `{KubeletConfig: b, pool: worker, spec: {logLevel: 4}}`)
	owners := map[string]string{}
	for _, f := range sync(g, generate.Memory{}, false, "b", "a").MachineConfigs() {
		owners[f.Name] = f.OwnerReferences[0].Name
	}
	want := map[string]string{"99-worker-generated-kubelet": "b", "99-worker-generated-kubelet-1": "a"}
	if !maps.Equal(owners, want) {
		t.Errorf("got %v, want %v", owners, want)
	}
}

func TestCgroupArgumentsAreEditedInPlace(t *testing.T) {
	const v2 = `systemd.unified_cgroup_hierarchy=1 cgroup_no_v1="all"`
	var memory generate.Memory
	for _, step := range []struct{ version, mode, want string }{
		{"4.18", "v1", "systemd.unified_cgroup_hierarchy=0 systemd.legacy_systemd_cgroup_controller=1"},
		{"4.18", "v2", v2 + " psi=0"},
		{"4.21", "v2", v2 + " psi=0"},
	} {
		memory = sync(generator(t, step.version, "{Node: cluster, spec: {cgroupMode: "+step.mode+"}}"), memory, true)
		held := memory.MachineConfigs()
		i := slices.IndexFunc(held, func(f *merge.Fragment) bool { return f.Name == "97-worker-generated-kubelet" })
		if got := strings.Join(held[i].Spec.KernelArguments, " "); got != step.want {
			t.Errorf("%s with %s has %s", step.version, step.mode, got)
		}
	}
}

func TestOnlyOKDDropsThePinnedRuntime(t *testing.T) {
	pinned := sync(generator(t, "4.17"), generate.Memory{}, true)
	for version, want := range map[string]bool{"4.21.0-okd-scos.9": false, "4.21": true} {
		held := sync(generator(t, version), pinned, true).MachineConfigs()
		if got := namesWith("default-container-runtime", held) != ""; got != want {
			t.Errorf("%s keeps it: %t", version, got)
		}
	}
	if namesWith("default-container-runtime", pinned.MachineConfigs()) == "" {
		t.Error("a later sync edited the earlier memory")
	}
}

func TestCredentialProvidersAreMadeOnlyInACluster(t *testing.T) {
	g := generator(t, "5.0", `{CRIOCredentialProviderConfig: cluster, spec: {matchImages: [a.example.com]}}`)
	g.Gates = map[string]bool{"CRIOCredentialProviderConfig": true}
	const want = "97-master-generated-credentialproviderconfig 97-worker-generated-credentialproviderconfig"
	if got := namesWith("credential", sync(g, generate.Memory{}, true).MachineConfigs()); got != want {
		t.Errorf("a cluster makes %q", got)
	}
	if got := namesWith("credential", g.Install(new(report.Log))); got != "" {
		t.Errorf("an install makes %s", got)
	}
}
