package tuning_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/pkg/verify"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

//nolint:misspell // the Node Tuning Operator
const ownArguments = "{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, metadata: {name: " +
	"50-nto-worker, labels: {machineconfiguration.openshift.io/role: worker}}, spec: {kernelArguments: [nohz=on]}}"

// dumpOf returns a 4.20 cluster that was installed from the files.
func dumpOf(t *testing.T, files fixture.Files) string {
	t.Helper()
	var out []string
	for _, f := range must(mustRender(t, install("4.20", files), withAssets).Files()) {
		out = append(out, f.Path, string(f.Data))
	}
	cluster := fixture.Install(files, "4.20")
	cluster.AddResults(fixture.With(nil, out...))
	// An install's MachineConfig does not name its KubeletConfig, and a cluster's does.
	for key, kc := range cluster {
		pool := kc.Get("spec", "machineConfigPoolSelector", "matchLabels")
		if strings.HasPrefix(key, "KubeletConfig ") {
			_, name, _ := strings.Cut(strings.TrimSuffix(fmt.Sprint(pool), ":]"), "/")
			owner := map[string]any{
				"apiVersion": kc.Str("apiVersion"), "kind": "KubeletConfig", "name": kc.Str("metadata", "name"),
			}
			cluster["MachineConfig 99-"+name+"-generated-kubelet"].Set([]any{owner}, "metadata", "ownerReferences")
		}
	}
	return cluster.Dump()
}

func tunedCase(name string) fixture.Files { return withRecorded(caseFiles(name), name) }

func change(dump, deleted, applied string) *manifests.Input {
	c := collect(dump)
	c.Delete(collect(deleted))
	c.Apply(collect(applied))
	in, _ := c.Cluster(nil) // the render reports its findings
	return in
}

func TestAClustersOwnFilesStandInForTheAssets(t *testing.T) {
	for _, name := range []string{"profile-rps", "profile-both-roles"} {
		files := tunedCase(name)
		dump := dumpOf(t, files)
		wantSameNames(t, mustRender(t, change(dump, "", ""), render.Options{}),
			mustRender(t, install("4.20", files), withAssets))

		edit := func(in *manifests.Input) *manifests.Input {
			for i := range in.PerformanceProfiles {
				p := &in.PerformanceProfiles[i]
				p.Spec.CPU.Reserved, p.Spec.CPU.Isolated = "0,40", "1-39"
				if in.Cluster != nil {
					in.Cluster.Changed = append(in.Cluster.Changed, p.Object)
				}
			}
			return in
		}
		got := mustRender(t, edit(change(dump, "", "")), render.Options{})
		wantSameNames(t, got, mustRender(t, edit(install("4.20", caseFiles(name))), withAssets))
		if hasFinding(got.Findings, "name-unknown") {
			t.Errorf("%s:\n%v", name, got.Findings)
		}
	}
}

func TestAChangeToAProfilesAnnotationsIsFollowed(t *testing.T) {
	const (
		own    = "cpu: {reserved: '0,4', isolated: '1-3,5-7'}"
		limit  = `kubeletconfig.experimental: '{"podPidsLimit": 16000}'`
		paused = "performance.openshift.io/pause-reconcile"
	)
	limited := profile("bare", limit, workers, own)
	want := mustRender(t, installOf("4.20", limited), withAssets)
	dump := fixture.Listed(dumpOf(t, tunedCase("profile-no-selector")))
	wantSameNames(t, mustRender(t, change(dump.Dump(), "", limited), render.Options{}), want)

	dump["PerformanceProfile bare"] = fixture.Parse([]byte(profile("bare", limit+", "+paused+": 'true'", workers,
		own)))[0]
	resumed := profile("bare", limit+", "+paused+": 'false'", workers, own)
	wantSameNames(t, mustRender(t, change(dump.Dump(), "", resumed), render.Options{}), want)
}

func TestAFileThatTheClusterLacksLeavesTheNameUnknown(t *testing.T) {
	steering := profile("bare", "performance.openshift.io/enable-rps: 'true'", workers, cpus)
	result := mustRender(t, change(dumpOf(t, tunedCase("profile-no-selector")), "", steering), render.Options{})
	wantFinding(t, result.Findings, "name-unknown", "--tuning-assets")
}

func TestDeletingAProfileUndoesIt(t *testing.T) {
	dump := dumpOf(t, fixture.With(tunedCase("profile-no-selector"), "openshift/nto.yaml", ownArguments))
	got := mustRender(t, change(dump, profile("bare", ""), ""), render.Options{})
	want := mustRender(t, install("4.20", fixture.Assets("plain")), withAssets)
	wantSameNames(t, got, want)
}

