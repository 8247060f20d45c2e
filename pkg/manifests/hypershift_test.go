package manifests_test

import (
	"os"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// nodePool returns the example's hosted cluster, with the files of more folders laid over it.
func nodePool(t *testing.T, release string, dirs ...string) manifests.NodePool {
	t.Helper()
	payload, err := manifests.ReadPayload(os.DirFS(fixture.PayloadDir(release)))
	if err != nil {
		t.Fatal(err)
	}
	keys := map[string]string{"configuration-hash": "5f3a9c1e", "install-config.yaml": "apiVersion: v1\n"}
	for _, dir := range append([]string{fixture.Path("examples", "hosted-cluster")}, dirs...) {
		for name, file := range fixture.Load(dir) {
			keys[name] = string(file.Data)
		}
	}
	return manifests.NodePool{
		Payload: *payload, ServerConfig: keys, PullSecret: []byte(`{"auths":{}}`), Config: keys["config"],
		FeatureGate: keys["feature-gate"], CloudConfig: map[string]string{"cloud.conf": keys["cloud.conf"]},
	}
}

func renderNodePool(pool manifests.NodePool) (*render.Result, error) {
	set, err := templates.Load(os.DirFS(fixture.ProbeTemplates()))
	if err != nil {
		return nil, err
	}
	in, err := manifests.ReadNodePool(pool)
	if err != nil {
		return nil, err
	}
	return render.Render(in, render.Options{Templates: set})
}

func TestANodePoolGetsUpstreamsName(t *testing.T) {
	for _, name := range []string{"azure", "proxy", "tuned"} {
		result, err := renderNodePool(nodePool(t, "4.20", fixture.Path("testdata", "hypershift", name)))
		if err != nil {
			t.Fatal(err)
		}
		want := strings.TrimSpace(fixture.Text("testdata", "hypershift", name, "name"))
		if got := result.Pool("master").Config.Name; got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
		for _, f := range result.Findings {
			if f.Severity == finding.Warning {
				t.Errorf("%s: %v", name, f)
			}
		}
	}
}

func TestTheTopologyChoosesTheProfile(t *testing.T) {
	nameWith := func(profile string) string {
		pool := nodePool(t, "4.22")
		pool.Payload.Profile = profile
		result, err := renderNodePool(pool)
		if err != nil {
			t.Fatal(err)
		}
		return result.Pool("master").Config.Name
	}
	hosted, selfManaged := nameWith("ibm-cloud-managed"), nameWith("self-managed-high-availability")
	if got := nameWith(""); got != hosted || got == selfManaged {
		t.Errorf("got %s; hosted is %s, and self-managed %s", got, hosted, selfManaged)
	}
}

func TestTheInstallersFilesStaySelfManagedWithAWarning(t *testing.T) {
	in, err := manifests.Read(os.DirFS(fixture.PayloadDir("4.20")), fixture.Assets("topology-hosted"))
	if err != nil {
		t.Fatal(err)
	}
	result, err := render.Render(in, render.Options{})
	if err != nil || !result.Gates["NewOLM"] || !strings.Contains(result.Findings.Error(), "a self-managed cluster") {
		t.Errorf("%v, %v", result, err)
	}
}

func TestABadNodePoolIsRefusedAtItsKey(t *testing.T) {
	type pool = manifests.NodePool
	for want, spoil := range map[string]func(*pool){
		"server/signer-ca.crt":          func(p *pool) { delete(p.ServerConfig, "signer-ca.crt") },
		"master.machineconfigpool.yaml": func(p *pool) { p.ServerConfig["master.machineconfigpool.yaml"] = "\n" },
		"user-ca-bundle-config.yaml":    func(p *pool) { p.ServerConfig["user-ca-bundle-config.yaml"] = "a: b" },
		"server/image-config.yaml":      func(p *pool) { p.ServerConfig["image-config.yaml"] += "\t: [" },
		"config:8:":                     func(p *pool) { p.Config = fixture.MachineConfig("a", "worker", "fips: 3") },
		"pull-secret":                   func(p *pool) { p.PullSecret = nil },
	} {
		spoiled := nodePool(t, "4.20")
		spoil(&spoiled)
		if _, err := renderNodePool(spoiled); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
