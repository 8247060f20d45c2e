package manifests_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"sigs.k8s.io/yaml"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
)

// renderAssets asserts that the assets render with just these warnings.
func renderAssets(t *testing.T, assets fs.FS, warnings ...string) *render.Result {
	t.Helper()
	in, _ := manifests.Read(os.DirFS(fixture.PayloadDir("4.20")), assets)
	set, err := templates.Load(os.DirFS(fixture.ProbeTemplates()))
	if err != nil {
		t.Fatal(err)
	}
	result, err := render.Render(in, render.Options{Templates: set})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range in.Findings {
		if f.Severity != finding.Note {
			got = append(got, f.Code)
		}
	}
	if !slices.Equal(got, warnings) {
		t.Errorf("want the warnings %v, got:\n%v", warnings, in.Findings)
	}
	return result
}

// assertRecordedNames compares a render with what upstream made of the case.
func assertRecordedNames(t *testing.T, result *render.Result, name string) {
	t.Helper()
	got := []string{result.Pool("master").Config.Name, result.Pool("worker").Config.Name}
	isRecorded := func(c fixture.Case) bool { return c.Release == "4.20" && c.Name == name && c.Matches(got) }
	if !slices.ContainsFunc(fixture.Cases("conformance"), isRecorded) {
		t.Errorf("%v are not the recorded names of %s", got, name)
	}
}

func assetsFile(t *testing.T, name, content string) fs.FS {
	t.Helper()
	return manifests.Assets(filepath.Join(fixture.Save(fixture.With(nil, name, content), t.TempDir()), name))
}

func assetsWithout(files fixture.Files, word string) fixture.Files {
	files = maps.Clone(files)
	maps.DeleteFunc(files, func(name string, _ *fstest.MapFile) bool { return strings.Contains(name, word) })
	return files
}

func TestBootstrapIgnitionGivesTheRecordedNamesAndTheReleaseImage(t *testing.T) {
	config := oci.BootstrapIgnition(fixture.Assets("proxy-and-trust"), fixture.ReleaseImage)
	for _, assets := range []fs.FS{
		assetsFile(t, "bootstrap.ign", config),
		assetsFile(t, "saved-on-windows.json", "\ufeff"+config+"\r\n"),
		fixture.With(nil, "bootstrap.ign", config, "master.ign", "{}", "auth/kubeconfig", ""),
	} {
		result := renderAssets(t, assets)
		assertRecordedNames(t, result, "proxy-and-trust")
		if got := result.ControllerConfig.Spec.ReleaseImage; got != fixture.ReleaseImage {
			t.Errorf("got the release image %q", got)
		}
	}
}

func TestBadBootstrapIgnition(t *testing.T) {
	const start = `{"ignition": {"version": "3.2.0"`
	file := func(resources string) string {
		return start + `},
"storage": {"files": [{"path": "/opt/openshift/manifests/a.yaml", ` + resources + `}]}}`
	}
	for _, c := range []struct{ config, want string }{
		{start, "b.ign:1: error"},
		{"kind: Secret", "not a folder, an archive or an Ignition config"},
		{start + "}}", "writes nothing to /opt/openshift/manifests"},
		{start + `, "config": {"merge": [{"source": "s3://a/b"}]}}}`, "only points to another"},
		{file(`"contents": {"source": "s3://a/b"}`), "b.ign:2: error: storage.files[0].contents.source"},
		{file(`"contents": {"source": "data:,a", "compression": "gzip"}`), "not valid gzip"},
		{
			file(`"contents": {"source": "data:,a:%201%0A"}, "append": [{"source": "data:,b:%20%22"}]`),
			"b.ign/opt/openshift/manifests/a.yaml:2:",
		},
	} {
		_, err := manifests.ReadAssets(assetsFile(t, "b.ign", c.config))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: want %q, got %v", c.config, c.want, err)
		}
	}
}

func FuzzBootstrapIgnition(f *testing.F) {
	f.Add(oci.BootstrapIgnition(fixture.With(nil, "manifests/a", "a: b", "manifests/a/b", ""), fixture.ReleaseImage))
	f.Fuzz(func(t *testing.T, config string) {
		in, err := manifests.ReadAssets(fixture.With(nil, "bootstrap.ign", config))
		if err == nil && in.Infrastructure == nil {
			t.Error("an install with no Infrastructure was accepted")
		}
	})
}

