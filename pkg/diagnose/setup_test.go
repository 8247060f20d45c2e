package diagnose_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const (
	domain     = "machineconfiguration.openshift.io/"
	machineAPI = domain + "v1"

	// The configs of a healthy cluster, and two that it does not have.
	masterConfig = "rendered-master-aaaa"
	workerConfig = "rendered-worker-aaaa"
	lostMaster   = "rendered-master-0000"
	nextWorker   = "rendered-worker-bbbb"
)

func parse(text string) fixture.Object { return fixture.Parse([]byte(text))[0] }

func file(path, content string) string {
	const format = "{path: %s, mode: 0644, overwrite: true, contents: {source: 'data:,%s'}}"
	return fmt.Sprintf(format, path, url.PathEscape(content))
}

func files(entries ...string) string {
	return fixture.Ignition("storage: {files: [" + strings.Join(entries, ", ") + "]}")
}

func machineConfig(name, role, spec string) fixture.Object {
	return parse(fixture.MachineConfig(name, role, spec))
}

func generated(name, role, spec string) fixture.Object {
	return machineConfig(name, role, spec).
		Set("0123abc", "metadata", "annotations", domain+"generated-by-controller-version")
}

func rendered(name, spec string) fixture.Object {
	return generated(name, "none", spec).Set(nil, "metadata", "labels").
		Set("4.20", "metadata", "annotations", domain+"release-image-version")
}

func asJSON(value any) string {
	data, _ := json.Marshal(value) // it came from JSON
	return string(data)
}

// cluster has builders for the objects that diagnose reads.
type cluster struct{ fixture.Cluster }

const proxyFile = "/etc/mco/proxy.env"

// healthy has one master and three workers, all up to date.
func healthy() cluster {
	c := cluster{fixture.Cluster{}}
	base := files(file(proxyFile, "# proxy\n"))
	c.Add(generated("00-master", "master", base), generated("00-worker", "worker", base))
	c.Add(rendered(masterConfig, base), rendered(workerConfig, base))
	c.addPool("master", masterConfig, "00-master")
	c.addPool("worker", workerConfig, "00-worker")
	c.addNode("master-0", "master", masterConfig)
	for i := range 3 {
		c.addNode(fmt.Sprint("worker-", i), "worker", workerConfig)
	}
	return c
}

func configuration(name string, sources ...string) map[string]any {
	var list []any
	for _, source := range sources {
		list = append(list, map[string]any{"name": source})
	}
	return map[string]any{"name": name, "source": list}
}

func (c cluster) addPool(name, config string, sources ...string) {
	c.Add(fixture.New(machineAPI, "MachineConfigPool", name).
		Set("", "metadata", "labels", "pools.operator."+domain+name).
		Set(name, "spec", "machineConfigSelector", "matchLabels", domain+"role").
		Set("", "spec", "nodeSelector", "matchLabels", "node-role.kubernetes.io/"+name).
		Set(configuration(config, sources...), "spec", "configuration").
		Set(configuration(config, sources...), "status", "configuration"))
}

func (c cluster) pool(name string) fixture.Object { return c.Cluster["MachineConfigPool "+name] }
func (c cluster) node(name string) fixture.Object { return c.Cluster["Node "+name] }

func (c cluster) addNode(name, role, config string) {
	c.Add(fixture.New("v1", "Node", name).Set("", "metadata", "labels", "node-role.kubernetes.io/"+role))
	c.annotate(name, "currentConfig", config, "desiredConfig", config, "state", "Done")
	setCondition(c.node(name), "Ready", "True", "")
}

func (c cluster) annotate(node string, keysAndValues ...string) {
	for pair := range slices.Chunk(keysAndValues, 2) {
		c.node(node).Set(pair[1], "metadata", "annotations", domain+pair[0])
	}
}

func (c cluster) degrade(node, reason string) {
	c.annotate(node, "state", "Degraded", "reason", reason)
}

func setCondition(o fixture.Object, name, status, message string) {
	others := slices.DeleteFunc(o.List("status", "conditions"), func(condition any) bool {
		return condition.(map[string]any)["type"] == name
	})
	o.Set(append(others, map[string]any{"type": name, "status": status, "message": message}), "status", "conditions")
}

