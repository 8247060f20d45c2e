package render_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// running returns a cluster whose controllers have done their work, and its render.
func running(t *testing.T, release, name string) (fixture.Cluster, *render.Result) {
	t.Helper()
	cluster := fixture.Install(fixture.Assets(name), release)
	result := mustRender(t, fromDump(cluster.Dump()), probe())
	cluster.AddResults(filesOf(t, result))
	return cluster, result
}

func TestSyncReusesTheClustersConfigs(t *testing.T) {
	for _, release := range render.Releases() {
		for _, name := range []string{"pool-custom-kubelet", "mirrors-mixed", "mc-os-image", "mc-gzip-then-plain"} {
			cluster, want := running(t, release, name)
			got := mustRender(t, fromDump(cluster.Dump()), render.Options{})
			wantSameNames(t, got, want)
			wantFinding(t, got.Findings, "[reused-configs]", "cannot see")
			if pool := got.Pool("worker"); pool.ClusterName != pool.Config.Name {
				t.Errorf("%s %s: the cluster's name is %q", release, name, pool.ClusterName)
			}
		}
	}
}

func TestSyncReadsAMustGather(t *testing.T) {
	cluster, want := running(t, "4.20", "proxy-and-trust")
	var c manifests.Collection
	c.Add(manifests.Location{FS: cluster.MustGather(), Name: "."})
	in, _ := c.Cluster(nil)
	got := mustRender(t, in, probe())
	wantSameNames(t, got, want)
	wantFinding(t, got.Findings, "pull secret", "/var/lib/kubelet/config.json")
}

func TestSyncFallsBackOnTheControllerConfig(t *testing.T) {
	cluster, want := running(t, "4.20", "platform-openstack")
	for key := range cluster {
		if strings.HasPrefix(key, "ConfigMap") {
			delete(cluster, key)
		}
	}
	got := mustRender(t, fromDump(cluster.Dump()), probe())
	wantSameNames(t, got, want)
	wantFinding(t, got.Findings, "spec.cloudProviderConfig", "[assumed]")
}

func TestSyncPrefersTheServerCAFrom420(t *testing.T) {
	for release, want := range map[string]bool{"4.18": false, "4.20": true} {
		cluster := fixture.Install(fixture.Assets("plain"), release)
		cluster.Add(fixture.New("v1", "ConfigMap", "openshift-machine-config-operator/machine-config-server-ca").Set("rotated!", "data", "ca-bundle.crt"))
		if got := contentOf(t, mustRender(t, fromDump(cluster.Dump()), probe()), "worker", "/etc/probe/root-ca.crt"); (got == "rotated!\n") != want {
			t.Errorf("%s has the root CA %q", release, got)
		}
	}
}

// With or without templates, applying a change gives what installing with it does.
func TestApply(t *testing.T) {
	for _, name := range []string{"mc-kernel", "kubelet-tuned", "runtime", "mirrors-mixed", "pool-custom", "node-latency"} {
		cluster, _ := running(t, "4.20", "plain")
		for _, opts := range []render.Options{probe(), {}} {
			c, changes := collect(cluster.Dump()), &manifests.Collection{}
			changes.Add(manifests.Locate(fixture.Path("testdata", "conformance", "cases", name)))
			c.Apply(changes)
			in, _ := c.Cluster(nil)
			wantSameNames(t, mustRender(t, in, opts), mustRender(t, read(payloadOf("4.20"), fixture.Assets(name)), probe()))
		}
	}
}

func TestApplyNumbersASecondKubeletConfigAndSaysWhatItCannotSee(t *testing.T) {
	cluster, _ := running(t, "4.20", "kubelet-tuned")
	c := collect(cluster.Dump())
	c.Apply(collect(fixture.New("machineconfiguration.openshift.io/v1", "KubeletConfig", "a-later").Set(77, "spec", "kubeletConfig", "maxPods").
		Set("", "spec", "machineConfigPoolSelector", "matchLabels", "pools.operator.machineconfiguration.openshift.io/worker").YAML()))
	c.Apply(collect(fixture.New("config.openshift.io/v1", "Proxy", "cluster").Set("http://new", "spec", "httpProxy").YAML()))
	in, _ := c.Cluster(nil)
	reused := mustRender(t, in, render.Options{})
	wantFinding(t, reused.Findings, "Proxy cluster", "does not show here")
	if filesOf(t, reused)["fragments/99-worker-generated-kubelet-1.yaml"] == nil || !strings.Contains(contentOf(t, reused, "worker", "/etc/kubernetes/kubelet.conf"), "maxPods: 77") {
		t.Error("the later KubeletConfig did not win")
	}
	if got := contentOf(t, mustRender(t, in, probe()), "worker", "/etc/probe/proxy.env"); !strings.Contains(got, "HTTP_PROXY=http://new") {
		t.Errorf("the applied proxy gives %q", got)
	}
}

func TestUpgradeKeepsWhatTheClusterMadeOnce(t *testing.T) {
	cluster, _ := running(t, "4.20", "plain")
	payload, err := manifests.ReadPayload(payloadOf("4.21"))
	if err != nil {
		t.Fatal(err)
	}
	in, _ := collect(cluster.Dump()).Cluster(payload)
	for _, opts := range []render.Options{probe(), {}} {
		result := mustRender(t, in, opts)
		if got := result.Pool("master").Config.Spec.OSImageURL; got != payload.OSImage.Base {
			t.Errorf("the OS image is %s", got)
		}
		if filesOf(t, result)["fragments/50-worker-auto-sizing-disabled.yaml"] == nil {
			t.Error("4.20's auto-sizing MachineConfig is gone")
		}
	}
}
