package manifests_test

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func config(name string) string { return fixture.MachineConfig(name, "worker", "fips: false") }

func objectsOf(c *manifests.Collection) manifests.Objects {
	objects, _ := c.Objects()
	return objects
}

func inFolder(files fixture.Files) manifests.Objects {
	var c manifests.Collection
	c.Add(manifests.Location{FS: files, Name: "."})
	return objectsOf(&c)
}

func inStream(content io.Reader) manifests.Objects {
	var c manifests.Collection
	c.AddStream("in", content)
	return objectsOf(&c)
}

// inEachForm reads files as a folder, and as an archive in which they have a folder above them.
func inEachForm(files fixture.Files) []manifests.Objects {
	archive := fixture.Pack(fixture.Below("top", files), "tar")
	return []manifests.Objects{inFolder(files), inStream(bytes.NewReader(archive))}
}

// wantRead fails unless these are the MachineConfigs' names and the findings' codes, each sorted and joined by spaces.
func wantRead(t *testing.T, o manifests.Objects, wantNames, wantCodes string) {
	t.Helper()
	var names, codes []string
	for _, mc := range o.MachineConfigs {
		names = append(names, mc.Name)
	}
	for _, f := range o.Findings {
		codes = append(codes, f.Code)
	}
	slices.Sort(names)
	slices.Sort(codes)
	if strings.Join(names, " ") != wantNames || strings.Join(codes, " ") != wantCodes {
		t.Errorf("got %v, want [%s] with [%s]; findings:\n%v", names, wantNames, wantCodes, o.Findings)
	}
}

func saved(t testing.TB, data []byte) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "saved")
	if err := os.WriteFile(name, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func piped(t testing.TB, data []byte) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "63")
	if err := exec.Command("mkfifo", name).Run(); err != nil {
		t.Fatal(err)
	}
	go func() { _ = os.WriteFile(name, data, 0o600) }() // the reader's result shows a failure
	return name
}

func TestAnArchiveOrAPipeStandsForAFolder(t *testing.T) {
	assets := fixture.Assets("plain")
	for _, format := range fixture.ArchiveFormats() {
		archive := fixture.Pack(fixture.Below("work/install", assets), format)
		for _, give := range []func(testing.TB, []byte) string{saved, piped} {
			in, _ := manifests.ReadAssets(manifests.Dir(give(t, archive)))
			walked, _ := collect(give(t, archive))
			wantRead(t, in.Objects, "99-master-ssh 99-worker-ssh", "")
			wantRead(t, walked, "99-master-ssh 99-worker-ssh", "")
		}
	}
	one, _ := collect(piped(t, []byte(config("50-a"))))
	wantRead(t, one, "50-a", "")
}