// roll gives the workers a new config to go to, with one more MachineConfig.
func (c cluster) roll(name, spec string) {
	whole := rendered(nextWorker, spec)
	if whole.Get("spec", "config") == nil {
		whole.Set(c.Cluster["MachineConfig "+workerConfig].Get("spec", "config"), "spec", "config")
	}
	c.Add(machineConfig(name, "worker", spec), whole)
	c.pool("worker").Set(configuration(nextWorker, "00-worker", name), "spec", "configuration")
}

// setHistory takes a state and a version for each update, the newest first.
func (c cluster) setHistory(statesAndVersions ...string) {
	var history []any
	for pair := range slices.Chunk(statesAndVersions, 2) {
		history = append(history, map[string]any{"state": pair[0], "version": pair[1]})
	}
	c.Add(fixture.New("config.openshift.io/v1", "ClusterVersion", "version").Set(history, "status", "history"))
}

func (c cluster) without(kind string) cluster {
	maps.DeleteFunc(c.Cluster, func(_ string, o fixture.Object) bool { return o.Str("kind") == kind })
	return c
}

// bundle lays the cluster out as the installer's gather script does, with more files by name and text.
func (c cluster) bundle(namesAndTexts ...string) fixture.Files {
	all := append([]string{"bootstrap/journals/bootkube.log", "Starting cluster-bootstrap...\n"}, namesAndTexts...)
	for _, kind := range []string{"MachineConfig", "MachineConfigPool", "Node"} {
		items := slices.DeleteFunc(c.Stored(), func(o fixture.Object) bool { return o.Str("kind") != kind })
		list := map[string]any{"apiVersion": "v1", "kind": "List", "items": items}
		all = append(all, "resources/"+fixture.Plural(kind)+".json", asJSON(list))
	}
	for i := 0; i < len(all); i += 2 {
		all[i] = "log-bundle-20260105/" + all[i]
	}
	return fixture.With(nil, all...)
}

func folder(files fixture.Files) diagnose.Input {
	return diagnose.Input{Dumps: []manifests.Location{{FS: files, Name: "."}}}
}

func (c cluster) input() diagnose.Input {
	return diagnose.Input{Stream: strings.NewReader(c.Dump()), StreamName: "dump.yaml"}
}

func run(t testing.TB, in diagnose.Input) *diagnose.Report {
	t.Helper()
	report, err := diagnose.Run(in, diagnose.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// expect asserts a report's kinds of trouble, in order, and that its text has each phrase, or lacks one marked "!".
func expect(t *testing.T, in diagnose.Input, kinds string, phrases ...string) *diagnose.Report {
	t.Helper()
	report := run(t, in)
	var got []string
	for _, trouble := range report.Troubles {
		got = append(got, string(trouble.Kind))
	}
	if strings.Join(got, " ") != kinds {
		t.Errorf("want the troubles %q, got %q", kinds, got)
	}
	text := report.Text() + report.Findings.Error()
	for _, phrase := range phrases {
		words, unwanted := strings.CutPrefix(phrase, "!")
		if strings.Contains(text, words) == unwanted {
			t.Errorf("want %q", phrase)
		}
	}
	if t.Failed() {
		t.Fatalf("in:\n%s", text)
	}
	return report
}

// silence has a node's kubelet stop reporting, an hour before the dump.
func (c cluster) silence(node string) {
	condition := map[string]any{
		"type": "Ready", "status": "Unknown",
		"lastTransitionTime": "2026-01-05T10:00:00Z", "lastHeartbeatTime": "2026-01-05T11:00:00Z",
	}
	c.node(node).Set([]any{condition}, "status", "conditions")
}

func certificateRequest(name, user string) fixture.Object {
	return fixture.New("certificates.k8s.io/v1", "CertificateSigningRequest", name).
		Set("2026-01-05T10:05:00Z", "metadata", "creationTimestamp").Set(map[string]any{}, "status").
		Set("kubernetes.io/kube-apiserver-client-kubelet", "spec", "signerName").Set(user, "spec", "username")
}
