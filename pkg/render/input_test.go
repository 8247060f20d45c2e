package render_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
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
	const network, secret = "manifests/cluster-network-02-config.yml", "manifests/openshift-config-secret-pull-secret.yaml"
	add := func(text string) fixture.Files { return fixture.With(assets, "openshift/x.yaml", text) }
	kubelet := func(name string) string {
		return fixture.New("machineconfiguration.openshift.io/v1", "KubeletConfig", name).Set(1, "spec", "kubeletConfig", "maxPods").
			Set("", "spec", "machineConfigPoolSelector", "matchLabels", "machineconfiguration.openshift.io/mco-built-in").YAML()
	}
	for name, c := range map[string]struct {
		payload, assets fixture.Files
		words           []string
	}{
		"no tls":             {payload, without(assets, "tls/root-ca.crt"), []string{"tls/root-ca.crt", "create ignition-configs"}},
		"no infrastructure":  {payload, without(assets, "infrastructure"), []string{"cluster-infrastructure-02-config.yml", "Infrastructure"}},
		"no OS image":        {without(payload, "osimageurl"), assets, []string{"machine-config-osimageurl", "baseOSContainerImage"}},
		"no images":          {without(payload, "images.configmap", "image-references"), assets, []string{"images.json"}},
		"no gates":           {without(payload, "featureGate"), assets, []string{"99_feature-gate.yaml", "status.featureGates"}},
		"broken images.json": {edited(payload, imagesFile, `"infraImage":`, `"infraImage"`), assets, []string{imagesFile + ":11", "data.images.json"}},
		"image missing":      {edited(payload, imagesFile, `"infraImage"`, `"other"`), assets, []string{imagesFile, "infraImage"}},
		"bad CIDR":           {payload, edited(assets, network, "172.30.0.0/16", "172.30.0.0"), []string{network + ":13", "spec.serviceNetwork[0]"}},
		"wrong type":         {payload, edited(assets, network, "OVNKubernetes", "[a]"), []string{network + ":11", "spec.networkType", "a list"}},
		"secret type":        {payload, edited(assets, secret, "kubernetes.io/dockerconfigjson", "Opaque"), []string{secret + ":6", "type"}},
		"feature set":        {payload, edited(assets, "openshift/99_feature-gate.yaml", "spec: {}", "spec: {featureSet: TechPreviewNoUpgrad}"), []string{"spec.featureSet", `"TechPreviewNoUpgrade"`}},
		"no cloud config":    {payload, without(fixture.Assets("platform-aws"), "cloud-provider"), []string{"spec.cloudConfig.name"}},
		"line end in proxy":  {payload, edited(assets, "manifests/cluster-proxy-01-config.yaml", "status: {}", `status: {noProxy: "a\nb"}`), []string{"status.noProxy", "one line"}},
		"one name twice":     {payload, add(fixture.MachineConfig("99-worker-ssh", "worker", "fips: true")), []string{"x.yaml", "99_openshift-machineconfig_99-worker-ssh.yaml"}},
		"a generated name":   {payload, add(fixture.MachineConfig("01-worker-kubelet", "worker", "fips: true")), []string{"x.yaml:4", "templates/worker/01-worker-kubelet"}},
		"a path in a name":   {payload, add(fixture.MachineConfig("../../x", "worker", "fips: true")), []string{"x.yaml:4", "metadata.name"}},
		"two for one pool":   {payload, add(kubelet("a") + "---\n" + kubelet("b")), []string{"error", "KubeletConfig b", "x.yaml:1 "}},
		"internal registry":  {payloadOf("4.22"), add(fixture.New("machineconfiguration.openshift.io/v1", "InternalReleaseImage", "cluster").YAML()), []string{"x.yaml", "[unsupported]"}},
	} {
		t.Run(name, func(t *testing.T) {
			findings, refused := findingsOf(read(c.payload, c.assets), probe())
			if wantFinding(t, findings, c.words...); !refused {
				t.Error("it rendered")
			}
		})
	}
	if _, err := render.Render(nil, render.Options{}); err == nil {
		t.Error("no input rendered")
	}
}

func TestReportsAllFindingsInOneRun(t *testing.T) {
	findings, _ := findingsOf(plain("4.20", "openshift/a.yaml", "a:\n\tb: c", "openshift/b.yaml", fixture.MachineConfig("b", "worker", "kernelType: fast"),
		"openshift/c.yaml", fixture.MachineConfig("c", "worker", "fip: true")), probe())
	wantFinding(t, findings, "a.yaml:2", "tab")
	wantFinding(t, findings, "b.yaml:8", "spec.kernelType")
	wantFinding(t, findings, "c.yaml:8", `did you mean "fips"`)
}

