package manifests_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func indented(text string, spaces int) string {
	margin := strings.Repeat(" ", spaces)
	return margin + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+margin) + "\n"
}

// policy has its first object on line 12.
func policy(complianceType string, objects ...string) string {
	const group = "apiVersion: policy.open-cluster-management.io/v1\n"
	text := group + "kind: Policy\nspec:\n  policy-templates:\n  - objectDefinition:\n" +
		indented(group+"kind: ConfigurationPolicy\nspec:\n  object-templates:\n", 6)
	for _, object := range objects {
		text += "        - complianceType: " + complianceType + "\n          objectDefinition:\n" + indented(object, 12)
	}
	return text
}

// nodePoolConfigMap has its object on line 6.
func nodePoolConfigMap(object string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: clusters}\ndata:\n  config: |\n" +
		indented(object, 4)
}

func TestWrappedObjectsHaveTheirLines(t *testing.T) {
	raw := "apiVersion: policy.open-cluster-management.io/v1\nkind: ConfigurationPolicy\nspec:\n" +
		"  object-templates-raw: |\n    - objectDefinition:\n" + indented(config("a"), 8)
	for text, line := range map[string]int{
		policy("musthave", config("a")): 12,
		raw:                             6,
		nodePoolConfigMap(fixture.MachineConfig("a", "other", "fips: false")): 6,
	} {
		o := inStream(strings.NewReader(text))
		wantRead(t, o, "a", "")
		for _, mc := range o.MachineConfigs {
			if mc.At("apiVersion").Line != line || mc.Labels[manifests.RoleLabel] != "worker" {
				t.Errorf("got %v with %v, want line %d", mc.At("apiVersion"), mc.Labels, line)
			}
		}
	}
}

func TestTrees(t *testing.T) {
	const (
		machines = "apiVersion: machineconfiguration.openshift.io/v1\n"
		kata     = "apiVersion: kataconfiguration.openshift.io/v1\nkind: KataConfig\nmetadata: {name: p}\n"
		pause    = machines + "kind: MachineConfigPool\nmetadata: {name: worker}\nspec: {paused: true}\n"
		rendered = machines + "kind: MachineConfig\nmetadata: {name: rendered-worker-1}\n"
		unit     = "config:\n    systemd:\n      units:\n      - contents: |\n" +
			"          ExecStart=podman ps --format {{.ID}}"
	)
	withUnit := fixture.MachineConfig("a", "worker", unit)
	for name, c := range map[string]struct {
		files        []string
		names, codes string
	}{
		"forbidden by a Policy": {[]string{"a.yaml", policy("mustnothave", config("a"))}, "", ""},
		"a Policy's template":   {[]string{"a.yaml", policy("musthave", config("'{{ .X }}'"))}, "", "skipped-file"},
		"a Policy's patch":      {[]string{"a.yaml", policy("musthave", pause, config("a"))}, "a", "skipped-file"},
		"a hub's dump": {
			[]string{"a.yaml", policy("musthave", config("a")), "b.yaml", rendered, "c.yaml", kata},
			"rendered-worker-1", "",
		},
		"a broken NodePool config": {[]string{"a.yaml", nodePoolConfigMap(config("a") + " b: [")}, "", "syntax"},
		"two makers":               {[]string{"a.yaml", kata, "b.yaml", kata}, "", "out-of-sight"},
		"a SyncSet": {
			[]string{"a.yaml", "apiVersion: hive.openshift.io/v1\nkind: SyncSet\nspec:\n  resources:\n  -\n" +
				indented(config("a"), 4)},
			"", "out-of-sight",
		},
		"an install's extra manifests": {
			[]string{"a.yaml", strings.Replace(nodePoolConfigMap(config("a")), "config: |", "a.yaml: |", 1)},
			"", "out-of-sight",
		},
		"Butane, oddly named": {[]string{"a.rcc", "variant: openshift\nversion: 4.20.0\n"}, "", "skipped-file"},
		"templates": {
			[]string{
				"a.yaml", "{{- if .Values.on }}\n" + config("a") + "{{- end }}\n",
				"c.yaml", "a:\n{% for x in y %}\n- {{ x }}\n{% endfor %}\n", "d.yaml", "a: {{ b }}\n",
				"e.yaml", `a: "{{ include "b" . }}"`, "f.yaml", withUnit + "{{ end }}\n",
				"g.yaml.j2", config("g"),
			},
			"", "skipped-file",
		},
		"braces in a value": {[]string{"a.yaml", config("50-{{.Names}}")}, "50-{{.Names}}", ""},
		"a chart": {
			[]string{
				"c/0/a.yaml", config("50-{{ .Values.a }}"), "c/0/b.yaml", config("b"), "c/Chart.yaml", "name: c\n",
				"c/values.yaml", "a: 1\n",
			},
			"b", "skipped-file",
		},
		"an archive": {[]string{"a.tar",
			string(fixture.Pack(fixture.With(nil, "a.yaml", config("a")), "tar"))}, "", "skipped-file"},
		"an odd name": {[]string{"a.txt", config("a"), "README.md", "# A\n\nText.\n"}, "", "skipped-file"},
		"no separator": {[]string{"a.yaml", config("a") + "apiVersion: v1\nkind: Namespace\n"}, "",
			"missing-separator"},
		"a failed command":      {[]string{"a.yaml", "error: You must be logged in\n"}, "", "incomplete-input"},
		"an empty file":         {[]string{"a.yaml", "", "b.yaml", config("b")}, "b", ""},
		"an empty dump":         {[]string{"a.yaml", "", "b.yaml", rendered}, "rendered-worker-1", "incomplete-input"},
		"braces in a unit":      {[]string{"a.yaml", withUnit}, "a", ""},
		"a fault beside braces": {[]string{"a.yaml", withUnit + " b: [\n"}, "", "syntax"},
		"patches": {
			[]string{
				"base/a.yaml", config("a"), "live/a.yaml", fixture.MachineConfig("a", "worker", "fips: 1"),
				"b.yaml", machines + "kind: MachineConfig\n",
				"live/kustomization.yaml", "patches: [{path: a.yaml}]\npatchesStrategicMerge: [../b.yaml]\n",
			},
			"a", "out-of-sight skipped-file",
		},
		"a SyncSet's patch": {
			[]string{"a.yaml", machines + "kind: MachineConfigPool\nname: worker\npatch: '{}'\n"}, "", "skipped-file",
		},
		"no names": {
			[]string{"a.yaml", machines + "kind: MachineConfig\n", "b.yaml", machines + "kind: MachineConfig\n"},
			"", "missing-input missing-input",
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, o := range inEachForm(fixture.With(nil, c.files...)) {
				wantRead(t, o, c.names, c.codes)
			}
		})
	}
}

