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
	const api, poolLabel = "machineconfiguration.openshift.io/v1", "pools.operator.machineconfiguration.openshift.io/"
	worker := func(name, spec string) string { return fixture.MachineConfig(name, "worker", spec) }
	file := func(name, path, source string) string { return worker(name, fixture.OneFile(path, source)) }
	motd := file("50-a", "/etc/motd", "data:,a")
	service := worker("50-b", fixture.Ignition("systemd: {units: [{name: a.service, contents: '[Unit]'}]}"))
	serviceAsFile := file("50-a", "/etc/systemd/system/a.service", "data:,")
	forPool := func(name, pool string) string {
		return fixture.New(api, "KubeletConfig", name).Set(300, "spec", "kubeletConfig", "maxPods").
			Set("", "spec", "machineConfigPoolSelector", "matchLabels", poolLabel+pool).YAML()
	}
	for name, c := range map[string]struct{ code, text string }{
		"miscased kind":     {"unknown-kind", strings.Replace(motd, "MachineConfig", "Machineconfig", 1)},
		"miscased field":    {"unknown-field", worker("50-a", "kernelarguments: [a]")},
		"old version":       {"api-version", strings.Replace(motd, "io/v1", "io/v1beta1", 1)},
		"duplicate key":     {"duplicate-key", worker("50-a", "kernelArguments: [a]\n  kernelArguments: [b]")},
		"decimal 755":       {"decimal-mode", strings.Replace(motd, "0644", "755", 1)},
		"remote source":     {"file-source", file("50-a", "/etc/a", "https://example.com/a")},
		"file and unit":     {"path-clash", serviceAsFile + "---\n" + service},
		"overridden":        {"overridden", motd + "---\n" + file("50-b", "/etc/motd", "data:,b")},
		"too big for etcd":  {"too-big", file("50-a", "/etc/a", "data:,"+strings.Repeat("a", 1600<<10))},
		"role of no pool":   {"no-pool", fixture.MachineConfig("50-a", "wroker", "kernelArguments: [a]")},
		"selects no pool":   {"no-pool", forPool("a", "wroker")},
		"competing kubelet": {"competing-configs", forPool("a", "worker") + "---\n" + forPool("b", "worker")},
		"pool without base": {"pool-without-worker", fixture.New(api, "MachineConfigPool", "infra").
			Set("infra", "spec", "machineConfigSelector", "matchLabels", manifests.RoleLabel).YAML()},
	} {
		findings := findingsIn(c.text)
		if !slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Code == c.code }) {
			t.Errorf("%s: want %s, got:\n%v", name, c.code, findings)
		}
	}
}

func TestAFaultUnderAnUnfilledRoleIsOnlyAWarning(t *testing.T) {
	findings := findingsIn(fixture.MachineConfig("50-a", "$mcp", fixture.OneFile("/usr/a", "data:,")))
	if worst(findings) != "warning" || !strings.Contains(findings.Error(), finding.CodeReadOnlyPath) {
		t.Error(findings)
	}
}

func TestAVersionThatIsNoneIsAnError(t *testing.T) {
	findings := check.Objects(manifests.Objects{}, check.Options{Version: "banana"})
	if worst(findings) != "error" || !strings.Contains(findings.Error(), "banana") {
		t.Error(findings)
	}
}

func TestOtherObjectsMakeNoNoise(t *testing.T) {
	files := fixture.With(nil,
		"chart/values.yaml", "replicas: 2\n", "patch.yaml", "- op: add\n  path: /a\n", "README.md", "# a: [",
		"app.yaml", fixture.New("apps/v1", "Deployment", "a/b").YAML(),
		"node.yaml", fixture.New("v1", "Node", "n").YAML(), "mc.yaml~", "\tbroken", ".git/a.yaml", "\tbroken")
	var c manifests.Collection
	c.Add(manifests.Location{FS: files, Name: "."})
	if findings := check.Collection(&c, check.Options{}).Findings; len(findings) > 0 {
		t.Error(findings)
	}
}

func TestARepeatedNoteIsReportedOnce(t *testing.T) {
	var c manifests.Collection
	c.AddStream("in.yaml", strings.NewReader(fixture.MachineConfig("50-a", "worker", "fips: true")))
	for _, name := range []string{"a", "b", "c"} {
		at := finding.Place{File: name}
		c.Findings = append(c.Findings,
			finding.Finding{Severity: finding.Note, Place: at, Message: "same"},
			finding.Finding{Severity: finding.Warning, Place: at, Message: "same too"})
	}
	findings := check.Collection(&c, check.Options{}).Findings
	if len(findings) != 4 || findings[0].File != "a" || findings[0].Message != "same (here and in 2 more places)" {
		t.Errorf("want one note and three warnings, got:\n%v", findings)
	}
}

func ExampleCollection() {
	var c manifests.Collection
	c.AddStream("empty.yaml", strings.NewReader(""))
	result := check.Collection(&c, check.Options{})
	fmt.Println(result.Read)
	fmt.Println(result.Findings[0].Code)
	// Output:
	// 0 objects checked in 1 file
	// nothing-read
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

func TestANilCollectionHasNothingToCheck(t *testing.T) {
	if got := check.Collection(nil, check.Options{}).Findings; len(got) != 1 || got[0].Code != finding.CodeNothingRead {
		t.Errorf("got %v", got)
	}
}
