package verify_test

import (
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/pkg/verify"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func options(t *testing.T, release string) render.Options {
	t.Helper()
	if release == "4.4" {
		return render.Options{} // only the embedded set has an etcd pod
	}
	set, err := templates.Load(manifests.Dir(fixture.ProbeTemplates()))
	if err != nil {
		t.Fatal(err)
	}
	return render.Options{Templates: set}
}

func compare(t *testing.T, release string, assets fixture.Files, dump string, opts render.Options) *verify.Report {
	t.Helper()
	var c manifests.Collection
	c.AddStream("dump", strings.NewReader(dump))
	running, _ := c.Cluster(nil)
	install, _ := manifests.Read(manifests.Dir(fixture.PayloadDir(release)), assets)
	report, err := verify.Install(install, running, opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// drifted compares an install with the cluster that it makes, after a change to that.
func drifted(t *testing.T, release, name string, drift func(fixture.Cluster)) *verify.Report {
	t.Helper()
	cluster := fixture.Install(fixture.Assets(name), release)
	drift(cluster)
	return compare(t, release, fixture.Assets(name), cluster.JSON(), options(t, release))
}

type drift func(c fixture.Cluster, object string)

func set(value any, keys ...string) drift {
	return func(c fixture.Cluster, object string) { c[object].Set(value, keys...) }
}

func add(text string) drift {
	return func(c fixture.Cluster, _ string) { c.Add(fixture.Parse([]byte(text))...) }
}

func remove(c fixture.Cluster, object string) { delete(c, object) }

func TestNamesTheObjectThatDrifted(t *testing.T) {
	const operator = "ConfigMap openshift-machine-config-operator/"
	techPreview := func(c fixture.Cluster, object string) {
		c.Add(fixture.Install(fixture.Assets("gates-tech-preview"), "4.20")[object])
	}
	moreNoProxy := func(c fixture.Cluster, object string) {
		c[object].Set(c[object].Str("status", "noProxy")+",10.9.0.0/16", "status", "noProxy")
	}
	otherCA := string(fixture.Assets("plain")["tls/root-ca.crt"].Data)
	mirror := fixture.Short(`{ImageDigestMirrorSet: late,
		spec: {imageDigestMirrors: [{source: a.example.com/x, mirrors: [b.example.com/x]}]}}`)
	motd := fixture.MachineConfig("50-motd", "master", fixture.OneFile("/etc/motd", "data:,hi"))
	for _, c := range []struct {
		release, install, object string
		drift                    drift
		effect                   string
	}{
		{"4.20", "proxy-and-trust", "Proxy cluster", moreNoProxy,
			"status.noProxy gained 10.9.0.0/16, which changes /etc/probe/proxy.env in pools master and worker"},
		{"4.20", "proxy-and-trust", "ConfigMap openshift-config/user-ca-bundle",
			set(otherCA, "data", "ca-bundle.crt"), "trust bundle"},
		{"4.20", "plain", "Secret openshift-config/pull-secret",
			set("eyJhdXRocyI6e319", "data", ".dockerconfigjson"), "/var/lib/kubelet/config.json"},
		{"4.20", "plain", operator + "machine-config-server-ca", set("rotated", "data", "ca-bundle.crt"), "root CA"},
		{"4.20", "plain", "FeatureGate cluster", techPreview, "/etc/kubernetes/kubelet.conf"},
		{"4.20", "plain", operator + "machine-config-osimageurl",
			set("example.com/os:2", "data", "baseOSContainerImage"), "spec.osImageURL"},
		{"4.4", "plain", "Etcd cluster", set("Unmanaged", "spec", "managementState"),
			"etcd-member.yaml in pool master"},
		{"4.4", "plain", "Etcd cluster", remove, "etcd-member.yaml in pool master"},
		{"4.20", "plain", "ImageDigestMirrorSet late", add(mirror.YAML()), "/etc/containers/registries.conf"},
		{"4.20", "plain", "MachineConfig 50-motd", add(motd), "/etc/motd in pool master"},
		{"4.20", "plain", "MachineConfig 99-worker-ssh",
			set([]any{"nosmt"}, "spec", "kernelArguments"), "spec.kernelArguments in pool worker"},
		{"4.20", "plain", "MachineConfig 99-master-ssh", remove, "removed"},
		{"4.20", "kubelet-tuned", "KubeletConfig tuned", set(111, "spec", "kubeletConfig", "maxPods"), "maxPods"},
		{"4.20", "platform-openstack", "ConfigMap openshift-config-managed/kube-cloud-config",
			set("[Global]\n", "data", "cloud.conf"), "cloud config"},
		{"4.20", "plain", "APIServer cluster", set("Old", "spec", "tlsSecurityProfile", "type"), "tlsSecurityProfile"},
		{"4.20", "plain", "Infrastructure cluster",
			set("https://other.example.com:6443", "status", "apiServerInternalURI"), "apiServerInternalURI"},
	} {
		report := drifted(t, c.release, c.install, func(cluster fixture.Cluster) { c.drift(cluster, c.object) })
		wantCause(t, report, c.object, c.effect)
	}
}

// wantCause asserts that a report has one cause.
func wantCause(t *testing.T, report *verify.Report, object, words string) {
	t.Helper()
	causes := report.Causes
	if report.Match || len(causes) != 1 || causes[0].Object != object || !strings.Contains(causes[0].String(), words) {
		t.Errorf("want one cause, %s with %q; got %v", object, words, causes)
	}
}

func TestAnInstallMatchesItsOwnCluster(t *testing.T) {
	for name, release := range map[string]string{
		"plain": "4.4", "proxy-and-trust": "4.20", "kubelet-tuned": "4.20", "platform-openstack": "4.20",
	} {
		if report := drifted(t, release, name, func(fixture.Cluster) {}); !report.Match || len(report.Unread) > 0 {
			t.Errorf("%s: causes %v, unread %v", name, report.Causes, report.Unread)
		}
	}
}

func TestOnlyADifferenceWithAnEffectIsACauseHoweverManyHaveNone(t *testing.T) {
	report := drifted(t, "4.20", "plain", func(c fixture.Cluster) {
		c["MachineConfigPool worker"].Set(3, "spec", "maxUnavailable")
		for i := range 65 {
			add(fixture.MachineConfig(fmt.Sprint("50-empty-", i), "worker", "fips: false"))(c, "")
		}
		delete(c, "MachineConfig 99-worker-ssh")
	})
	wantCause(t, report, "MachineConfig 99-worker-ssh", "in pool worker")
}

func TestAPoolThatPointsElsewhereIsAMismatch(t *testing.T) {
	const stale = "rendered-master-00000000000000000000000000000000"
	report := drifted(t, "4.20", "plain", func(c fixture.Cluster) {
		c["MachineConfigPool master"].Set(stale, "spec", "configuration", "name")
	})
	wantCause(t, report, "MachineConfigPool master", stale)
}

func ExampleInstall() {
	payload, assets := os.DirFS("../../examples/install/release-manifests"), os.DirFS("../../examples/install/assets")
	install, err := manifests.Read(payload, assets)
	if err != nil {
		log.Fatal(err)
	}
	var dump manifests.Collection
	dump.Add(manifests.Locate("../../examples/must-gather"))
	cluster, err := dump.Cluster(nil)
	if err != nil {
		log.Fatal(err)
	}
	report, err := verify.Install(install, cluster, render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Match, report.Causes[0].Object, report.Causes[0].Changes)
	// Output: false Proxy cluster [/etc/mco/proxy.env]
}