func TestADamagedArchiveIsRefused(t *testing.T) {
	archive := fixture.Pack(fixture.Assets("plain"), "tar.gz")
	name := saved(t, archive[:len(archive)/2])
	_, err := manifests.ReadAssets(manifests.Dir(name))
	_, findings := collect(name)
	for _, err := range []error{err, findings} {
		if err == nil || !strings.Contains(err.Error(), "damaged or cut short") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAListThatIsCutShortIsRefused(t *testing.T) {
	for _, count := range []int{1, 5} {
		text, _ := io.ReadAll(yearsOfConfigs(history{count: count, size: 300 << 10}))
		text = text[:bytes.LastIndex(text, []byte("kind: List"))]
		if o := inStream(bytes.NewReader(text)); len(withCode(o.Findings, finding.CodeNotAnObject)) != 1 {
			t.Errorf("%d items: %v", count, o.Findings)
		}
	}
}

const workerNode = `{"metadata": {"name": "w0", "labels": {"a": "b"}}, "spec": {"unschedulable": true},
"status": {"conditions": [{"type": "PIDPressure"}, {"type": "Ready", "status": "False"}], "images": []}}`

func wantWorkerNode(t *testing.T, o manifests.Objects) {
	t.Helper()
	want := []manifests.NodeCondition{{Type: "Ready", Status: "False"}}
	if len(o.Nodes) != 1 || o.Nodes[0].Labels["a"] != "b" || !o.Nodes[0].Unschedulable ||
		!slices.Equal(o.Nodes[0].Conditions, want) {
		t.Errorf("the nodes are %+v", o.Nodes)
	}
}

func TestAMustGatherIsReadInPartAndHidesNoSibling(t *testing.T) {
	const cluster = "cluster-scoped-resources/"
	files := fixture.With(nil,
		"audit_logs/a.json", "{broken", "machine_config_ondisk/m0/content.json", config("on-disk"),
		cluster+"core/nodes.yaml", `{"apiVersion": "v1", "items": [`+workerNode+`], "kind": "NodeList"}`,
		cluster+"core/nodes/w0.yaml", `{"apiVersion": "v1", "kind": "Node", `+workerNode[1:],
		cluster+"machineconfiguration.openshift.io/machineconfigs/a.yaml", config("a"),
		cluster+"rbac.authorization.k8s.io/a.yaml", "\tbroken", "namespaces/a/pods/a/a.yaml", "\tbroken",
		cluster+"mine/b.yaml", config("b"), "machineconfigs/c.yaml", config("c"), "namespaces/a/d.yaml", config("d"))
	for _, o := range inEachForm(files) {
		wantRead(t, o, "a b c d", "skipped-file")
		wantWorkerNode(t, o)
	}
}

func TestAnInsightsArchive(t *testing.T) {
	stripped := fixture.MachineConfig("a", "worker", "config: {storage: {files: null}, passwd: {users: null}}")
	files := fixture.With(nil,
		"config/alerts.json", "{broken", "config/clusteroperator/dns.json", "{}", "config/node/w0.json", workerNode,
		"config/version.json", `{"metadata": {"name": "version"}, "status": {"desired": {"version": "4.18.3"}}}`,
		"config/machineconfigs/a.json", stripped)
	for _, o := range inEachForm(files) {
		wantRead(t, o, "a", "incomplete-input skipped-file")
		wantWorkerNode(t, o)
		if o.ClusterVersion == nil || o.ClusterVersion.Status.Desired.Version != "4.18.3" {
			t.Errorf("the ClusterVersion is %+v", o.ClusterVersion)
		}
	}
}

func TestALogBundleAndAClaim(t *testing.T) {
	files := fixture.With(nil, "bootstrap/journals/a.log", "text", "rendered-assets/openshift/a.yaml", config("a"),
		"resources/machineconfigs.json", config("b"), "resources/nodes.json", "", "resources/pods.json", "{broken")
	var claimed []byte
	c := manifests.Collection{Claim: func(name string) func(io.Reader) {
		if name != "bootstrap/journals/a.log" {
			return nil
		}
		return func(content io.Reader) { claimed, _ = io.ReadAll(content) }
	}}
	c.AddStream("bundle", bytes.NewReader(fixture.Pack(files, "tar.gz")))
	wantRead(t, objectsOf(&c), "b", "skipped-file")
	if string(claimed) != "text" {
		t.Errorf("the claim got %q", claimed)
	}
}

func TestAnArchivedOutputFolder(t *testing.T) {
	files := fixture.With(nil, ".bootstrap-render/origins.json", "{}", "bootstrap/manifests/a.yaml", config("a"),
		"fragments/b.yaml", config("b"), "mcs/machine-configs/c.yaml", config("c"))
	var c manifests.Collection
	c.AddStream("out.zip", bytes.NewReader(fixture.Pack(files, "zip")))
	wantRead(t, objectsOf(&c), "b c", "")
	if got := string(c.RenderRecord().Data); got != "{}" {
		t.Errorf("the record is %q", got)
	}
}

func TestNothingIsInputThatCannotBeRead(t *testing.T) {
	var c manifests.Collection
	c.Add(manifests.Location{})
	c.AddStream("nil", nil)
	errs := make([]error, 7)
	_, errs[0] = c.Objects()
	_, errs[1] = manifests.ReadAddons(manifests.Location{})
	_, errs[2] = manifests.Read(nil, nil)
	_, errs[3] = manifests.ReadPayload(nil)
	_, errs[4] = manifests.ReadAssets(nil)
	_, errs[5] = manifests.ReadFirstStep(manifests.FirstStep{})
	_, errs[6] = manifests.ReadSecondStep(nil, manifests.Location{})
	if i := slices.Index(errs, nil); i >= 0 {
		t.Errorf("reader %d has no error", i)
	}
}