func TestANamedTemplateOfOursIsAWarning(t *testing.T) {
	wantRead(t, inStream(strings.NewReader(config("{{ role }}"))), "", "incomplete-input")
}

func TestExclude(t *testing.T) {
	files := fixture.With(nil, "a.yaml", config("a"), "x/b.old.yaml", config("b"), "x/y/c.yaml", config("c"))
	dir := fixture.Save(fixture.Below("above/repo", files), t.TempDir()) + "/above/repo"
	for glob, want := range map[string]string{
		"x": "a", "./x/": "a", "x/**": "a", "*.old.yaml": "a c", "**/y/*": "a b", "x/*.yaml": "a c", "repo/x/y": "a b",
		"above": "a b c", "b": "a b c",
	} {
		c := manifests.Collection{Exclude: []string{glob}}
		c.Add(manifests.Locate(dir))
		wantRead(t, objectsOf(&c), want, "")
	}
	c := manifests.Collection{Exclude: []string{"x", "["}}
	c.Add(manifests.Locate(dir + "/x/y/c.yaml"))
	wantRead(t, objectsOf(&c), "", "unreadable")
}

func TestAReferenceToAKindIsNoObject(t *testing.T) {
	for text, want := range map[string]int{
		"- {group: machineconfiguration.openshift.io, version: v1, kind: KubeletConfig}\n": 0,
		"{group: machineconfiguration.openshift.io, kind: KubeletConfig, spec: {}}\n":      1,
		"{kind: KubeletConfig, metadata: {name: a}}\n":                                     1,
	} {
		o := inStream(strings.NewReader(config("a") + "\n---\n" + text))
		if got := withCode(o.Findings, finding.CodeNotAnObject); len(got) != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

// Programs of earlier releases look for a profile among the foreign objects.
func TestAProfileIsForeignToo(t *testing.T) {
	const profile = "apiVersion: performance.openshift.io/v2\nkind: PerformanceProfile\nmetadata: {name: p}\n"
	o := inStream(strings.NewReader(profile))
	if len(o.PerformanceProfiles) != 1 || len(o.Foreign) != 1 || o.Foreign[0].Name != "p" {
		t.Errorf("%d profiles, and the foreign objects %v", len(o.PerformanceProfiles), o.Foreign)
	}
}
