package tuning_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/stage/tuning"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestNamesAreThoseOfTheOperatorsOutput(t *testing.T) {
	for _, entry := range must(os.ReadDir(fixture.Path("testdata", "tuning", "recorded"))) {
		name := strings.TrimSuffix(entry.Name(), ".yaml")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			byHand := install("4.20", withRecorded(caseFiles(name), name))
			byHand.PerformanceProfiles = nil
			want := mustRender(t, byHand, withoutAssets)

			alone := install("4.20", caseFiles(name))
			got := mustRender(t, alone, withAssets)
			wantSameNames(t, got, want)
			wantNoWarning(t, got.Findings)

			asInBootkube := install("4.20", withRecorded(caseFiles(name), name))
			got = mustRender(t, asInBootkube, withoutAssets)
			wantSameNames(t, got, want)
			wantNoWarning(t, got.Findings)
			if !tuning.NeedsAssets(alone) || tuning.NeedsAssets(asInBootkube) {
				t.Error("the assets are needed exactly where the input lacks the operator's output")
			}
		})
	}
}

func TestWithoutAssetsOnlyTheTouchedPoolIsUnknown(t *testing.T) {
	result := mustRender(t, install("4.20", caseFiles("profile-plain")), withoutAssets)
	wantFinding(t, result.Findings, "profile-plain.yaml", "warning", "the pool worker;",
		"--tuning-assets", "name-unknown")
	wantFinding(t, result.Findings, "note", "reboot once more")
	if !strings.Contains(onWorkers(result, kubeletPath), "cpuManagerPolicy: static") {
		t.Error("the kubelet's settings are not known")
	}
	i := slices.IndexFunc(result.Pool("worker").Origins, func(o render.Origin) bool { return o.Name == runtimesPath })
	if i < 0 || result.Pool("worker").Origins[i].Writers[0].File != "openshift/profile-plain.yaml" {
		t.Errorf("the profile is not the author of %s", runtimesPath)
	}
}

func TestInstallsThatTheOperatorRefuses(t *testing.T) {
	runtime := func(name string) string {
		return "---\n{apiVersion: machineconfiguration.openshift.io/v1, kind: ContainerRuntimeConfig, " +
			"metadata: {name: " +
			name + "}, spec: {containerRuntimeConfig: {logLevel: debug}, machineConfigPoolSelector: " +
			"{matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}}}\n"
	}
	for words, manifest := range map[string]string{
		"spec.cpu.reserved": profile("p", "", workers, "cpu: {reserved: '0, 1', isolated: '2'}"),
		"not JSON":          profile("p", "kubeletconfig.experimental: 'maxPods: 1'", workers, cpus),
		"cannot allocate":   profile("p", "", workers, cpus, "hugepages: {pages: [{size: 32M, count: 1, node: 0}]}"),
		"allows only one":   profile("p", "", workers, cpus) + runtime("a") + runtime("b"),
		"is not a quantity": profile("p",
			`kubeletconfig.experimental: '{"evictionHard": {"memory.available": "5%"}}'`,
			workers, cpus, "numa: {topologyPolicy: restricted}"),
	} {
		wantFinding(t, refusalOf(installOf("4.17", manifest), withAssets), "given.yaml", "error", words)
	}
}

func TestAProfileWithoutAPoolIsRefused(t *testing.T) {
	wantFinding(t, refusalOf(install("4.20", caseFiles("refuse-profile-no-pool")), withAssets), "no pool selects")
}

func TestTheSecondStepServesNoStandIns(t *testing.T) {
	in := install("4.20", caseFiles("partitioned"))
	in.ControllerConfig = must(render.Prepare(in)).ControllerConfig
	wantFinding(t, refusalOf(in, withoutAssets), "error", "--tuning-assets")
	wantSameNames(t, mustRender(t, in, withAssets),
		mustRender(t, install("4.20", caseFiles("partitioned")), withAssets))
}