func TestChangesThatLeaveAClusterAsItIs(t *testing.T) {
	dump := dumpOf(t, tunedCase("profile-no-selector"))
	want := mustRender(t, change(dump, "", ""), render.Options{})
	for words, c := range map[string]struct{ deleted, applied string }{
		"is paused":       {"", profile("bare", "performance.openshift.io/pause-reconcile: 'true'", workers, cpus)},
		"overlaps":        {"", profile("bare", "", workers, "cpu: {reserved: 0-2, isolated: 2-7}")},
		"the same nodes":  {"", profile("another", "", workers, cpus)},
		"no pool selects": {"", profile("another", "", cpus, "nodeSelector: {node-role.kubernetes.io/lost: ''}")},
	} {
		got := mustRender(t, change(dump, c.deleted, c.applied), withAssets)
		wantSameNames(t, got, want)
		wantFinding(t, got.Findings, "warning", words)
		if hasFinding(got.Findings, "kernel-arguments-pending") || (len(got.Rejected) == 0) != (words == "is paused") {
			t.Errorf("%s: rejected %v; findings:\n%v", words, got.Rejected, got.Findings)
		}
	}
	restored := change(dump, fixture.MachineConfig("50-performance-bare", "worker", "{}"), "")
	got := mustRender(t, restored, withAssets)
	wantSameNames(t, got, want)
	wantFinding(t, got.Findings, "50-performance-bare", "undoes the change")
}

func TestADumpWithoutTheProfileWarnsWhereThatMatters(t *testing.T) {
	dump := fixture.Listed(dumpOf(t, tunedCase("profile-no-selector")))
	delete(dump, "PerformanceProfile bare")
	wantNoWarning(t, mustRender(t, change(dump.Dump(), "", ""), render.Options{}).Findings)
	deleted := change(dump.Dump(), fixture.MachineConfig("50-performance-bare", "worker", "{}"), "")
	upgraded, _ := collect(dump.Dump()).Cluster(must(manifests.ReadPayload(fixture.Load(fixture.PayloadDir("4.21")))))
	for _, in := range []*manifests.Input{deleted, upgraded} {
		wantFinding(t, mustRender(t, in, withAssets).Findings, "name-unknown", "PerformanceProfile bare")
	}
}

func TestKernelArgumentsCostAReboot(t *testing.T) {
	const own = "cpu: {reserved: '0,4', isolated: '1-3,5-7'}"
	tuned := func(data string) string {
		return "{apiVersion: tuned.openshift.io/v1, kind: Tuned, metadata: {name: t, namespace: tuning}, " +
			"spec: {profile: " +
			`[{name: t, data: "[main]\ninclude=openshift-node-performance-bare\n` + data + `"}], recommend: ` +
			"[{profile: t, priority: 19, machineConfigLabels: {machineconfiguration.openshift.io/role: worker}}]}}"
	}
	dump := dumpOf(t, tunedCase("profile-no-selector"))
	from := mustRender(t, change(dump, "", ""), render.Options{})
	for applied, reboots := range map[string]bool{
		profile("bare", "", workers, own, "additionalKernelArgs: [a=b]"):                 true,
		profile("bare", "", workers, own, "hugepages: {pages: [{size: 1G, count: 2}]}"):  true,
		profile("bare", "", workers, own, "workloadHints: {highPowerConsumption: true}"): true,
		profile("bare", "", workers, "cpu: {reserved: '0,4', isolated: 1-3}"):            true,
		profile("bare", "", workers, "cpu: {reserved: '0,4', isolated: '5-7,1-3'}"):      false,
		profile("bare", "", workers, own, "workloadHints: {realTime: true}"):             false,
		profile("bare", "", workers, own, "net: {userLevelNetworking: true}"):            false,
		tuned(`[bootloader]\ncmdline_a=+a`):                                              true,
		tuned(`[sysctl]\nvm.swappiness=1`):                                               false,
	} {
		to := mustRender(t, change(dump, "", applied), render.Options{})
		wantSameNames(t, to, from)
		pools := must(plan.Between(from, to)).Pools
		isPlanned := len(pools) == 1 && pools[0].Name == "worker" && pools[0].Cost == "reboot"
		if isPlanned != reboots || hasFinding(to.Findings, "final rendered name is not known") != reboots {
			t.Errorf("%s\nplan %+v; findings:\n%v", applied, pools, to.Findings)
		}
	}
}

