package render_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// recorded returns a cluster of 4.20 that upstream's controllers have worked on.
func recorded(history string, step int) fixture.Cluster {
	return fixture.Listed(fixture.Dumps(history)[step])
}

func justInstalled() string { return fixture.Dumps("refused-change")[0] }

func TestSyncReadsAMustGather(t *testing.T) {
	cluster := recorded("proxy-and-pull-secret", 2)
	var c manifests.Collection
	c.Add(manifests.Location{FS: cluster.MustGather(), Name: "."})
	in, _ := c.Cluster(nil)
	got := mustRender(t, in, probe())
	wantNames(t, "the must-gather", got, cluster.RenderedNames())
	wantFinding(t, got.Findings, "pull secret", "/var/lib/kubelet/config.json")
}

func TestSyncFallsBackOnTheControllerConfig(t *testing.T) {
	cluster := recorded("proxy-and-pull-secret", 1)
	some := cluster.Only("MachineConfig", "MachineConfigPool", "ControllerConfig", "Network", "APIServer")
	got := mustRender(t, fromDump(some.JSON()), probe())
	wantNames(t, "the copies", got, cluster.RenderedNames())
	wantFinding(t, got.Findings, "spec.proxy", "[assumed]")
	if got.ControllerConfig == nil {
		t.Error("the templates were not expanded")
	}
}

func TestMachineConfigsAndPoolsAreEnough(t *testing.T) {
	cluster := recorded("kubelet-sequence", 2)
	got := mustRender(t, fromDump(cluster.Only("MachineConfig", "MachineConfigPool").JSON()), probe())
	wantNames(t, "with templates", got, cluster.RenderedNames())
	wantFinding(t, got.Findings, "the templates are not used", "Infrastructure cluster")
	wantFinding(t, got.Findings, "Proxy cluster (the proxy)")
	if want := fixture.Version("4.20"); got.Version != want {
		t.Errorf("the version is %q, not %q", got.Version, want)
	}
}

func TestTheReleasesOSImageIsFoundUnderAnOverride(t *testing.T) {
	dump := recorded("upgrade-4.20-to-4.21", 1).Only("MachineConfig", "MachineConfigPool")
	want := dump.RenderedNames()
	const own = "registry.example.com/own@sha256:0"
	override := fixture.Short(`{MachineConfig: 50-os, role: master, spec: {osImageURL: "` + own + `"}}`)
	dump.Add(override)
	dump["MachineConfig "+want[0]].Set(own, "spec", "osImageURL").
		Set("true", "metadata", "annotations", "machineconfiguration.openshift.io/os-image-url-overridden")
	got := mustRender(t, after(t, dump.JSON(), change{delete: []fixture.Object{override}}), render.Options{})
	wantNames(t, "without the override", got, want)
}

func TestAMaskedProxyPasswordIsRestored(t *testing.T) {
	const whole, masked = "http://user:made-up@proxy.example.com:3128", "http://user:****@proxy.example.com:3128"
	cluster := recorded("proxy-and-pull-secret", 1)
	cluster["Proxy cluster"].Set(whole, "status", "httpProxy")
	want := mustRender(t, fromDump(cluster.JSON()), probe())
	cluster["Proxy cluster"].Set(masked, "status", "httpProxy")
	wantFinding(t, mustRender(t, fromDump(cluster.JSON()), probe()).Findings, "warning", "password is masked")

	cluster.AddResults(filesOf(t, want))
	for _, gone := range []string{"", "ControllerConfig machine-config-controller"} {
		delete(cluster, gone)
		got := mustRender(t, fromDump(cluster.JSON()), probe())
		wantSameNames(t, got, want)
		if strings.Contains(got.Findings.Error(), "made-up") {
			t.Error("a finding has the password")
		}
	}
}

func TestAnEditedDumpIsCalledSo(t *testing.T) {
	cluster := fixture.Listed(justInstalled())
	found := mustRender(t, fromDump(cluster.JSON()), render.Options{}).Findings
	if hasCode(found, finding.CodeEditedDump) {
		t.Errorf("the dump is as it was recorded, but:\n%v", found)
	}
	name := cluster.RenderedNames()[1]
	cluster["MachineConfig "+name].Set("scrubbed", "spec", "osImageURL")
	wantFinding(t, mustRender(t, fromDump(cluster.JSON()), render.Options{}).Findings, name, "[edited-dump]")
}

