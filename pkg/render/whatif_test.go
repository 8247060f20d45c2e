package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// No history records these changes. What must come of them is read from the source of upstream's controllers.

const (
	kubeletConf = "/etc/kubernetes/kubelet.conf"
	morePods    = `{KubeletConfig: a, pool: worker, spec: {kubeletConfig: {maxPods: 240}}}`
	oldTLS      = `{APIServer: cluster, spec: {tlsSecurityProfile: {type: Old, old: {}}}}`
	nosmt       = `{MachineConfig: 50-args, role: worker, spec: {kernelArguments: [nosmt]}}`
)

func whatIf(t *testing.T, history string, step int, c change) *render.Result {
	t.Helper()
	return mustRender(t, after(t, fixture.Dumps(history)[step], c), probe())
}

func wantKubelet(t *testing.T, result *render.Result, pool, line string, want bool) {
	t.Helper()
	if got := strings.Contains(contentOf(t, result, pool, kubeletConf), line); got != want {
		t.Errorf("in pool %s, kubelet.conf has %q: %t", pool, line, got)
	}
}

func wantKept(t *testing.T, pool *render.Pool, why string) {
	t.Helper()
	if pool.Config.Name != pool.ClusterName || !strings.Contains(strings.Join(pool.Refusals, "\n"), why) {
		t.Errorf("pool %s should keep %s for %q; it has %s, for %q",
			pool.Name, pool.ClusterName, why, pool.Config.Name, pool.Refusals)
	}
}

func TestARefusedChangeHoldsOnlyItsPool(t *testing.T) {
	const ignition = `{MachineConfig: 50-a, role: worker, spec: {config: {ignition: {version: 3.2.0}, `
	for why, entry := range map[string]string{
		"spec.kernelType":     `{MachineConfig: 50-a, role: worker, spec: {kernelType: fast}}`,
		"ignition.version":    `{MachineConfig: 50-a, role: worker, spec: {config: {ignition: {version: 9.9.0}}}}`,
		"storage.directories": ignition + `storage: {directories: [{path: /var/a}]}}}}`,
		"passwd.users[other]": ignition + `passwd: {users: [{name: other}]}}}}`,
		"ContainerRuntimeConfig a has failed": `{ContainerRuntimeConfig: a, pool: worker,
			spec: {containerRuntimeConfig: {pidsLimit: 2}}}`,
	} {
		result := whatIf(t, "refused-change", 0,
			applying(entry, `{MachineConfig: 50-b, role: master, spec: {kernelArguments: [a]}}`))
		wantKept(t, result.Pool("worker"), why)
		if master := result.Pool("master"); master.Config.Name == master.ClusterName {
			t.Errorf("%s holds master too", why)
		}
	}
}

func TestAnEmptySelectorHoldsEveryPool(t *testing.T) {
	result := whatIf(t, "refused-change", 0,
		applying(nosmt, `{KubeletConfig: a, spec: {machineConfigPoolSelector: {}}}`))
	for _, pool := range result.Pools {
		wantKept(t, &pool, "selects no pool")
	}
}

func TestDeletingAFailedConfigFreesThePool(t *testing.T) {
	worker := whatIf(t, "kubelet-moves-or-fails", 4, deleting(`{KubeletConfig: bad}`)).Pool("worker")
	if !slices.Contains(worker.Config.Spec.KernelArguments, "nosmt") {
		t.Errorf("the waiting MachineConfig is not rendered: %v", worker.Refusals)
	}
}

func TestAFailedConfigIsTriedAgain(t *testing.T) {
	result := whatIf(t, "kubelet-past-the-last-suffix", 3, deleting(`{KubeletConfig: ninth}`))
	wantKubelet(t, result, "worker", "maxPods: 210", true)
	if !merges(result, "99-worker-generated-kubelet-1") {
		t.Error("it did not get the first free suffix")
	}
}

func TestAFailedKubeletConfigKeepsTheTLSProfileFromOtherPools(t *testing.T) {
	c := applying(oldTLS)
	c.delete = deleting(`{KubeletConfig: a}`).delete
	result := whatIf(t, "kubelet-moves-or-fails", 3, c)
	wantKubelet(t, result, "master", "VersionTLS10", false)
	wantFinding(t, result.Findings, "98-master-generated-kubelet", "[leftover]")
}

