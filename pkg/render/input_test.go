package render_test

import (
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const (
	osImageFile = "0000_80_machine-config_05_osimageurl.yaml"
	imagesFile  = "0000_80_machine-config_02_images.configmap.yaml"
)

func edited(files fixture.Files, name, old, now string) fixture.Files {
	if !strings.Contains(string(files[name].Data), old) {
		panic(name + " lacks " + old)
	}
	return fixture.With(files, name, strings.Replace(string(files[name].Data), old, now, 1))
}

func without(files fixture.Files, parts ...string) fixture.Files {
	files = fixture.With(files)
	for _, part := range parts {
		maps.DeleteFunc(files, func(name string, _ *fstest.MapFile) bool { return strings.Contains(name, part) })
	}
	return files
}

func TestRefusalsNameTheFileAndTheField(t *testing.T) {
	payload, assets := payloadOf("4.20"), fixture.Assets("plain")
	const (
		network = "manifests/cluster-network-02-config.yml"
		secret  = "manifests/openshift-config-secret-pull-secret.yaml"
		proxy   = "manifests/cluster-proxy-01-config.yaml"
		gate    = "openshift/99_feature-gate.yaml"
	)
	add := func(text string) fixture.Files { return fixture.With(assets, "openshift/x.yaml", text) }
	kubelet := func(name string) string {
		const builtIn = "machineconfiguration.openshift.io/mco-built-in"
		return fixture.New("machineconfiguration.openshift.io/v1", "KubeletConfig", name).
			Set(1, "spec", "kubeletConfig", "maxPods").
			Set("", "spec", "machineConfigPoolSelector", "matchLabels", builtIn).YAML()
	}
	for name, c := range map[string]struct {
		payload, assets fixture.Files
		words           []string
	}{
		"no tls": {
			payload, without(assets, "tls/root-ca.crt"),
			[]string{"tls/root-ca.crt", "create ignition-configs"},
		},
		"no infrastructure": {
			payload, without(assets, "infrastructure"),
			[]string{"cluster-infrastructure-02-config.yml", "Infrastructure"},
		},
		"no OS image": {
			without(payload, "osimageurl"), assets,
			[]string{"machine-config-osimageurl", "baseOSContainerImage"},
		},
		"no images": {
			without(payload, "images.configmap", "image-references"), assets,
			[]string{"images.json"},
		},
		"no gates": {
			without(payload, "featureGate"), assets,
			[]string{"99_feature-gate.yaml", "status.featureGates"},
		},
		"broken images.json": {
			edited(payload, imagesFile, `"infraImage":`, `"infraImage"`), assets,
			[]string{imagesFile + ":11", "data.images.json"},
		},
		"image missing": {
			edited(payload, imagesFile, `"infraImage"`, `"other"`), assets,
			[]string{imagesFile, "infraImage"},
		},
		"bad CIDR": {
			payload, edited(assets, network, "172.30.0.0/16", "172.30.0.0"),
			[]string{network + ":13", "spec.serviceNetwork[0]"},
		},
		"wrong type": {
			payload, edited(assets, network, "OVNKubernetes", "[a]"),
			[]string{network + ":11", "spec.networkType", "a list"},
		},
		"secret type": {
			payload, edited(assets, secret, "kubernetes.io/dockerconfigjson", "Opaque"),
			[]string{secret + ":6", "type"},
		},
		"feature set": {
			payload, edited(assets, gate, "spec: {}", "spec: {featureSet: TechPreviewNoUpgrad}"),
			[]string{"spec.featureSet", `"TechPreviewNoUpgrade"`},
		},
		"no cloud config": {
			payload, without(fixture.Assets("platform-aws"), "cloud-provider"),
			[]string{"spec.cloudConfig.name"},
		},
		"line end in proxy": {
			payload, edited(assets, proxy, "status: {}", `status: {noProxy: "a\nb"}`),
			[]string{"status.noProxy", "one line"},
		},
		"one name twice": {
			payload, add(fixture.MachineConfig("99-worker-ssh", "worker", "fips: true")),
			[]string{"x.yaml", "99_openshift-machineconfig_99-worker-ssh.yaml"},
		},
		"a generated name": {
			payload, add(fixture.MachineConfig("01-worker-kubelet", "worker", "fips: true")),
			[]string{"x.yaml:4", "templates/worker/01-worker-kubelet"},
		},
		"a path in a name": {
			payload, add(fixture.MachineConfig("../../x", "worker", "fips: true")),
			[]string{"x.yaml:4", "metadata.name"},
		},
		"two for one pool": {
			payload, add(kubelet("a") + "---\n" + kubelet("b")),
			[]string{"error", "KubeletConfig b", "x.yaml:1 "},
		},
		"internal registry": {
			payloadOf("4.22"),
			add(fixture.New("machineconfiguration.openshift.io/v1", "InternalReleaseImage", "cluster").YAML()),
			[]string{"x.yaml", "[unsupported]"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			findings, refused := findingsOf(read(c.payload, c.assets), probe())
			wantFinding(t, findings, c.words...)
			if !refused {
				t.Error("it rendered")
			}
		})
	}
	if _, err := render.Render(nil, render.Options{}); err == nil {
		t.Error("no input rendered")
	}
}

func TestReportsAllFindingsInOneRun(t *testing.T) {
	in := plain("4.20",
		"openshift/a.yaml", "a:\n\tb: c",
		"openshift/b.yaml", fixture.MachineConfig("b", "worker", "kernelType: fast"),
		"openshift/c.yaml", fixture.MachineConfig("c", "worker", "fip: true"))
	findings, _ := findingsOf(in, probe())
	wantFinding(t, findings, "a.yaml:2", "tab")
	wantFinding(t, findings, "b.yaml:8", "spec.kernelType")
	wantFinding(t, findings, "c.yaml:8", `did you mean "fips"`)
}

func TestWarningsLeaveTheNamesAlone(t *testing.T) {
	want := mustRender(t, plain("4.20"), probe())
	for word, text := range map[string]string{
		"not absolute": fixture.MachineConfig("broken", "nobody", fixture.OneFile("relative", "data:,x")),
		`named "cluster"`: fixture.New("config.openshift.io/v1", "Image", "other").
			Set([]string{"a.io"}, "spec", "registrySources", "blockedRegistries").YAML(),
		"IPsec": fixture.New("operator.openshift.io/v1", "Network", "cluster").
			Set("Full", "spec", "defaultNetwork", "ovnKubernetesConfig", "ipsecConfig", "mode").YAML(),
		"oc process": "apiVersion: template.openshift.io/v1\nkind: Template\n" +
			"objects: [{apiVersion: machineconfiguration.openshift.io/v1}]",
	} {
		result := mustRender(t, plain("4.20", "openshift/x.yaml", text), probe())
		wantFinding(t, result.Findings, "x.yaml", "warning", word)
		wantSameNames(t, result, want)
	}
	proxy := "apiVersion: config.openshift.io/v1\nkind: Proxy\nmetadata: {name: cluster}\n" +
		"spec: {httpProxy: 'http://p'}\nstatus: {httpProxy: 'http://p', noProxy: .svc}"
	proxied := mustRender(t, plain("4.20", "manifests/cluster-proxy-01-config.yaml", proxy), probe())
	wantFinding(t, proxied.Findings, "status.noProxy", "172.30.0.0/16")
	if want.Findings.Has(finding.Warning) {
		t.Errorf("the plain case has warnings:\n%v", want.Findings)
	}
}

func TestAppliesWhatUpstreamsBootstrapDrops(t *testing.T) {
	pools := fixture.Parse([]byte(customPool("infra")))
	list := fixture.Object{"apiVersion": "v1", "kind": "List", "items": pools}.YAML()
	if mustRender(t, plain("4.20", "openshift/pools.yaml", list), probe()).Pool("infra") == nil {
		t.Error("a pool in a List was dropped")
	}
	once := fixture.MachineConfig("50-args", "worker", "kernelArguments: [quiet]")
	twice := plain("4.20", "openshift/a.yaml", once, "manifests/b.yaml", once+"  extensions: []\n")
	wantSameNames(t, mustRender(t, twice, probe()), mustRender(t, plain("4.20", "openshift/a.yaml", once), probe()))
}