func TestWarningsLeaveTheNamesAlone(t *testing.T) {
	want := mustRender(t, plain("4.20"), probe())
	for text, word := range map[string]string{
		fixture.MachineConfig("broken", "nobody", fixture.OneFile("relative", "data:,x")):                                                                        "not absolute",
		fixture.New("performance.openshift.io/v2", "PerformanceProfile", "p").YAML():                                                                             "node tuning",
		fixture.New("config.openshift.io/v1", "Image", "other").Set([]string{"a.io"}, "spec", "registrySources", "blockedRegistries").YAML():                     `named "cluster"`,
		fixture.New("operator.openshift.io/v1", "Network", "cluster").Set("Full", "spec", "defaultNetwork", "ovnKubernetesConfig", "ipsecConfig", "mode").YAML(): "IPsec",
		"apiVersion: template.openshift.io/v1\nkind: Template\nobjects: [{apiVersion: machineconfiguration.openshift.io/v1}]":                                    "oc process",
	} {
		result := mustRender(t, plain("4.20", "openshift/x.yaml", text), probe())
		wantFinding(t, result.Findings, "x.yaml", "warning", word)
		wantSameNames(t, result, want)
	}
	proxy := "apiVersion: config.openshift.io/v1\nkind: Proxy\nmetadata: {name: cluster}\nspec: {httpProxy: 'http://p'}\nstatus: {httpProxy: 'http://p', noProxy: .svc}"
	wantFinding(t, mustRender(t, plain("4.20", "manifests/cluster-proxy-01-config.yaml", proxy), probe()).Findings, "status.noProxy", "172.30.0.0/16")
	if len(want.Findings) > 0 {
		t.Errorf("the plain case has findings:\n%v", want.Findings)
	}
}

func TestAppliesWhatUpstreamsBootstrapDrops(t *testing.T) {
	list := fixture.Object{"apiVersion": "v1", "kind": "List", "items": fixture.Parse([]byte(customPool("infra")))}.YAML()
	if mustRender(t, plain("4.20", "openshift/pools.yaml", list), probe()).Pool("infra") == nil {
		t.Error("a pool in a List was dropped")
	}
	once := fixture.MachineConfig("50-args", "worker", "kernelArguments: [quiet]")
	wantSameNames(t, mustRender(t, plain("4.20", "openshift/a.yaml", once, "manifests/b.yaml", once+"  extensions: []\n"), probe()),
		mustRender(t, plain("4.20", "openshift/a.yaml", once), probe()))
}

func TestPayloadForms(t *testing.T) {
	payload, assets := payloadOf("4.20"), fixture.Assets("plain")
	want := mustRender(t, read(payload, assets), probe())
	imagesJSON := fixture.Parse(payload[imagesFile].Data)[0].Str("data", "images.json")
	for name, form := range map[string]fixture.Files{
		"bare images.json": fixture.With(without(payload, imagesFile, "image-references"), "images.json", imagesJSON),
		"tags alone":       without(payload, imagesFile),
		"no metadata":      without(payload, "release-metadata", "image-references"),
		"one file":         fixture.With(without(payload, imagesFile, osImageFile), "all.yaml", "apiVersion: v1\nkind: Pod\n---\n"+string(payload[imagesFile].Data)+"---\n"+string(payload[osImageFile].Data)),
		"others unparsed":  fixture.With(payload, "crd.yaml", "kind: CustomResourceDefinition\nnames:\n  kind: FeatureGate\n\tbroken"),
	} {
		t.Run(name, func(t *testing.T) { wantSameNames(t, mustRender(t, read(form, assets), probe()), want) })
	}
	differing := mustRender(t, read(edited(payload, "image-references", "sha256:dda1", "sha256:0000"), assets), probe())
	wantSameNames(t, differing, want)
	wantFinding(t, differing.Findings, "[image-mismatch]", "pod")

	old := mustRender(t, plain("4.4"), probe())
	wantFinding(t, old.Findings, "4.4.0", "outside the promised releases")
	if got := old.Pool("worker").Config.Spec.OSImageURL; !strings.Contains(got, "sha256:ab4810") {
		t.Errorf("osImageURL is %q, not the older ConfigMap's", got)
	}
}

