package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const fewerPids = `{KubeletConfig: a, pool: worker, spec: {kubeletConfig: {podPidsLimit: 2048}}}`

// The name is the one that upstream's 4.20 controllers gave after this apply.
func TestAnApplyKeepsWhatTheInstallerSet(t *testing.T) {
	const want = "rendered-master-682ba356b35a621b18f2565636ac01bc"
	c := applying(`{MachineConfig: 99-master-ssh, role: master, spec: {kernelArguments: [quiet]}}`)
	if got := whatIf(t, "refused-change", 0, c).Pool("master").Config.Name; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnApplyRemovesOnlyWhatWasLastApplied(t *testing.T) {
	const annotation = "kubectl.kubernetes.io/last-applied-configuration"
	for last, keeps := range map[string]bool{
		`{"spec": {"kubeletConfig": {"maxPods": 200}}}`: false,
		`{"spec": {"kubeletConfig": {}}}`:               true,
	} {
		cluster := recorded("kubelet-sequence", 1)
		cluster["KubeletConfig a"].Set(last, "metadata", "annotations", annotation)
		result := mustRender(t, after(t, cluster.JSON(), applying(fewerPids)), probe())
		wantKubelet(t, result, "worker", "podPidsLimit: 2048", true)
		wantKubelet(t, result, "worker", "maxPods: 240", keeps)
	}
}

func TestANullRemovesAField(t *testing.T) {
	c := applying(`{MachineConfig: 97-worker-generated-kubelet, spec: {kernelArguments: null}}`)
	result := whatIf(t, "refused-change", 0, c)
	if arguments := result.Pool("worker").Config.Spec.KernelArguments; len(arguments) > 0 {
		t.Errorf("the pool still has %v", arguments)
	}
	wantFinding(t, result.Findings, "lacks the argument psi=0", "[leftover]")
}

func TestAReplacedSpecNamesWhatItDrops(t *testing.T) {
	result := whatIf(t, "kubelet-sequence", 1, applying(`{KubeletConfig: a, pool: worker, spec: {logLevel: 4}}`))
	wantKubelet(t, result, "worker", "maxPods: 240", false)
	wantFinding(t, result.Findings, "what was last applied", "kubeletConfig")
}

func TestADeletedBuiltInPoolComesBack(t *testing.T) {
	result := whatIf(t, "refused-change", 0, deleting(`{MachineConfigPool: worker}`))
	wantNames(t, "as before", result, recorded("refused-change", 0).RenderedNames())
	wantFinding(t, result.Findings, "creates this pool again")
}

func TestConfigsThatCollideAreWarnedOf(t *testing.T) {
	result := whatIf(t, "kubelet-sequence", 1, applying(`{KubeletConfig: two, spec: {kubeletConfig: {maxPods: 200},
		machineConfigPoolSelector: {matchLabels: {machineconfiguration.openshift.io/mco-built-in: ""}}}}`))
	wantKubelet(t, result, "worker", "maxPods: 200", true)
	wantFinding(t, result.Findings, "warning", "which of its pools the controller takes first")
	wantFinding(t, result.Findings, "has taken over MachineConfig 99-worker-generated-kubelet")
}

// onRelease422 returns a 4.21 cluster that says that it runs 4.22.
func onRelease422() string {
	const commit421, commit422 = "db84d8368ef78e50f3bc0961dcf2b27a7975e053", "9027c94cde45f82a2421b49fca261e9e20ce6310"
	relabel := strings.NewReplacer(commit421, commit422, fixture.Version("4.21"), fixture.Version("4.22"))
	return relabel.Replace(fixture.Dumps("upgrade-4.20-to-4.21")[1])
}

func TestFrom422TheTemplatesOutputIsNotPutBackAtOnce(t *testing.T) {
	const name = "01-worker-container-runtime"
	edit := `{MachineConfig: ` + name + `, spec: {kernelArguments: [nosmt]}}`
	hasEdit := func(c change, opts render.Options) bool {
		result := mustRender(t, after(t, onRelease422(), c), opts)
		return slices.Contains(result.Pool("worker").Config.Spec.KernelArguments, "nosmt")
	}
	if !hasEdit(applying(edit), probe()) || !hasEdit(applying(edit), render.Options{}) {
		t.Error("the edit is undone")
	}
	if hasEdit(applying(edit, oldTLS), probe()) {
		t.Error("the edit outlasts a change that the templates print")
	}
	result := mustRender(t, after(t, onRelease422(), deleting(`{MachineConfig: `+name+`}`)), probe())
	if merges(result, name) {
		t.Error("the deletion is undone")
	}
	wantFinding(t, result.Findings, name, "[leftover]")
}

func TestFrom422ABuiltInPoolTakesANewSelector(t *testing.T) {
	c := applying(`{MachineConfig: 50-extra, role: extra, spec: {kernelArguments: [nosmt]}}`,
		`{MachineConfigPool: worker, spec: {machineConfigSelector: {matchExpressions: [
			{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, extra]}]}}}`)
	result := mustRender(t, after(t, onRelease422(), c), probe())
	if !slices.Contains(result.Pool("worker").Config.Spec.KernelArguments, "nosmt") {
		t.Error("the selector is put back")
	}
	if hasCode(result.Findings, finding.CodeIgnored) {
		t.Errorf("it is said to be ignored:\n%v", result.Findings)
	}
}
