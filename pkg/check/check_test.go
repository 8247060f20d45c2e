package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/check"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func findingsIn(text string) finding.List {
	var c manifests.Collection
	c.AddStream("in.yaml", strings.NewReader(text))
	objects, _ := c.Objects()
	return check.Objects(objects, check.Options{})
}

func worst(findings finding.List) string {
	for _, severity := range []finding.Severity{finding.Error, finding.Warning, finding.Note} {
		if findings.Has(severity) {
			return string(severity)
		}
	}
	return "none"
}

func TestMistakes(t *testing.T) {
	for _, row := range fixture.Table("mistakes") {
		name, severity, mentions := row[0], row[1], row[2]
		findings := findingsIn(fixture.Text("testdata", "mistakes", "inputs", name))
		if worst(findings) != severity || (severity != "none" && !strings.Contains(findings.Error(), mentions)) {
			t.Errorf("%s: want %s with %q, got:\n%v", name, severity, mentions, findings)
		}
		for _, f := range findings {
			if f.File != "in.yaml" || f.Line == 0 || f.Code == "" || f.Remedy == "" {
				t.Errorf("%s: incomplete finding %+v", name, f)
			}
		}
	}
}

func TestNeighbouringMistakes(t *testing.T) {
	const api = "machineconfiguration.openshift.io/v1"
	worker := func(name, spec string) string { return fixture.MachineConfig(name, "worker", spec) }
	motd := worker("50-a", fixture.OneFile("/etc/motd", "data:,a"))
	kubelet := func(name, pool string) string {
		return fixture.New(api, "KubeletConfig", name).Set(300, "spec", "kubeletConfig", "maxPods").
			Set("", "spec", "machineConfigPoolSelector", "matchLabels", "pools.operator.machineconfiguration.openshift.io/"+pool).YAML()
	}
	for name, c := range map[string]struct{ code, text string }{
		"miscased kind":  {"unknown-kind", strings.Replace(motd, "MachineConfig", "Machineconfig", 1)},
		"miscased field": {"unknown-field", worker("50-a", "kernelarguments: [a]")},
		"old version":    {"api-version", strings.Replace(motd, "io/v1", "io/v1beta1", 1)},
		"duplicate key":  {"duplicate-key", worker("50-a", "kernelArguments: [a]\n  kernelArguments: [b]")},
		"decimal 755":    {"decimal-mode", strings.Replace(motd, "0644", "755", 1)},
		"remote source":  {"file-source", worker("50-a", fixture.OneFile("/etc/a", "https://example.com/a"))},
		"file and unit": {"path-clash", worker("50-a", fixture.OneFile("/etc/systemd/system/a.service", "data:,")) + "---\n" +
			worker("50-b", fixture.Ignition("systemd: {units: [{name: a.service, contents: '[Unit]'}]}"))},
		"overridden":        {"overridden", motd + "---\n" + worker("50-b", fixture.OneFile("/etc/motd", "data:,b"))},
		"too big for etcd":  {"too-big", worker("50-a", fixture.OneFile("/etc/a", "data:,"+strings.Repeat("a", 1600<<10)))},
		"role of no pool":   {"no-pool", fixture.MachineConfig("50-a", "wroker", "kernelArguments: [a]")},
		"selects no pool":   {"no-pool", kubelet("a", "wroker")},
		"competing kubelet": {"competing-configs", kubelet("a", "worker") + "---\n" + kubelet("b", "worker")},
		"pool without base": {"pool-without-worker", fixture.New(api, "MachineConfigPool", "infra").
			Set("infra", "spec", "machineConfigSelector", "matchLabels", manifests.RoleLabel).YAML()},
	} {
		if findings := findingsIn(c.text); !slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Code == c.code }) {
			t.Errorf("%s: want %s, got:\n%v", name, c.code, findings)
		}
	}
}

func TestOtherObjectsMakeNoNoise(t *testing.T) {
	tree := fixture.With(nil,
		"kustomization.yaml", "resources: [app.yaml]\n", "chart/values.yaml", "replicas: 2\n", "patch.yaml", "- op: add\n  path: /a\n", "README.md", "# a: [",
		"app.yaml", fixture.New("apps/v1", "Deployment", "a/b").YAML(), "node.yaml", fixture.New("v1", "Node", "n").YAML(), "mc.yaml~", "\tbroken", ".git/a.yaml", "\tbroken")
	var c manifests.Collection
	c.Add(manifests.Location{FS: tree, Name: "."})
	objects, _ := c.Objects()
	if findings := check.Objects(objects, check.Options{}); len(findings) > 0 {
		t.Error(findings)
	}
}

func ExampleObjects() {
	var c manifests.Collection
	c.AddStream("usb.yaml", strings.NewReader(`apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-worker-usb
  labels: {machineconfiguration.openshift.io/role: worker}
spec:
  extensions: [usbgard]
`))
	objects, _ := c.Objects() // the check reports the reader's findings too
	for _, f := range check.Objects(objects, check.Options{}) {
		fmt.Println(f.File, f.Line, f.Field, f.Code, f.Remedy)
	}
	// Output: usb.yaml 7 spec.extensions[0] unknown-extension did you mean "usbguard"?
}