func TestDeletingAMovedConfigClearsBothPools(t *testing.T) {
	result := whatIf(t, "kubelet-moves-or-fails", 2, deleting(`{KubeletConfig: a}`))
	wantNames(t, "as at install", result, recorded("kubelet-moves-or-fails", 0).RenderedNames())
}

func TestAnUpgradeDeletesOutputThatStayedBehind(t *testing.T) {
	result := whatIf(t, "kubelet-moves-or-fails", 2, change{upgrade: []string{"4.21"}})
	wantKubelet(t, result, "worker", "maxPods: 240", false)
	wantKubelet(t, result, "master", "maxPods: 220", true)
}

func TestOutputOfAnOldControllerHoldsThePoolIfNoConfigClearsIt(t *testing.T) {
	cluster := recorded("kubelet-sequence", 1)
	delete(cluster, "KubeletConfig a")
	delete(cluster["MachineConfig 99-worker-generated-kubelet"].Get("metadata").(map[string]any), "ownerReferences")
	result := mustRender(t, after(t, cluster.JSON(), change{upgrade: []string{"4.21"}}), probe())
	wantKept(t, result.Pool("worker"), "another controller version")
}

func TestApplyingTheSameSpecDoesNothing(t *testing.T) {
	result := whatIf(t, "kubelet-then-cluster-settings", 3, applying(morePods))
	wantNames(t, "as before", result, recorded("kubelet-then-cluster-settings", 3).RenderedNames())
}

func TestNewGatesBringAKubeletConfigUpToDate(t *testing.T) {
	const custom = `{FeatureGate: cluster, spec: {featureSet: CustomNoUpgrade, customNoUpgrade: {enabled: [Example2]}}}`
	result := whatIf(t, "kubelet-then-cluster-settings", 2, applying(custom))
	wantKubelet(t, result, "worker", "AdminNetworkPolicy: true", true)
	wantKubelet(t, result, "worker", "Example2: true", true)
	wantKubelet(t, result, "worker", "nodeStatusUpdateFrequency: 20s", true)
}

func TestTheSlowestLatencyIsReachedOnlyByWayOfTheMedium(t *testing.T) {
	const slowest = `{Node: cluster, spec: {workerLatencyProfile: LowUpdateSlowReaction}}`
	const line = "nodeStatusUpdateFrequency: 1m0s"
	skipped := whatIf(t, "refused-change", 0, applying(slowest))
	wantKubelet(t, skipped, "worker", line, false)
	wantFinding(t, skipped.Findings, "direct change between Default and LowUpdateSlowReaction", "[leftover]")

	cluster := fixture.Listed(justInstalled())
	cluster.Add(fixture.Short(slowest))
	wantKubelet(t, mustRender(t, fromDump(cluster.JSON()), probe()), "worker", line, false)

	c := applying(slowest)
	c.delete = deleting(`{KubeletConfig: a}`).delete
	wantKubelet(t, whatIf(t, "kubelet-then-cluster-settings", 2, c), "worker", line, true)
}

func TestAChangeOfMTUKeepsTheNetworkType(t *testing.T) {
	result := whatIf(t, "refused-change", 0, applying(`{Network: cluster, status: {networkType: OVNKubernetes,
		migration: {mtu: {machine: {to: 9000}, network: {from: 1400, to: 8900}}}}}`))
	if spec := result.ControllerConfig.Spec; spec.NetworkType != "OVNKubernetes" || spec.Network == nil {
		t.Errorf("the network type is %q, and the migration %v", spec.NetworkType, spec.Network)
	}
}

func TestOnlyTheOperatorsSecretsReachTheTemplates(t *testing.T) {
	for namespace, want := range map[string]bool{"openshift-config": true, "shop": false} {
		c := applying(`{Secret: pull-secret, metadata: {namespace: ` + namespace + `},
			type: kubernetes.io/dockerconfigjson, data: {.dockerconfigjson: e30=}}`)
		found := mustRender(t, after(t, justInstalled(), c), render.Options{}).Findings
		if got := hasCode(found, finding.CodeIncompleteInput); got != want {
			t.Errorf("a Secret of %s is warned of: %t", namespace, got)
		}
	}
}

