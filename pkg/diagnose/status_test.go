package diagnose_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func (c cluster) addOperator(name, condition, status, message string) {
	operator := fixture.New("config.openshift.io/v1", "ClusterOperator", name)
	setCondition(operator, condition, status, message)
	c.Add(operator)
}

// beside adds objects as they are, where the fixture's dump would give them all one creation time.
func (c cluster) beside(objects ...fixture.Object) diagnose.Input {
	text := c.Dump()
	for _, o := range objects {
		text += "---\n" + o.YAML()
	}
	return diagnose.Input{Stream: strings.NewReader(text), StreamName: "dump.yaml"}
}

func TestTheOperatorAndTheClusterVersion(t *testing.T) {
	c := healthy()
	c.setHistory("Partial", "4.20", "Completed", "4.19")
	c.addOperator("dns", "Degraded", "True", "no matter yet")
	c.addOperator("machine-config", "Available", "True", "")
	expect(t, c.input(), "upgrading", "no fault in 2 pools, 4 nodes and the machine-config operator\n")

	version := c.Cluster["ClusterVersion version"]
	setCondition(version, "Failing", "True", "Cluster operators dns, etcd are degraded")
	expect(t, c.input(), "upgrade-failed", "upgrade to 4.20 is failing on dns and etcd",
		"dns is degraded: no matter yet")

	// One cause is told once, at its root.
	setCondition(version, "Failing", "True", "Cluster operator machine-config is degraded")
	c.addOperator("machine-config", "Degraded", "True", "error during syncRequiredMachineConfigPools")
	expect(t, c.input(), "operator-failed upgrading", "operator is degraded")
	c.degrade("master-0", drainFailure("master-0"))
	expect(t, c.input(), "drain-failed upgrading")
	c.addOperator("machine-config", "Available", "False", "failed to apply the daemon's manifests")
	expect(t, c.input(), "drain-failed operator-failed upgrading", "> failed to apply")
}

func TestCertificateRequests(t *testing.T) {
	_, key, _ := ed25519.GenerateKey(rand.Reader)
	template := &x509.CertificateRequest{Subject: pkix.Name{CommonName: "system:node:worker-0"}}
	der, err := x509.CreateCertificateRequest(rand.Reader, template, key)
	if err != nil {
		t.Fatal(err)
	}
	encoded := base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST",
		Bytes: der}))
	older := certificateRequest("csr-old", "bootstrapper").Set(encoded, "spec", "request")
	newer := certificateRequest("csr-new", "bootstrapper").Set(encoded, "spec", "request").
		Set("2026-01-05T10:20:00Z", "metadata", "creationTimestamp")
	c := healthy()
	other := certificateRequest("csr-other", "x").Set("example.com/x", "spec", "signerName")
	expect(t, c.beside(newer, older, other), "behind") // nothing shows that they have waited for long

	c.silence("worker-0")
	c.silence("worker-1")
	report := expect(t, c.beside(newer, older, other), "certificates not-ready",
		"approve -- csr-new\n", "Not ready: worker-1 (")
	if nodes := report.Troubles[0].Nodes; len(nodes) != 1 || nodes[0] != "worker-0" {
		t.Errorf("got %v", nodes)
	}
	setCondition(newer, "Approved", "True", "")
	expect(t, c.beside(newer, older), "not-ready")
}

func TestOnlyTheCurrentBuildCounts(t *testing.T) {
	build := func(name, created, outcome string) fixture.Object {
		o := fixture.New(machineAPI, "MachineOSBuild", name).Set(created, "metadata", "creationTimestamp").
			Set("layers", "spec", "machineOSConfig", "name")
		setCondition(o, outcome, "True", "the job's end")
		return o
	}
	c := healthy()
	c.Add(fixture.New(machineAPI, "MachineOSConfig", "layers").Set("worker", "spec", "machineConfigPool", "name"))
	failed := build("b", "2026-01-01T00:00:00Z", "Failed")
	expect(t, c.beside(failed), "build-failed", "oc logs job/build-b ", "oc edit machineosconfig/layers")
	expect(t, c.beside(build("a", "2026-01-02T00:00:00Z", "Succeeded"), failed), "")
}

func TestAMachineConfigNodeStandsInForItsNode(t *testing.T) {
	c := healthy().without("Node")
	status := fixture.New(machineAPI, "MachineConfigNode", "worker-0").Set("worker", "spec", "pool", "name")
	setCondition(status, "NodeDegraded", "True", `Node worker-0 upgrade failure. content mismatch for file "/etc/a"`)
	c.Add(status)
	expect(t, c.input(), "drift", "Pool worker: worker-0")
}

func TestTheFirstLineNamesWhatWasNotRead(t *testing.T) {
	for _, beside := range []struct {
		name, text, first string
		isHealthy         bool
	}{
		{"co.yaml", "", "unknown: no fault in 2 pools and 4 nodes, but could not read co.yaml", false},
		{"co.yaml", "error: You must be logged in to the server (Unauthorized)\n", "unknown: ", false},
		{"co.txt", "apiVersion: v1\nkind: List\n", "no fault in 2 pools and 4 nodes, but could not read co.txt", true},
		{"notes.txt", "call support", "healthy: ", true},
	} {
		report := run(t, folder(fixture.With(nil, "dump.yaml", healthy().Dump(), beside.name, beside.text)))
		if !strings.HasPrefix(report.Summary, beside.first) || report.Healthy != beside.isHealthy {
			t.Errorf("beside %+v: %t, %s", beside, report.Healthy, report.Summary)
		}
	}
}

func TestSeveralClusters(t *testing.T) {
	a, b := healthy(), healthy()
	b.degrade("worker-0", drainFailure("worker-0"))
	dumps := fixture.With(nil, "a.yaml", a.Dump(), "b.yaml", b.Dump(), "c.yaml", a.Dump(), "empty.yaml", "",
		"twin.yaml", strings.ReplaceAll(a.Dump(), "-4000-", "-4001-")) // it differs only in its UIDs
	paths := func(names ...string) (in diagnose.Input) {
		for _, name := range names {
			in.Dumps = append(in.Dumps, manifests.Location{FS: dumps, Name: name})
		}
		return in
	}
	report := expect(t, paths("a.yaml", "b.yaml"), "", "faults in 1 of 2 clusters: b.yaml\n", "== a.yaml: healthy",
		"== b.yaml: 1 fault", "cannot drain")
	if report.Healthy || len(report.Clusters) != 2 || !strings.Contains(report.Markdown(), "## b.yaml") {
		t.Errorf("got %s", asJSON(report))
	}
	expect(t, paths("a.yaml", "c.yaml"), "", "healthy: 2 pools and 4 nodes", "!==")
	expect(t, paths("a.yaml", "twin.yaml"), "", "no fault in 2 clusters\n")
	_, err := diagnose.Run(paths("a.yaml", "b.yaml", "empty.yaml"), diagnose.Options{})
	if err == nil || !strings.Contains(err.Error(), "for each cluster") {
		t.Errorf("got %v", err)
	}
}