func TestABareFolderRendersWithAWarning(t *testing.T) {
	whole := renderAssets(t, fixture.Assets("plain"))
	bare := assetsWithout(fixture.Assets("plain"), "tls/")
	for _, assets := range []fixture.Files{
		fixture.With(bare, "tls/bound-service-account-signing-key.key", "made by ccoctl"),
		assetsWithout(bare, "root-ca"),
	} {
		result := renderAssets(t, assets, finding.CodeNameUnknown)
		if len(result.Fragments) != len(whole.Fragments) || len(result.Pools) != len(whole.Pools) {
			t.Errorf("got %d fragments in %d pools", len(result.Fragments), len(result.Pools))
		}
	}
	_, err := manifests.ReadAssets(assetsWithout(fixture.Assets("plain"), "tls/root-ca.crt"))
	if err == nil || !strings.Contains(err.Error(), "tls/root-ca.crt") {
		t.Errorf("half of the certificates: got %v", err)
	}
}

// gathered returns the assets as bootkube.sh, and then the gather script, leave them.
func gathered(assets fixture.Files) fixture.Files {
	files := fixture.With(assetsWithout(assets, "secret"), "openshift-manifests.done", "")
	for name, file := range fixture.AfterEarlierSteps(assets, "4.20") {
		if base, isCopied := strings.CutPrefix(name, "openshift/"); isCopied {
			files["manifests/"+base] = file
		}
	}
	return files
}

func TestALogBundleMakesUpForItsPullSecret(t *testing.T) {
	assets := fixture.Assets("proxy-and-trust")
	written, err := renderAssets(t, assets).Files()
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(written, func(f render.File) bool { return strings.Contains(f.Path, "rendered-master-") })
	booted, err := yaml.YAMLToJSON(written[i].Data)
	if err != nil {
		t.Fatal(err)
	}
	folder := fixture.With(gathered(assets),
		"mco-bootstrap/bootstrap/manifests/machineconfigcontroller-controllerconfig.yaml",
		"spec: {releaseImage: "+fixture.ReleaseImage+"}")
	bundle := func(top, name, text string) fs.FS {
		entries := append(oci.Tree(top+"rendered-assets/openshift/", folder), oci.Entry{Name: top + name, Text: text})
		return assetsFile(t, "log-bundle.tar.gz", string(oci.Gzip(entries...)))
	}
	list := `{"apiVersion": "v1", "kind": "List", "items": [` + string(booted) + `]}`
	for _, assets := range []fs.FS{
		bundle("log-bundle-1/", "bootstrap/mcs/mcs-machine-config-content.json", string(booted)),
		bundle("log-bundle-1/log-bundle-bootstrap/", "resources/machineconfigs.json", list),
	} {
		result := renderAssets(t, assets, finding.CodeIncompleteInput)
		assertRecordedNames(t, result, "proxy-and-trust")
		if got := result.ControllerConfig.Spec.ReleaseImage; got != fixture.ReleaseImage {
			t.Errorf("got the release image %q", got)
		}
	}
	renderAssets(t, bundle("log-bundle-1/", "resources/machineconfigs.json", ""), finding.CodeNameUnknown)
	renderAssets(t, folder, finding.CodeNameUnknown)
}

func TestAFileOfOpenshiftOverwritesItsNamesakeInManifests(t *testing.T) {
	lost := fixture.MachineConfig("50-lost", "worker", "{kernelArguments: [lost]}")
	assets := fixture.With(fixture.Assets("plain"), "manifests/99_openshift-machineconfig_99-worker-ssh.yaml", lost)
	assertRecordedNames(t, renderAssets(t, assets, finding.CodeIgnored), "plain")
}

func TestACloudConfigThatTheBootstrapNodeWillRewrite(t *testing.T) {
	const infrastructure = "manifests/cluster-infrastructure-02-config.yml"
	edited := func(name, config string, value any, keys ...string) fixture.Files {
		assets := assetsWithout(fixture.Assets(name), "config-bootstrap/")
		infra := fixture.Parse(assets[infrastructure].Data)[0].
			Set(value, append([]string{"status", "platformStatus"}, keys...)...).
			Set(map[string]string{"name": "cloud-provider-config", "key": "config"}, "spec", "cloudConfig")
		source := fixture.New("v1", "ConfigMap", "cloud-provider-config").
			Set("openshift-config", "metadata", "namespace").Set(config, "data", "config")
		return fixture.With(assets, infrastructure, infra.YAML(), "manifests/cloud-provider-config.yaml", source.YAML())
	}
	endpoints := json.RawMessage(`[{"name": "ec2", "url": "https://ec2.example"}]`)
	renderAssets(t, edited("platform-aws", "[A]", "r", "aws", "region"))
	renderAssets(t, edited("platform-aws", "[A]", endpoints, "aws", "serviceEndpoints"), finding.CodeIncompleteInput)
	renderAssets(t, edited("platform-azure", `{"cloud": "AzurePublicCloud"}`, "Azure", "type"))
	renderAssets(t, edited("platform-azure", `{"tenantId": "t"}`, "Azure", "type"), finding.CodeIncompleteInput)
}
