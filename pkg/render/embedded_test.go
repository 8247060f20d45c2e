package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func ignoredFields(t *testing.T, in *manifests.Input, opts render.Options) []string {
	t.Helper()
	var fields []string
	for _, f := range mustRender(t, in, opts).Findings {
		if f.Code == finding.CodeIgnoredByEmbedded {
			fields = append(fields, f.Field)
		}
	}
	slices.Sort(fields)
	return slices.Compact(fields)
}

func TestSettingsThatTheEmbeddedTemplatesIgnoreAreNamed(t *testing.T) {
	of := func(release, name string) *manifests.Input { return read(payloadOf(release), fixture.Assets(name)) }
	with := func(spec string) *manifests.Input {
		return plain("4.20", "manifests/a.yaml", fixture.MachineConfig("50-a", "worker", spec))
	}
	file := func(path, source string) *manifests.Input { return with(fixture.OneFile(path, source)) }
	dropin := func(variable string) *manifests.Input {
		return with(fixture.Ignition(`systemd: {units: [{name: kubelet.service, dropins: [` +
			`{name: a.conf, contents: "[Service]\nEnvironment=` + variable + `=x\n"}]}]}`))
	}
	overlay := func(size string) *manifests.Input {
		config := fixture.New("machineconfiguration.openshift.io/v1", "ContainerRuntimeConfig", "a")
		config.Set("", "spec", "machineConfigPoolSelector", "matchLabels",
			"pools.operator.machineconfiguration.openshift.io/worker")
		config.Set(size, "spec", "containerRuntimeConfig", "overlaySize")
		return plain("4.20", "manifests/a.yaml", config.YAML())
	}
	for i, c := range []struct {
		in     *manifests.Input
		fields string
	}{
		{with("{kernelArguments: [quiet]}"), "spec.kernelArguments"},
		{with("{kernelType: realtime}"), "spec.kernelType"},
		{with("{extensions: [usbguard]}"), "spec.extensions"},
		{with("{fips: true}"), "spec.fips"},
		{with("{osImageURL: 'example.com/os:1'}"), "spec.osImageURL"},
		{file("/etc/default/nodeip-configuration", "data:,NODEIP_HINT=192.0.2.1"), "spec.config.storage.files[0]"},
		{file("/etc/nmstate/openshift/a.yml", "data:,"), "spec.config.storage.files[0]"},
		{file("/etc/kubernetes/kubelet-env", "data:,KUBELET_PROVIDERID%3Dx"), "spec.config.storage.files[0]"},
		{file("/etc/kubernetes/kubelet-env", "data:,CUSTOM_KUBELET_LABELS%3Da%3Db"), ""},
		{dropin("KUBELET_NODE_IPS"), "spec.config.systemd.units[0].dropins[0]"},
		{dropin("KUBELET_NODE_IP"), ""},
		{overlay("8G"), "spec.containerRuntimeConfig.overlaySize"},
		{overlay("0"), ""},
		{of("4.18", "node-cgroup-v1"), "spec.cgroupMode"},
		{of("4.20", "platform-baremetal"), "status.platformStatus"},
		{of("4.20", "platform-gcp-cluster-dns"), "status.platformStatus"},
		{of("4.20", "topology-two-node"), "status.controlPlaneTopology status.platformStatus"},
		{with("{kernelType: default, fips: false, kernelArguments: []}"), ""},
		{of("4.20", "node-cgroup-v2"), ""},
		{of("4.20", "platform-baremetal-own-lb"), ""},
		{of("4.20", "platform-vsphere-no-vips"), ""},
		{of("4.20", "kubelet-auto-sizing"), ""},
	} {
		want := strings.Fields(c.fields)
		for _, opts := range []render.Options{{}, {Templates: templates.Default()}} {
			if got := ignoredFields(t, c.in, opts); !slices.Equal(got, want) {
				t.Errorf("case %d: got %q, want %q", i, got, want)
			}
		}
		if got := ignoredFields(t, c.in, probe()); got != nil {
			t.Errorf("case %d, with other templates: got %q", i, got)
		}
	}
}

func TestTheExampleForPlainKubernetesRendersWithoutAWarning(t *testing.T) {
	example := func(dir string) fixture.Files { return fixture.Load(fixture.Path("examples", "kubernetes", dir)) }
	in, err := manifests.Read(example("release-manifests"), example("assets"))
	if err != nil {
		t.Fatal(err)
	}
	if found := mustRender(t, in, render.Options{Templates: templates.Default()}).Findings; len(found) > 0 {
		t.Error(found)
	}
}
