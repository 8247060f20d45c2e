package diagnose_test

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// withoutAPI is a bundle as the gather script leaves it when no API answered: it has no resources/.
func withoutAPI(namesAndTexts ...string) diagnose.Input {
	bundle := cluster{fixture.Cluster{}}.bundle(namesAndTexts...)
	maps.DeleteFunc(bundle, func(name string, _ *fstest.MapFile) bool { return strings.Contains(name, "/resources/") })
	return folder(bundle)
}

const (
	klog      = "0105 10:00:00.000000       1 file.go:10] "
	serverLog = "bootstrap/containers/machine-config-server-0123.log"
	launched  = "I" + klog + "Launching server on :22623\n"
)

func TestBootstrapNodeThatCannotRender(t *testing.T) {
	bad := fixture.MachineConfig("50-bad", "master", fixture.OneFile("etc/relative", "data:,a"))
	in := withoutAPI("rendered-assets/openshift/openshift/bad.yaml", bad,
		"bootstrap/containers/machine-config-controller-0123.log",
		"F"+klog+"error running MCC[BOOTSTRAP]: parsing Ignition config failed: path not absolute\n")
	expect(t, in, "bootstrap-failed", "> parsing Ignition config failed", "machine-config-controller-0123.log",
		"openshift/bad.yaml:8", "MachineConfig 50-bad: spec.config.storage.files[0].path")
}

func TestBundleWhoseAPINeverCameUp(t *testing.T) {
	const record = `[{"phase":"service start"},{"phase":"stage start","stage":"pull-release-image"},` +
		`{"phase":"stage end","result":"failure","errorMessage":"no route to host"}]`
	const mended = `[{"phase":"service end","result":"failure"},{"phase":"service end","result":"success"}]`
	in := withoutAPI("bootstrap/services/release-image.json", record, "bootstrap/services/bootkube.json", mended)
	expect(t, in, "no-api", "release-image failed in stage pull-release-image: no route to host", "!bootkube failed")

	expect(t, withoutAPI(serverLog, launched), "no-api", "no machine asked", "22623")
	asked := launched + "I" + klog +
		`Pool "master" requested by address:"10.0.0.5:1" User-Agent:"Ignition/2.20.0"` + "\n"
	expect(t, withoutAPI(serverLog, asked), "no-api", "machines asked it", "!22623")
}

func TestHostsThatNeverBecameNodes(t *testing.T) {
	const failure = "W" + klog + "error: failed to update OS to quay.example.com/os@sha256:01 : manifest unknown\n"
	const journal = "/journals/machine-config-daemon-firstboot.log"
	in := withoutAPI(
		"control-plane/10.0.0.5"+journal, strings.Repeat("x", 100_000)+"\nJan 05 master-0 podman[1]: "+failure,
		"control-plane/10.0.0.5/network/hostname.txt", "master-0\n",
		"control-plane/10.0.0.6"+journal, failure,
		"control-plane/10.0.0.7"+journal, failure+"I"+klog+"Rebooting node\n",
	)
	expect(t, in, "pull-failed no-api", "Pool master: 10.0.0.6 and master-0", "!10.0.0.7",
		"$ ssh core@10.0.0.6 'sudo podman pull")
}

func TestADaemonsLogStandsInForItsNode(t *testing.T) {
	const name = "control-plane/10.0.0.5/containers/machine-config-daemon-0123.log"
	log := fmt.Sprintf("E%sMarking Degraded due to: %q\n", klog, notFound(lostMaster))
	hostname := []string{"control-plane/10.0.0.5/network/hostname.txt", "master-0.example.com\n", name, log}
	expect(t, folder(healthy().without("Node").bundle(hostname...)), "install-mismatch no-api", lostMaster, name)
	expect(t, folder(healthy().bundle(hostname...)), "")
}

func TestInsightsArchive(t *testing.T) {
	c := healthy()
	c.degrade("worker-0", `content mismatch for file "/etc/mco/proxy.env"`)
	folders := map[string]string{
		"MachineConfig": "machineconfigs", "MachineConfigPool": "machineconfigpools", "Node": "node",
	}
	archive := fixture.With(nil, "insights-operator/gathers.json", "{}")
	for _, o := range c.Stored() {
		name := "config/" + folders[o.Str("kind")] + "/" + o.Str("metadata", "name") + ".json"
		switch o.Str("kind") {
		case "MachineConfig":
			o.Set(nil, "spec", "config", "storage", "files")
		case "Node":
			delete(o, "kind")
			delete(o, "apiVersion")
		}
		archive = fixture.With(archive, name, asJSON(o))
	}
	expect(t, folder(archive), "drift", "Pool worker: worker-0", "No MachineConfig here has /etc/mco/proxy.env")
}

func TestABrokenCopyIsNamedAndStopsNothing(t *testing.T) {
	bundle := failedInstall(notFound(lostMaster)).bundle(servedCopy, `{"metadata": {"name": "rendered-`)
	expect(t, folder(bundle), "install-mismatch", servedCopy+": note: passed over")
}

func TestInputWithNoClusterIsRefused(t *testing.T) {
	for text, code := range map[string]string{
		"":                                    finding.CodeMissingInput,
		fixture.MachineConfig("a", "b", "{}"): finding.CodeMissingInput,
		"items: [":                            finding.CodeSyntax,
	} {
		in := diagnose.Input{Stream: strings.NewReader(text), StreamName: "in"}
		report, err := diagnose.Run(in, diagnose.Options{})
		var refusal finding.List
		if report != nil || !errors.As(err, &refusal) || refusal[len(refusal)-1].Code != code {
			t.Errorf("%q: want %s, got %v", text, code, err)
		}
	}
}

func TestAFileThatIsCutShortHidesNoFaultAndProvesNoHealth(t *testing.T) {
	const name = "log-bundle-20260105/resources/machineconfigs.json"
	cutShort := func(c cluster) diagnose.Input {
		bundle := c.bundle()
		return folder(fixture.With(bundle, name, string(bundle[name].Data[:200])))
	}
	c := healthy()
	if report, err := diagnose.Run(cutShort(c), diagnose.Options{}); err == nil {
		t.Errorf("got:\n%s", report.Text())
	}
	c.degrade("worker-0", drainFailure("worker-0"))
	expect(t, cutShort(c), "drain-failed", name+":1: warning: not valid JSON")
}
