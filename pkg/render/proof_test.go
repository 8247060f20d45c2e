package render_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const newestOf420 = "afed09939d80d86cafd38e9f733cc49ed16af092"

// ofLaterBuild gives a recorded dump of 4.20 a commit that no history has.
func ofLaterBuild(dump string) string {
	return strings.NewReplacer(newestOf420, strings.Repeat("abcdef0123", 4),
		"was-not-built-properly", strings.Repeat("abcdef0123", 4)).Replace(dump)
}

func TestADumpConfirmsItsOwnLaterBuild(t *testing.T) {
	for _, history := range []string{"kubelet-sequence", "runtime-sequence", "mirrors-come-and-go"} {
		dump := ofLaterBuild(fixture.Dumps(history)[2])
		for i, opts := range []render.Options{{}, probe()} {
			got := mustRender(t, fromDump(dump), opts)
			wantNames(t, fmt.Sprint(history, i), got, fixture.Listed(dump).RenderedNames())
			wantFinding(t, got.Findings, "[confirmed]", "byte for byte")
			if hasCode(got.Findings, finding.CodeUnreadBuild) || hasCode(got.Findings, finding.CodeUnsettledBuild) {
				t.Errorf("%s is still in doubt:\n%v", history, got.Findings)
			}
		}
	}
}

func TestADumpConfirmsOnlyTheRulesThatItExercises(t *testing.T) {
	dumps := fixture.Dumps("kubelet-sequence")
	another := applying("{KubeletConfig: new, pool: master, spec: {kubeletConfig: {maxPods: 200}}}")
	wantFinding(t, mustRender(t, after(t, ofLaterBuild(dumps[0]), another), probe()).Findings,
		"[unread-build]", "that could confirm /etc/kubernetes/kubelet.conf in MachineConfig 99-master")
	wantFinding(t, mustRender(t, after(t, ofLaterBuild(dumps[1]), another), probe()).Findings, "[confirmed]")

	mirrors := changeOf(fixture.Histories()["mirrors-come-and-go"].Steps[0])
	wantFinding(t, mustRender(t, after(t, ofLaterBuild(dumps[1]), mirrors), probe()).Findings,
		"[unread-build]", "/etc/containers/registries.conf")
}

func TestAFileThatNoBuildGivesIsNamed(t *testing.T) {
	cluster := fixture.Listed(ofLaterBuild(fixture.Dumps("kubelet-sequence")[1]))
	cluster["KubeletConfig a"].Set(241, "spec", "kubeletConfig", "maxPods")
	got := mustRender(t, fromDump(cluster.JSON()), render.Options{})
	wantFinding(t, got.Findings,
		"[unread-build]", "reproduce /etc/kubernetes/kubelet.conf in MachineConfig 99-worker-generated-kubelet")
	if hasCode(got.Findings, finding.CodeConfirmed) {
		t.Errorf("it is confirmed all the same:\n%v", got.Findings)
	}
}

// By its version alone the cluster would be from before 4.20 had its two defaults. It holds both.
func TestADumpTakesTheSideThatGivesItsBytes(t *testing.T) {
	early := strings.NewReplacer(newestOf420, "unknown", "4.20.30", "4.20.1")
	cluster := fixture.Listed(early.Replace(fixture.Dumps("kubelet-sequence")[0]))
	const pinned = "50-master-auto-sizing-disabled"
	delete(cluster, "MachineConfig "+pinned)
	restart := applying("{FeatureGate: cluster, metadata: {labels: {touched: 'yes'}}}")
	got := mustRender(t, after(t, cluster.JSON(), restart), probe())
	wantFinding(t, got.Findings, "[confirmed]", "its build has", "2025-11-20", "adds MachineConfig "+pinned)
	if !merges(got, pinned) || hasCode(got.Findings, finding.CodeUnsettledBuild) {
		t.Errorf("%s is not made again, or is in doubt:\n%v", pinned, got.Findings)
	}

	for key := range cluster {
		if strings.Contains(key, "auto-sizing") || strings.Contains(key, "ulimits") {
			delete(cluster, key)
		}
	}
	got = mustRender(t, after(t, cluster.JSON(), restart), probe())
	wantFinding(t, got.Findings, "[unsettled-build]", "assuming that this build lacks it")
}
