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

func compare(t *testing.T, release, name string, drift func(fixture.Cluster), opts render.Options) *verify.Report {
	t.Helper()
	cluster := fixture.Install(fixture.Assets(name), release)
	drift(cluster)
	var c manifests.Collection
	c.AddStream("dump", strings.NewReader(cluster.Dump()))
	running, _ := c.Cluster(nil)
	install, _ := manifests.Read(manifests.Dir(fixture.PayloadDir(release)), fixture.Assets(name))
	report, err := verify.Install(install, running, opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestNamesTheObjectThatDrifted(t *testing.T) {
	const operator = "ConfigMap openshift-machine-config-operator/"
	set := func(value any, keys ...string) func(fixture.Cluster, string) {
		return func(c fixture.Cluster, object string) { c[object].Set(value, keys...) }
	}
	from := func(name string) func(fixture.Cluster, string) {
		return func(c fixture.Cluster, object string) { c.Add(fixture.Install(fixture.Assets(name), "4.20")[object]) }
	}
	add := func(text string) func(fixture.Cluster, string) {
		return func(c fixture.Cluster, _ string) { c.Add(fixture.Parse([]byte(text))...) }
	}
	remove := func(c fixture.Cluster, object string) { delete(c, object) }
	mirror := fixture.New("config.openshift.io/v1", "ImageDigestMirrorSet", "late").
		Set([]any{map[string]any{"source": "a.example.com/x", "mirrors": []any{"b.example.com/x"}}}, "spec", "imageDigestMirrors")
	for _, c := range []struct {
		release, install, object string
		drift                    func(fixture.Cluster, string)
		effect                   string
	}{
		{"4.20", "proxy-and-trust", "Proxy cluster", func(c fixture.Cluster, object string) {
			c[object].Set(c[object].Str("status", "noProxy")+",10.9.0.0/16", "status", "noProxy")
		}, "status.noProxy gained 10.9.0.0/16, which changes /etc/probe/proxy.env in pools master and worker"},
		{"4.20", "proxy-and-trust", "ConfigMap openshift-config/user-ca-bundle", set(string(fixture.Assets("plain")["tls/root-ca.crt"].Data), "data", "ca-bundle.crt"), "trust bundle"},
		{"4.20", "plain", "Secret openshift-config/pull-secret", set("eyJhdXRocyI6e319", "data", ".dockerconfigjson"), "/var/lib/kubelet/config.json"},
		{"4.20", "plain", operator + "machine-config-server-ca", set("rotated", "data", "ca-bundle.crt"), "root CA"},
		{"4.20", "plain", "FeatureGate cluster", from("gates-tech-preview"), "/etc/kubernetes/kubelet.conf"},
		{"4.20", "plain", operator + "machine-config-osimageurl", set("example.com/os:2", "data", "baseOSContainerImage"), "spec.osImageURL"},
		{"4.4", "plain", "Etcd cluster", set("Unmanaged", "spec", "managementState"), "etcd-member.yaml in pool master"},
		{"4.4", "plain", "Etcd cluster", remove, "etcd-member.yaml in pool master"},
		{"4.20", "plain", "ImageDigestMirrorSet late", add(mirror.YAML()), "/etc/containers/registries.conf"},
		{"4.20", "plain", "MachineConfig 50-motd", add(fixture.MachineConfig("50-motd", "master", fixture.OneFile("/etc/motd", "data:,hi"))), "/etc/motd in pool master"},
		{"4.20", "plain", "MachineConfig 99-worker-ssh", set([]any{"nosmt"}, "spec", "kernelArguments"), "spec.kernelArguments in pool worker"},
		{"4.20", "plain", "MachineConfig 99-master-ssh", remove, "removed"},
		{"4.20", "kubelet-tuned", "KubeletConfig tuned", set(111, "spec", "kubeletConfig", "maxPods"), "maxPods"},
		{"4.20", "platform-openstack", "ConfigMap openshift-config-managed/kube-cloud-config", set("[Global]\n", "data", "cloud.conf"), "cloud config"},
		{"4.20", "plain", "APIServer cluster", set(map[string]any{"type": "Old"}, "spec", "tlsSecurityProfile"), "tlsSecurityProfile"},
		{"4.20", "plain", "Infrastructure cluster", set("https://other.example.com:6443", "status", "apiServerInternalURI"), "apiServerInternalURI"},
	} {
		opts := options(t, c.release)
		if report := compare(t, c.release, c.install, func(fixture.Cluster) {}, opts); !report.Match || len(report.Causes) > 0 {
			t.Errorf("%s with no drift: %v", c.install, report.Causes)
		}
		report := compare(t, c.release, c.install, func(cluster fixture.Cluster) { c.drift(cluster, c.object) }, opts)
		if report.Match || len(report.Causes) != 1 || report.Causes[0].Object != c.object || !strings.Contains(report.Causes[0].String(), c.effect) {
			t.Errorf("want one cause, %s with %q; got %v", c.object, c.effect, report.Causes)
		}
	}
}

func TestADifferenceWithNoEffectIsNoCause(t *testing.T) {
	report := compare(t, "4.20", "plain", func(c fixture.Cluster) {
		c["MachineConfigPool worker"].Set(3, "spec", "maxUnavailable")
		delete(c, "MachineConfig 99-worker-ssh")
	}, options(t, "4.20"))
	if len(report.Causes) != 1 || report.Causes[0].Object != "MachineConfig 99-worker-ssh" {
		t.Errorf("got %v", report.Causes)
	}
}

func TestAPoolThatPointsElsewhereIsAMismatch(t *testing.T) {
	const stale = "rendered-master-00000000000000000000000000000000"
	report := compare(t, "4.20", "plain", func(c fixture.Cluster) { c["MachineConfigPool master"].Set(stale, "spec", "configuration", "name") }, options(t, "4.20"))
	if report.Match || !strings.Contains(report.Causes[0].String(), stale) {
		t.Errorf("got %v", report.Causes)
	}
}

func ExampleInstall() {
	install, err := manifests.Read(os.DirFS("../../examples/install/release-manifests"), os.DirFS("../../examples/install/assets"))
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
