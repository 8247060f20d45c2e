package kubelet_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/kubelet"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const template = `{"maxPods": 250, "protectKernelDefaults": true, "rotateCertificates": true,
"featureGates": {"A": true, "B": true}, "evictionHard": {"memory.available": "100Mi"}, "tlsMinVersion": "VersionTLS12",
"enforceNodeAllocatable": ["pods", "system-reserved-compressible"], "systemReservedCgroup": "/system.slice"}`

func configWith(t *testing.T, spec string) *manifests.KubeletConfig {
	t.Helper()
	const head = "apiVersion: machineconfiguration.openshift.io/v1\nkind: KubeletConfig\nmetadata: {name: a}\nspec: "
	config, _, err := manifests.Decode[manifests.KubeletConfig]("a.yaml", []byte(head+spec))
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func baseOf(version string) kubelet.Base {
	root, _ := doc.ParseJSON([]byte(template))
	return kubelet.Base{Template: root, Gates: map[string]bool{"B": false}, Rules: release.For(version)}
}

// written returns a generated file's text, or "" if there is no such file.
func written(t *testing.T, base kubelet.Base, spec, path string) string {
	t.Helper()
	files, err := base.Files(configWith(t, spec))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if file.Path == path {
			data, _ := ignition.Decode(file.Contents)
			return string(data)
		}
	}
	return ""
}

func settingIn(t *testing.T, text, field string) string {
	t.Helper()
	root, err := doc.ParseOne([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if value := root.At(field); value != nil {
		return string(value.JSON())
	}
	return "absent"
}

func TestHowSettingsMerge(t *testing.T) {
	for _, c := range []struct{ rule, version, settings, field, want string }{
		{"a user's value wins", "4.20", "{maxPods: 500}", "maxPods", "500"},
		{"a zero counts as not set", "4.20", "{maxPods: 0}", "maxPods", "250"},
		{"and so does false", "4.20", "{rotateCertificates: false}", "rotateCertificates", "true"},
		{"but not for protectKernelDefaults", "4.20", "{protectKernelDefaults: false}", "protectKernelDefaults",
			"absent"},
		{
			"maps merge by key", "4.20", "{evictionHard: {nodefs.available: 5%}}", "evictionHard",
			`{"memory.available":"100Mi","nodefs.available":"5%"}`,
		},
		{"the cluster's gates lie over the template's", "4.20", "{}", "featureGates", `{"A":true,"B":false}`},
		{"a duration is respelled", "4.20", "{syncFrequency: 300s}", "syncFrequency", `"5m0s"`},
		{"three reserves go to the sizing file", "4.20", "{systemReserved: {cpu: '1', pid: '9'}}", "systemReserved",
			`{"pid":"9"}`},
		{"a field that the build lacks is dropped", "4.16", "{failCgroupV1: true}", "failCgroupV1", "absent"},
		{"and one that it has is kept", "4.20", "{failCgroupV1: true}", "failCgroupV1", "true"},
		{"reserved CPUs end the reserve's cgroup", "4.22", "{reservedSystemCPUs: 0-1}", "enforceNodeAllocatable",
			`["pods"]`},
	} {
		text := written(t, baseOf(c.version), "{kubeletConfig: "+c.settings+"}", kubelet.ConfigPath)
		if got := settingIn(t, text, c.field); got != c.want {
			t.Errorf("%s: %s is %s, want %s", c.rule, c.field, got, c.want)
		}
	}
}

func TestTheFilesBesideTheConfig(t *testing.T) {
	const sizing, logging = "/etc/node-sizing-enabled.env", "/etc/systemd/system/kubelet.service.d/20-logging.conf"
	for _, c := range []struct{ rule, spec, path, want string }{
		{"nothing asks for sizing", "{kubeletConfig: {maxPods: 9}}", sizing, ""},
		{"automatic sizing", "{autoSizingReserved: true}", sizing, "NODE_SIZING_ENABLED=true\n"},
		{
			"one reserve leaves the others at their defaults", "{kubeletConfig: {systemReserved: {memory: 3Gi}}}",
			sizing,
			"NODE_SIZING_ENABLED=false\nSYSTEM_RESERVED_MEMORY=3Gi\nSYSTEM_RESERVED_CPU=500m\nSYSTEM_RESERVED_ES=1Gi\n",
		},
		{"a log level is a drop-in", "{logLevel: 4}", logging, "KUBELET_LOG_LEVEL=4"},
		{"a TLS profile sets the version", "{tlsSecurityProfile: {type: Old}}", kubelet.ConfigPath, "VersionTLS10"},
	} {
		if got := written(t, baseOf("4.20"), c.spec, c.path); !strings.Contains(got, c.want) ||
			(c.want == "") != (got == "") {
			t.Errorf("%s: got %q, want %q", c.rule, got, c.want)
		}
	}
}

func TestALatencyProfileSetsHowOftenANodeReports(t *testing.T) {
	for profile, want := range map[string]string{
		"Default": `"10s"`, "MediumUpdateAverageReaction": `"20s"`, "LowUpdateSlowReaction": `"1m0s"`,
	} {
		base := baseOf("4.20")
		base.Latency = profile
		if got := settingIn(t, written(t, base, "{}", kubelet.ConfigPath), "nodeStatusUpdateFrequency"); got != want {
			t.Errorf("%s: got %s, want %s", profile, got, want)
		}
	}
}

func TestWhatIsRefusedOrDropped(t *testing.T) {
	for spec, want := range map[string]string{
		"{kubeletConfig: {maxPods: 9}}":                                            "",
		"{kubeletConfig: {clusterDomain: a}}":                                      "invalid-value clusterDomain",
		"{kubeletConfig: {featureGates: {A: true}}}":                               "invalid-value featureGates",
		"{autoSizingReserved: true, kubeletConfig: {systemReserved: {cpu: 500m}}}": "invalid-value systemReserved",
		"{logLevel: 11}":                         "invalid-value spec.logLevel",
		"{kubeletConfig: {maxPod: 9}}":           "unknown-field maxPod",
		"{kubeletConfig: {syncFrequency: soon}}": "wrong-type syncFrequency",
		"{}":                                     "odd-content spec.kubeletConfig",
	} {
		var log report.Log
		kubelet.Validate(configWith(t, spec), release.For("4.20"), &log)
		var got []string
		for _, f := range log.Findings() {
			got = append(got, f.Code, strings.TrimPrefix(f.Field, "spec.kubeletConfig."))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", spec, got, want)
		}
	}
}

func TestCgroupV1EndsWithRelease418(t *testing.T) {
	var node manifests.Node
	node.Spec.CgroupMode = "v1"
	for version, isRefused := range map[string]bool{"4.18": false, "4.19": true} {
		var log report.Log
		kubelet.ValidateNode(&node, release.For(version), &log)
		if log.Refused() != isRefused {
			t.Errorf("%s: %v", version, log.Findings())
		}
	}
}