func TestTheRuntimeFollowsThePoolsConfig(t *testing.T) {
	const crun = "---\n{apiVersion: machineconfiguration.openshift.io/v1, kind: ContainerRuntimeConfig, metadata: " +
		"{name: crun}, spec: {containerRuntimeConfig: {defaultRuntime: crun}, machineConfigPoolSelector: " +
		"{matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ''}}}}"
	assets := fixture.With(fixture.Load(fixture.Path("testdata", "tuning", "assets")),
		"performanceprofile/configs/99-runtimes.conf", "# {{ .RuntimePath }} {{ .RuntimeRoot }}")
	opts := render.Options{TuningAssets: must(templates.LoadTuningAssets(assets))}
	for config, want := range map[string]string{"": "# /bin/runc /run/runc", crun: "# /usr/bin/crun /run/crun"} {
		result := mustRender(t, installOf("4.17", profile("p", "", workers, cpus)+config), opts)
		if got := onWorkers(result, runtimesPath); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRulesFollowTheOperatorsCommit(t *testing.T) {
	const (
		rps  = "/etc/sysctl.d/99-default-rps-mask.conf"
		dpdk = "cpu: {reserved: '1,0', isolated: 4-15, ovsDpdk: 2-3}"
	)
	strict := `kubeletconfig.experimental: '{"cpuManagerPolicyOptions": {"strict-cpu-reservation": "true"}}'`
	for _, c := range []struct{ before, after, annotations, cpus, file, was, is string }{
		{"b3b634d12", "492119f74", "", "cpu: {reserved: '0,256', isolated: '1'}", rps, "= 10000000,", "= 00000001,"},
		{"12f6be0a7", "33b83c7ca", "performance.openshift.io/enable-rps: 'false'", cpus, rps, "00000003", ""},
		{"d6f5ca2be", "1385086c4", "", cpus, rps, "00000003", ""},
		{"158afb285", "7a4897ac6", "", cpus, "ocp-tuned-one-shot.service", "", "probe"},
		{"fe593043d", "30ad00550", "", cpus, "/etc/sysconfig/stalld-backend", "", "sched_debug"},
		{"74682f209", "fe593043d", "performance.openshift.io/dra-resource-management: 'true'", cpus, kubeletPath,
			"cpuManagerPolicy: static", "cpuManagerPolicy: none"},
		{"30ad00550", "19b0d7458", strict, dpdk, kubeletPath, "reservedSystemCPUs: 1,0", "reservedSystemCPUs: 0-3"},
		{"30ad00550", "19b0d7458", strict, dpdk, "clear-irqbalance-banned-cpus.service",
			".sh\n\n", ".sh\nEnvironment=OVS_DPDK_CPUS=c\n"},
	} {
		for commit, want := range map[string]string{c.before: c.was, c.after: c.is} {
			in := installOf("4.20", profile("p", c.annotations, workers, c.cpus))
			in.Payload.TuningVersion = commit
			got := onWorkers(mustRender(t, in, withAssets), c.file)
			if !strings.Contains(got, want) || (want == "") != (got == "") {
				t.Errorf("at %s, %s is %q; want %q", commit, c.file, got, want)
			}
		}
	}
}

func TestAnUnplacedOperatorWarnsOnlyIfItMatters(t *testing.T) {
	for release, matters := range map[string]bool{"4.20": false, "4.22": true} {
		in := installOf(release, profile("p", "", workers, cpus))
		in.Payload.Created = "2026-05-27T00:00:00Z"
		in.Payload.ControllerVersion = ""
		findings := mustRender(t, in, withAssets).Findings
		if hasFinding(findings, "which build of the Node Tuning Operator") != matters {
			t.Errorf("%s:\n%v", release, findings)
		}
	}
}

func TestSharedCPUsFollowTheGateAndThePause(t *testing.T) {
	const paused = "performance.openshift.io/pause-reconcile: 'true'"
	const gate = "{apiVersion: config.openshift.io/v1, kind: FeatureGate, metadata: {name: cluster}, spec: " +
		"{featureSet: CustomNoUpgrade, customNoUpgrade: {STATE: [MixedCPUsAllocation]}}}"
	for _, c := range []struct {
		state, annotations string
		isShared           bool
	}{{"enabled", "", true}, {"disabled", "", false}, {"enabled", paused, false}} {
		shared := profile("p", c.annotations, workers, "cpu: {reserved: 0-1, shared: '2', isolated: 3-7}",
			"workloadHints: {mixedCpus: true}")
		files := fixture.With(fixture.Assets("plain"),
			"openshift/p.yaml", shared, "openshift/99_feature-gate.yaml", strings.Replace(gate, "STATE", c.state, 1))
		result := mustRender(t, install("4.20", files), withAssets)
		inRuntime := strings.Contains(onWorkers(result, runtimesPath), `shared_cpuset = "2"`)
		inKubelet := strings.Contains(onWorkers(result, kubeletPath), "reservedSystemCPUs: 0-2")
		if inRuntime != c.isShared || inKubelet != c.isShared {
			t.Errorf("%+v: shared in CRI-O %t, in the kubelet %t", c, inRuntime, inKubelet)
		}
	}
}

func TestOutputOfAnotherProfileWarns(t *testing.T) {
	in := install("4.20", withRecorded(caseFiles("profile-plain"), "profile-plain"))
	in.PerformanceProfiles[0].Spec.CPU.Reserved = "0"
	wantFinding(t, mustRender(t, in, withoutAssets).Findings, "warning", "differs from what this profile generates")
}

func TestOutputWithMoreThanWeMakeIsKept(t *testing.T) {
	in := install("4.20", withRecorded(caseFiles("profile-plain"), "profile-plain"))
	i := slices.IndexFunc(in.MachineConfigs,
		func(mc manifests.MachineConfig) bool { return mc.Name == "50-performance-plain" })
	in.MachineConfigs[i].Spec.KernelArguments = []string{"new=1"}
	result := mustRender(t, in, withAssets)
	wantFinding(t, result.Findings, "warning", "differs from what this profile generates")
	if !slices.Contains(result.Pool("worker").Config.Spec.KernelArguments, "new=1") {
		t.Error("the kernel argument is dropped")
	}
}

func TestANewerOperatorWarnsUntilItsOutputIsGiven(t *testing.T) {
	for _, name := range []string{"profile-plain", "partitioned"} {
		for _, c := range []struct {
			files  fixture.Files
			commit string
			warns  bool
		}{
			{caseFiles(name), "0123456789", true},
			{caseFiles(name), "e09eb8eaa", false},
			{withRecorded(caseFiles(name), name), "0123456789", false},
			{fixture.Assets("plain"), "0123456789", false},
		} {
			in := install("4.20", c.files)
			in.Payload.TuningVersion, in.Payload.Created = c.commit, "2031-01-01T00:00:00Z"
			findings := mustRender(t, in, withAssets).Findings
			if hasFinding(findings, "Node Tuning Operator may be newer", "unread-build") != c.warns {
				t.Errorf("%s at %s, want a warning %t:\n%v", name, c.commit, c.warns, findings)
			}
		}
	}
}

func TestAFractionOfAByteStaysInTheReservedMemory(t *testing.T) {
	const reserve = `kubeletconfig.experimental: '{"systemReserved": {"memory": "1.1Gi"}}'`
	in := installOf("4.20", profile("p", reserve, workers, cpus, "numa: {topologyPolicy: restricted}"))
	if got := onWorkers(mustRender(t, in, withAssets), kubeletPath); !strings.Contains(got, "memory: 1810261606400m") {
		t.Errorf("the operator's sum is not in:\n%s", got)
	}
}

func TestAProfileThatCannotBeReadGetsOnlyItsError(t *testing.T) {
	findings := refusalOf(installOf("4.20", profile("p", "", workers, "cpu: {reserved: 0, isolated: 1-3}")), withAssets)
	wantFinding(t, findings, "spec.cpu.reserved", "error")
	wantNoWarning(t, findings)
}

func TestAnOldAPIVersionWarnsAtInstall(t *testing.T) {
	old := strings.Replace(profile("p", "", workers, cpus), "/v2", "/v1", 1)
	wantFinding(t, mustRender(t, installOf("4.20", old), withAssets).Findings, "apiVersion", "bootstrap-disagrees")
}