func TestKernelArgumentsThatWereHeldBackAreForeseen(t *testing.T) {
	const (
		own   = "cpu: {reserved: '0,4', isolated: '1-3,5-7'}, additionalKernelArgs: [added=meanwhile]"
		pause = "performance.openshift.io/pause-reconcile: "
	)
	dump := fixture.Listed(dumpOf(t, tunedCase("profile-no-selector")))
	dump["PerformanceProfile bare"] = fixture.Parse([]byte(profile("bare", pause+"'true'", workers, own)))[0]
	dump["PerformanceProfile fast"] = fixture.Parse([]byte(
		profile("fast", "", `nodeSelector: {node-role.kubernetes.io/fast: ""}`, cpus)))[0]
	pool := fixture.Text("testdata", "tuning", "cases", "profile-custom-pool", "openshift", "pool-fast.yaml")
	for applied, want := range map[string]string{
		"": "",
		profile("bare", pause+"'false'", workers, own): "while this profile was paused",
		pool: "the nodes of the pool fast reboot",
	} {
		findings := mustRender(t, change(dump.Dump(), "", applied), withAssets).Findings
		if hasFinding(findings, "[kernel-arguments-pending]", want) != (want != "") {
			t.Errorf("want %q after\n%s\ngot:\n%v", want, applied, findings)
		}
	}
}

func TestAnUpgradeNeedsTheNewAssets(t *testing.T) {
	payload := must(manifests.ReadPayload(fixture.Load(fixture.PayloadDir("4.21"))))
	payload.TuningVersion = "30ad00550"
	in, _ := collect(dumpOf(t, tunedCase("profile-no-selector"))).Cluster(payload)
	wantFinding(t, mustRender(t, in, withoutAssets).Findings, "name-unknown", "--tuning-assets")
	result := mustRender(t, in, withAssets)
	wantFinding(t, result.Findings, "kernel-arguments-pending")
	isOfNewBuild := strings.Contains(onWorkers(result, "/etc/sysconfig/stalld-backend"), "sched_debug")
	if !isOfNewBuild || hasFinding(result.Findings, "name-unknown") {
		t.Errorf("the profile is not made anew:\n%v", result.Findings)
	}
}

func TestVerifyBlamesTheProfile(t *testing.T) {
	installed := install("4.20", caseFiles("profile-both-roles"))
	dump := dumpOf(t, tunedCase("profile-both-roles"))
	bare := fixture.Listed(dump).Only("MachineConfig", "MachineConfigPool", "ControllerConfig").Dump()
	for _, opts := range []render.Options{withAssets, withoutAssets} {
		for _, dumped := range []string{dump, bare} {
			report := must(verify.Install(installed, change(dumped, "", ""), opts))
			if !report.Match || hasFinding(report.Findings, "name-unknown") {
				t.Errorf("no match: %v\n%v", report.Causes, report.Findings)
			}
		}
		edited := install("4.20", caseFiles("profile-both-roles"))
		edited.PerformanceProfiles[0].Spec.RealTimeKernel.Enabled = true
		causes := must(verify.Install(edited, change(dump, "", ""), opts)).Causes
		if len(causes) != 1 || !strings.HasPrefix(causes[0].String(), "PerformanceProfile compute: spec.realTime") {
			t.Errorf("the causes are %v", causes)
		}
	}
}

func TestDiffNamesTheProfile(t *testing.T) {
	from := mustRender(t, install("4.20", fixture.Assets("plain")), withAssets)
	to := mustRender(t, install("4.20", caseFiles("profile-plain")), withAssets)
	var credited []string
	for _, c := range must(diff.Results(from, to, diff.Options{})).Pools[0].Changes {
		if slices.Contains(c.Details, "it comes from the PerformanceProfile plain") {
			credited = append(credited, c.Name)
		}
	}
	if !slices.Contains(credited, runtimesPath) || !slices.Contains(credited, kubeletPath) {
		t.Errorf("the profile is named only for %v", credited)
	}
}

// That a dump confirms the Machine Config Operator's rules says nothing of this operator's.
func TestANewerClustersProfileIsInDoubtUnlessItsOutputIsReproduced(t *testing.T) {
	const made = "MachineConfig 50-performance-bare"
	held := dumpOf(t, tunedCase("profile-no-selector"))
	otherwise := fixture.Listed(held)
	otherwise["PerformanceProfile bare"].Set("0,1", "spec", "cpu", "reserved").Set("2-7", "spec", "cpu", "isolated")
	for name, c := range map[string]struct {
		dump, deleted, applied string
		warns                  bool
	}{
		"as it is":           {dump: held},
		"another output":     {dump: otherwise.Dump(), warns: true},
		"its output deleted": {dump: held, deleted: otherwise[made].YAML(), warns: true},
		"a changed profile":  {dump: held, applied: otherwise["PerformanceProfile bare"].YAML(), warns: true},
	} {
		in := change(c.dump, c.deleted, c.applied)
		in.Payload.ControllerVersion, in.Payload.Created = "0123456789", "2031-01-01T00:00:00Z"
		findings := mustRender(t, in, withAssets).Findings
		if hasFinding(findings, "Node Tuning Operator may be newer", "unread-build") != c.warns {
			t.Errorf("%s: want a warning %t:\n%v", name, c.warns, findings)
		}
	}
}
