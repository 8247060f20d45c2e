package diagnose_test

import (
	"bytes"
	"compress/gzip"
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
	expect(t, folder(bundle), "install-mismatch", servedCopy+": note: skipped")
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

func TestAStageThatMayFailIsNoFailure(t *testing.T) {
	const record = "bootstrap/services/bootkube.json"
	stage := func(name, result string) string {
		return fmt.Sprintf(`{"phase":"stage start","stage":%q},{"phase":"stage end","result":%q}`, name, result)
	}
	passedOver := "[" + stage("odd", "failure") + "," + stage("cb", "success") + "," + stage("check-api-url", "failure")
	expect(t, withoutAPI(record, passedOver+"]"), "no-api", "!bootkube failed")
	crashed := "[" + stage("etcd", "failure") +
		`,{"phase":"service end","result":"failure"},{"phase":"service start"},` +
		stage("first", "success") + "]"
	expect(t, withoutAPI(record, crashed), "no-api", "bootkube failed in stage etcd")

	ended := withoutAPI(record, crashed, "bootstrap/journals/bootkube.log",
		"bootkube.sh[1]: bootkube.service complete\n")
	report := expect(t, ended, "not-collected", "succeeded", "could not see the cluster's objects", "!failed")
	if !report.Healthy || !report.Incomplete {
		t.Errorf("got %+v", report)
	}
}

func TestMachinesThatRefuseTheServersCertificate(t *testing.T) {
	handshake := func(address, why string) string {
		return "2026/01/05 08:00:00 http: TLS handshake error from " + address + ": " + why + "\n"
	}
	const refusal = "remote error: tls: bad certificate"
	log := launched + handshake("10.0.0.2:1", "EOF") + handshake("[fd00::5]:1", refusal) +
		handshake("10.0.0.6:1", refusal) +
		"I" + klog + `Pool "master" requested by address:"10.0.0.6:2" User-Agent:"Ignition/2.20.0"` + "\n"
	expect(t, withoutAPI(serverLog, log), "certificates no-api", "from fd00::5,", "master.ign", "!10.0.0.")
}

func TestInstallCertificatesOutsideTheirDates(t *testing.T) {
	const name = "bootstrap/journals/bootkube.log"
	const line = "x509: certificate has expired or is not yet valid: current time 2026-01-05T08:10:00Z is "
	expect(t, withoutAPI(name, line+"after 2026-01-02T00:00:00Z\n"), "certificates no-api", "have expired",
		"ignition-configs")
	expect(t, withoutAPI(name, line+"before 2026-02-02T00:00:00Z\n"), "certificates no-api", "clock",
		"!ignition-configs")
}

func TestTheFirstBootsPull(t *testing.T) {
	const journals = "control-plane/10.0.0.5/journals/"
	const failure = "[21]: Error: initializing source docker://q.example/mco@sha256:01: unauthorized\n"
	var whole bytes.Buffer
	packer := gzip.NewWriter(&whole)
	_, err := fmt.Fprint(packer, "h machine-config-daemon-pull.service"+failure+"h other.service[1]: Error: x\n")
	if err := errors.Join(err, packer.Close()); err != nil {
		t.Fatal(err)
	}
	for name, log := range map[string]string{"machine-config-daemon-pull.log": "sh" + failure,
		"journal.log.gz": whole.String()} {
		expect(t, withoutAPI(journals+name, log), "pull-failed no-api", "at first boot", "q.example/mco@sha256:01",
			"install-config.yaml", "!oc set data")
	}
	mended := "sh" + failure + "systemd[1]: Finished Machine Config Daemon Pull.\n"
	expect(t, withoutAPI(journals+"machine-config-daemon-pull.log", mended), "no-api")
}

func TestARenderedConfigAmongTheAssetsIsTheOldOne(t *testing.T) {
	old := asJSON(rendered(lostMaster, files(file(proxyFile, "HTTP_PROXY=http://proxy.example.com\n"))))
	for _, name := range []string{"mco-bootstrap/" + lostMaster + ".yaml", "manifests/old.json"} {
		bundle := failedInstall(notFound(lostMaster)).bundle("rendered-assets/openshift/"+name, old)
		expect(t, folder(bundle), "install-mismatch", "-HTTP_PROXY=http://proxy.example.com")
	}
}
