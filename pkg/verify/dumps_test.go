package verify_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/pkg/verify"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// recorded returns what upstream's own controllers left after a step of a history. Step 0 is the install.
func recorded(history string, step int) fixture.Cluster {
	return fixture.Listed(fixture.Dumps(history)[step])
}

func onlyConfigsAndPools(c fixture.Cluster) string {
	return c.Only("MachineConfig", "MachineConfigPool").JSON()
}

func TestWhatADumpLacksIsNoAgreement(t *testing.T) {
	cluster := recorded("machineconfig-comes-and-goes", 0)
	delete(cluster, "Proxy cluster")
	report := compare(t, "4.20", fixture.Assets("plain"), cluster.JSON(), render.Options{})
	wantCause(t, report, "Proxy cluster", "not in the dump")
	if !slices.Equal(report.Unread, []string{"Proxy cluster"}) || !report.Findings.Has(finding.Warning) {
		t.Errorf("unread %v, findings %v", report.Unread, report.Findings)
	}
}

func TestMachineConfigsAndPoolsAreEnoughBesideTheReleasesTemplates(t *testing.T) {
	plain, own := fixture.Assets("plain"), options(t, "4.20")
	installed := onlyConfigsAndPools(recorded("machineconfig-comes-and-goes", 0))
	if report := compare(t, "4.20", plain, installed, own); !report.Match || len(report.Unread) == 0 {
		t.Errorf("causes %v, unread %v", report.Causes, report.Unread)
	}
	if report := compare(t, "4.20", plain, installed, render.Options{}); report.Match {
		t.Error("the embedded templates cannot prove a match")
	}
	changed := onlyConfigsAndPools(recorded("machineconfig-comes-and-goes", 1))
	wantCause(t, compare(t, "4.20", plain, changed, own), "MachineConfig 50-args", "spec.kernelArguments")

	report := compare(t, "4.20", plain, onlyConfigsAndPools(recorded("proxy-and-pull-secret", 1)), own)
	if report.Match || !slices.Contains(report.Causes[0].Changes, "/etc/probe/proxy.env") {
		t.Errorf("got %v", report.Causes)
	}
}

func TestOnlyItsOwnClustersNamesConfirmANewerBuild(t *testing.T) {
	const known, newer = "afed09939d80d86cafd38e9f733cc49ed16af092", "abcdef0123abcdef0123abcdef0123abcdef0123"
	installed, own := recorded("kubelet-sequence", 0), options(t, "4.20")
	for name, c := range map[string]struct {
		dump, commit string
		opts         render.Options
		isConfirmed  bool
	}{
		"the whole dump":           {installed.JSON(), newer, own, true},
		"MachineConfigs and pools": {onlyConfigsAndPools(installed), newer, own, true},
		"another build's cluster":  {installed.JSON(), known, own, false},
		"other names":              {recorded("kubelet-sequence", 1).JSON(), newer, own, false},
		"the embedded templates":   {installed.JSON(), newer, render.Options{}, false},
	} {
		var dump manifests.Collection
		dump.AddStream("dump", strings.NewReader(strings.ReplaceAll(c.dump, known, c.commit)))
		running, _ := dump.Cluster(nil)
		install, _ := manifests.Read(manifests.Dir(fixture.PayloadDir("4.20")), fixture.Assets("plain"))
		install.Payload.ControllerVersion, install.Payload.Created = newer, "2031-01-01T00:00:00Z"
		report, err := verify.Install(install, running, c.opts)
		if err != nil {
			t.Fatal(err)
		}
		said := report.Findings.Error()
		if strings.Contains(said, "[unread-build]") == c.isConfirmed ||
			strings.Contains(said, "the names are confirmed") != c.isConfirmed {
			t.Errorf("%s: want confirmed %t, got:\n%s", name, c.isConfirmed, said)
		}
	}
}

func TestLeftoversAreCauses(t *testing.T) {
	const deleted = "MachineConfig 00-override-worker-generated-crio-default-ulimits"
	plain, dump := fixture.Assets("plain"), recorded("defaults-deleted", 1).JSON()
	wantCause(t, compare(t, "4.20", plain, dump, render.Options{}), deleted, "left over")
	wantCause(t, compare(t, "4.20", plain, dump, options(t, "4.20")), deleted,
		"which changes /etc/crio/crio.conf.d/01-ctrcfg-defaultUlimits in pool worker")
}

func TestAMaskedProxyPasswordIsNoCause(t *testing.T) {
	const file = "manifests/cluster-proxy-01-config.yaml"
	proxy := func(url string) fixture.Object {
		return fixture.Short("Proxy: cluster").Set(url, "spec", "httpProxy").Set(url, "status", "httpProxy")
	}
	assets := fixture.With(fixture.Assets("plain"), file, proxy("http://user:made-up@proxy.example.com").YAML())
	cluster := fixture.Install(assets, "4.20")
	cluster.Add(proxy("http://user:****@proxy.example.com"))
	report := compare(t, "4.20", assets, cluster.JSON(), render.Options{})
	if !report.Match || !slices.Equal(report.Unread, []string{"the proxy's password"}) {
		t.Errorf("causes %v, unread %v", report.Causes, report.Unread)
	}
	cluster.Add(proxy("http://user:****@other.example.com"))
	wantCause(t, compare(t, "4.20", assets, cluster.JSON(), render.Options{}), "Proxy cluster", "other.example.com")
}

func TestACertificateThatTheInstallerHasNotMadeIsNotCompared(t *testing.T) {
	bare := fixture.Assets("plain")
	maps.DeleteFunc(bare, func(name string, _ *fstest.MapFile) bool { return strings.HasPrefix(name, "tls/") })
	report := compare(t, "4.20", bare, recorded("machineconfig-comes-and-goes", 0).JSON(), options(t, "4.20"))
	if report.Match || len(report.Causes) != 1 || !slices.Contains(report.Unread, "the kubelets' client CA") {
		t.Errorf("causes %v, unread %v", report.Causes, report.Unread)
	}
}