func TestALatePoolGetsItsKubeletConfigsAtTheNextSync(t *testing.T) {
	if !merges(whatIf(t, "pool-comes-later", 1, applying(oldTLS)), "97-infra-generated-kubelet") {
		t.Error("the sync of the Node config passed over the new pool")
	}
}

func TestADeletedPoolLeavesItsOutput(t *testing.T) {
	result := whatIf(t, "pool-comes-later", 2, deleting(`{MachineConfigPool: infra}`))
	if result.Pool("infra") != nil {
		t.Error("the pool is still rendered")
	}
	wantFinding(t, result.Findings, "99-infra-generated-kubelet", "infra was deleted", "[leftover]")
}

func TestWhatComesBackAfterADeletion(t *testing.T) {
	for name, want := range map[string]struct{ atOnce, atRestart bool }{
		"00-worker":                                         {true, true},
		"97-worker-generated-kubelet":                       {false, true},
		"50-worker-auto-sizing-disabled":                    {false, true},
		"00-override-worker-generated-crio-default-ulimits": {false, false},
	} {
		c := deleting("{MachineConfig: " + name + "}")
		atOnce := merges(whatIf(t, "refused-change", 0, c), name)
		c.upgrade = []string{"4.20"}
		atRestart := merges(whatIf(t, "refused-change", 0, c), name)
		if atOnce != want.atOnce || atRestart != want.atRestart {
			t.Errorf("%s is back at once: %t; at a restart: %t", name, atOnce, atRestart)
		}
	}
}

func TestDeletingWhatIsNotThereIsSaid(t *testing.T) {
	wantFinding(t, whatIf(t, "refused-change", 0, deleting(`{MachineConfig: 50-typo}`)).Findings, "warning",
		"no such object")
}

func TestMirrorsThatTheDumpLacksAreMissed(t *testing.T) {
	cluster := recorded("mirrors-come-and-go", 1)
	delete(cluster, "ImageDigestMirrorSet m")
	blocking := applying(`{Image: cluster, spec: {registrySources: {blockedRegistries: [bad.example.com]}}}`)
	result := mustRender(t, after(t, cluster.JSON(), blocking), render.Options{})
	wantFinding(t, result.Findings, "99-worker-generated-registries", "[incomplete-input]")
}

func TestRejectedRegistrySettingsStopNothingElse(t *testing.T) {
	const both = `{Image: cluster,
		spec: {registrySources: {blockedRegistries: [a.example], allowedRegistries: [b.example]}}}`
	result := whatIf(t, "machineconfig-comes-and-goes", 0, applying(both, nosmt))
	wantNames(t, "as with the MachineConfig alone", result, recorded("machineconfig-comes-and-goes", 1).RenderedNames())
	wantFinding(t, result.Rejected, "error", "allowedRegistries")
}

func TestABuiltInPoolKeepsItsSelector(t *testing.T) {
	const other = `{MachineConfigPool: worker, spec: {machineConfigSelector: {matchLabels: {a: b}}}}`
	for _, entry := range []string{other, `{MachineConfigPool: worker, spec: {paused: true}}`} {
		result := whatIf(t, "refused-change", 0, applying(entry))
		wantNames(t, entry, result, recorded("refused-change", 0).RenderedNames())
	}
}

func TestAnEditToGeneratedOutputLastsUntilTheNextSync(t *testing.T) {
	const edited = `{MachineConfig: 98-worker-generated-kubelet, role: worker, spec: {config: {
		ignition: {version: 3.5.0},
		storage: {files: [{path: /etc/kubernetes/kubelet.conf, contents: {source: "data:,edited"}}]}}}}`
	result := whatIf(t, "refused-change", 0, applying(edited))
	wantKubelet(t, result, "worker", "edited", true)
	wantFinding(t, result.Findings, "after an edit", "[leftover]")
	wantKubelet(t, whatIf(t, "refused-change", 0, applying(edited, oldTLS)), "worker", "edited", false)
}