func TestPayloadPolicyAndGates(t *testing.T) {
	signs := func(in *manifests.Input) bool {
		return strings.Contains(contentOf(t, mustRender(t, in, probe()), "worker", "/etc/containers/policy.json"), "sigstoreSigned")
	}
	override := fixture.New("config.openshift.io/v1", "ClusterVersion", "version").
		Set([]fixture.Object{{"group": "config.openshift.io", "kind": "ClusterImagePolicy", "name": "openshift", "unmanaged": true}}, "spec", "overrides")
	hosted := plain("4.21")
	hosted.Payload.Profile = "ibm-cloud-managed"
	if !signs(plain("4.21")) || signs(plain("4.20")) || signs(plain("4.21", "manifests/cvo.yaml", override.YAML())) || signs(hosted) {
		t.Error("the payload's policy must count by feature set, profile and overrides")
	}
	gate := "apiVersion: config.openshift.io/v1\nkind: FeatureGate\nmetadata: {name: cluster}\nspec: {}\nstatus: {featureGates: [{version: 4.20.30, enabled: [{name: Only}]}]}"
	if conf := contentOf(t, mustRender(t, plain("4.20", "manifests/gate.yaml", gate), probe()), "worker", "/etc/kubernetes/kubelet.conf"); !strings.Contains(conf, "featureGates:\n  Only: true\nf") {
		t.Errorf("the assets' status did not win:\n%s", conf)
	}
}

func TestOSStreams(t *testing.T) {
	const streams = "apiVersion: machineconfiguration.openshift.io/v1alpha1\nkind: OSImageStream\nmetadata: {name: cluster}\n" +
		"status: {defaultStream: rhel-9, availableStreams: [{name: rhel-9, osImage: nine}, {name: rhel-10, osImage: ten}]}\n"
	worker := fixture.Install(fixture.Assets("plain"), "4.22")["MachineConfigPool worker"].Set("rhel-10", "spec", "osImageStream", "name").YAML()
	preview := func(release string, more ...string) *manifests.Input {
		return read(payloadOf(release), fixture.With(fixture.Assets("gates-tech-preview"), "openshift/x.yaml", strings.Join(more, "---\n")))
	}
	for release, want := range map[string][]string{"4.21": {"nine", "nine", "ten"}, "4.22": {"ten", "nine", "ten"}} {
		wantFinding(t, mustRender(t, preview(release), probe()).Findings, "[needs-registry]")
		var got []string
		for _, pool := range mustRender(t, preview(release, streams, worker, customPool("infra")), probe()).Pools {
			got = append(got, pool.Config.Spec.OSImageURL)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: infra, master and worker have %v, want %v", release, got, want)
		}
		if _, refused := findingsOf(preview(release, worker), probe()); !refused {
			t.Errorf("%s: a stream with unknown images rendered", release)
		}
		if _, refused := findingsOf(preview(release, streams, worker, fixture.MachineConfig("os", "worker", "osImageURL: mine")), probe()); refused != (release == "4.22") {
			t.Errorf("%s: a stream beside osImageURL is refused: %t", release, refused)
		}
	}
}

func TestOrigins(t *testing.T) {
	assets := fixture.With(fixture.Assets("platform-aws"), "openshift/mine.yaml", fixture.MachineConfig("50-mine", "worker", fixture.OneFile("/etc/probe/winner", "data:,me")+"\n  kernelArguments: [quiet]"))
	got := map[string][]render.Writer{}
	for _, origin := range mustRender(t, read(payloadOf("4.20"), assets), probe()).Pool("worker").Origins {
		if got[origin.Name] = origin.Writers; len(origin.Writers) == 0 {
			t.Errorf("%s has no writer", origin.Name)
		}
	}
	for name, want := range map[string][]render.Writer{
		"/etc/probe/winner": {{MachineConfig: "00-worker", File: "templates/common/_base/files/winner.yaml"}, {MachineConfig: "00-worker", File: "templates/common/aws/files/winner.yaml"}, {MachineConfig: "50-mine", File: "openshift/mine.yaml", Line: 8}},
		"quiet":             {{MachineConfig: "50-mine", File: "openshift/mine.yaml", Line: 7}},
	} {
		if !slices.Equal(got[name], want) {
			t.Errorf("%s: got %v, want %v", name, got[name], want)
		}
	}
}