func TestSyncPrefersTheServerCAFrom420(t *testing.T) {
	const serverCA = "openshift-machine-config-operator/machine-config-server-ca"
	for step, want := range map[int]bool{0: false, 2: true} {
		cluster := recorded("upgrade-4.18-to-4.20", step)
		cluster.Add(fixture.New("v1", "ConfigMap", serverCA).Set("rotated!", "data", "ca-bundle.crt"))
		got := contentOf(t, mustRender(t, fromDump(cluster.JSON()), probe()), "worker", "/etc/probe/root-ca.crt")
		if (got == "rotated!\n") != want {
			t.Errorf("step %d has the root CA %q", step, got)
		}
	}
}

// With or without templates, applying a change gives the names that upstream gave an install with it.
func TestApplyGivesWhatInstallingDoes(t *testing.T) {
	changes := []string{"mc-kernel", "kubelet-tuned", "runtime", "mirrors-mixed", "node-latency"}
	dump := justInstalled()
	for _, c := range fixture.Cases("conformance") {
		if c.Release != "4.20" || !slices.Contains(changes, c.Name) {
			continue
		}
		collection, applied := collect(dump), &manifests.Collection{}
		applied.Add(manifests.Locate(fixture.Path("testdata", "conformance", "cases", c.Name)))
		collection.Apply(applied)
		in, _ := collection.Cluster(nil)
		for _, opts := range []render.Options{probe(), {}} {
			if got := mustRender(t, in, opts); !c.Matches(namesOf(got)) {
				t.Errorf("%s gives %v, want %s\n%v", c.Name, namesOf(got), c.Want, got.Findings)
			}
		}
	}
}

func TestAChangeThatOnlyTemplatesPrintIsNamed(t *testing.T) {
	in := after(t, justInstalled(), applying(`{Proxy: cluster, spec: {httpProxy: "http://new"}}`))
	wantFinding(t, mustRender(t, in, render.Options{}).Findings, "Proxy cluster", "does not show here")
	got := contentOf(t, mustRender(t, in, probe()), "worker", "/etc/probe/proxy.env")
	if !strings.Contains(got, "HTTP_PROXY=http://new") {
		t.Errorf("the applied proxy gives %q", got)
	}
}

func TestPoolsHaveTheirNodesAndWhatThoseRun(t *testing.T) {
	const domain = "machineconfiguration.openshift.io/"
	old := recorded("machineconfig-comes-and-goes", 0).RenderedNames()[1]
	cluster := recorded("machineconfig-comes-and-goes", 1)
	node := func(name string, roles ...string) fixture.Object {
		o := fixture.New("v1", "Node", name)
		for _, role := range roles {
			o.Set("", "metadata", "labels", "node-role.kubernetes.io/"+role)
		}
		return o
	}
	stuck := node("w", "worker").Set(old, "metadata", "annotations", domain+"currentConfig")
	cluster.Add(node("m", "master", "worker"), stuck.Set("Degraded", "metadata", "annotations", domain+"state"))
	result := mustRender(t, fromDump(cluster.JSON()), render.Options{})
	worker := result.Pool("worker")
	if diff := gocmp.Diff([]render.Node{{Name: "w", CurrentConfig: old}}, worker.Nodes); diff != "" {
		t.Error(diff)
	}
	if len(worker.Running) != 1 || worker.Running[0].Name != old {
		t.Errorf("the workers run %d other configs, and should run %s", len(worker.Running), old)
	}
	wantFinding(t, result.Findings, "MachineConfigPool worker", "diagnose", "[degraded-nodes]")
}

func TestAClustersInputIsLeftAlone(t *testing.T) {
	dump := fixture.Dumps("kubelet-moves-or-fails")[3]
	c := applying(`{KubeletConfig: a, pool: worker, spec: {logLevel: 4}}`)
	c.upgrade = []string{"4.21", "4.22"}
	in, untouched := after(t, dump, c), after(t, dump, c)
	for _, opts := range []render.Options{probe(), {}} {
		mustRender(t, in, opts)
	}
	if !reflect.DeepEqual(in, untouched) {
		t.Error("rendering changed the input")
	}
}
