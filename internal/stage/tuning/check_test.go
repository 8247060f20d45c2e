package tuning_test

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/check"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

func checked(text string) finding.List {
	objects, _ := collect(text).Objects() // the check reports its findings
	return check.Objects(objects, check.Options{})
}

func node(name, cpus, architecture string) string {
	return "---\n{apiVersion: v1, kind: Node, metadata: {name: " + name +
		", labels: {node-role.kubernetes.io/worker: ''}}," +
		" status: {capacity: {cpu: '" + cpus + "'}, nodeInfo: {architecture: " + architecture + "}}}\n"
}

func TestMistakesInProfiles(t *testing.T) {
	with := func(spec ...string) string { return profile("p", "", append(spec, workers, cpus)...) }
	const twin = "---\n{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, " +
		"metadata: {name: twin}," +
		" spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ''}}}}"
	for _, c := range []struct{ severity, field, words, manifest string }{
		{"error", "spec.cpu.isolated", "at least one", profile("p", "", workers, "cpu: {reserved: '0'}")},
		{"error", "spec.cpu.offlined", "CPUs 3",
			profile("p", "", workers, "cpu: {reserved: '0', isolated: 1-3, offlined: 3-4}")},
		{"error", "pages[0].size", "no architecture", with("hugepages: {pages: [{size: 1Gi}]}")},
		{"error", "pages[1]", "same size", with("hugepages: {pages: [{size: 1G}, {size: 1G}]}")},
		{"error", "kernelPageSize", "real-time", with("kernelPageSize: 64k", "realTimeKernel: {enabled: true}")},
		{"error", "realTime", "hint is off",
			with("workloadHints: {realTime: false}", "realTimeKernel: {enabled: true}")},
		{"error", "perPod", "exclude",
			with("workloadHints: {highPowerConsumption: true, perPodPowerManagement: true}")},
		{"error", "mixedCpus", "no CPUs are shared", with("workloadHints: {mixedCpus: true}")},
		{"error", "topologyPolicy", "single-numa-node", with("numa: {topologyPolicy: single}")},
		{"error", "deviceID", "vendor", with("net: {devices: [{deviceID: '0x1'}]}")},
		{"error", "hardwareTuning", "frequency", with("hardwareTuning: {isolatedCpuFreq: 1}")},
		{"error", "machineConfigLabel", "does not select", with("machineConfigLabel: {a: b}")},
		{"warning", "machineConfigPoolSelector", "lacks this label", with("machineConfigPoolSelector: {a: b}")},
		{"warning", "realtimeKernel", "realTimeKernel", with("realtimeKernel: {enabled: true}")},
		{"warning", "experimental.maxPod", "maxPods",
			profile("p", `kubeletconfig.experimental: '{"maxPod": 1}'`, workers, cpus)},
		{"warning", "nodeSelector", "no pool",
			profile("p", "", cpus, "nodeSelector: {node-role.kubernetes.io/lost: ''}")},
		{"error", "nodeSelector", "both select", with() + twin},
		{"error", "nodeSelector", "the same nodes", with() + "---\n" + profile("q", "", workers, cpus)},
		{"error", "spec.cpu.isolated", "only the CPUs 0-7", with() + node("a", "8", "amd64")},
		{"error", "nodeSelector", "must be alike", with() + node("a", "16", "amd64") + node("b", "16", "arm64")},
		{"error", "pages[0].size", "amd64", with("hugepages: {pages: [{size: 32M}]}") + node("a", "16", "amd64")},
	} {
		wantFinding(t, checked(c.manifest), "given.yaml:", c.severity+":", c.field, c.words)
	}
}

func TestSoundProfilesHaveNoFinding(t *testing.T) {
	for _, manifest := range []string{
		profile("p", "", workers, cpus, "hugepages: {pages: [{size: 32M}, {size: 32M, node: 0}]}") +
			node("a", "16", "arm64"),
		profile("p", "", workers, "cpu: {reserved: '0', isolated: 1-3, offlined: 4-7}") + node("a", "4", "amd64"),
		profile("p", "performance.openshift.io/enable-rps: 'true'", workers, cpus,
			"numa: {topologyPolicy: restricted}"),
	} {
		if findings := checked(manifest); len(findings) > 0 {
			t.Errorf("%s\n%v", manifest, findings)
		}
	}
}
