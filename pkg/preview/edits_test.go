package preview_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/preview"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const infraPool = `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata: {name: infra}
spec:
  machineConfigSelector:
    matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, infra]}]
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
`

func arguments(role, argument string) string {
	return fixture.MachineConfig("50-args", role, "{kernelArguments: ["+argument+"]}")
}

// edit previews a change to one file of a tree, whose other files stay.
func edit(t *testing.T, before, after string, opts preview.Options, others ...string) string {
	t.Helper()
	from := tree(append([]string{"edited.yaml", before}, others...)...)
	to := tree(append([]string{"edited.yaml", after}, others...)...)
	return change(t, from, to, opts).Text(false)
}

func TestAnOldFaultHidesNoChange(t *testing.T) {
	for _, faulty := range [][]string{
		{"east/a.yaml", fileConfig("50-a", "/etc/a", "east"), "west/a.yaml", fileConfig("50-a", "/etc/a", "west")},
		{"a.yaml", fileConfig("50-a", "etc/relative", "x")},
		{"a.yaml", "kind: MachineConfig\napiVersion: machineconfiguration.openshift.io/v1\nmetadata: [\n"},
	} {
		for _, opts := range []preview.Options{withCluster(t, arguments("worker", "quiet")), {}} {
			text := edit(t, arguments("worker", "quiet"), arguments("worker", "nosmt"), opts, faulty...)
			wantWords(t, text, "Sound: costs a reboot in worker\n", "nosmt")
			if strings.Contains(text, "a.yaml") {
				t.Errorf("an untouched file is spoken of:\n%s", text)
			}
			text = edit(t, arguments("worker", "quiet"), arguments("worker", "quiet")+"  : [\n", opts, faulty...)
			wantWords(t, text, "Not sound: 1 error\n", "edited.yaml")
		}
	}
}

func TestMendingAnObjectKeepsTheRestOfTheTree(t *testing.T) {
	const label = `pools.operator.machineconfiguration.openshift.io/worker: ""`
	pool := strings.Replace(infraPool, "{name: infra}", `{name: infra, labels: {large: "true"}}`, 1)
	mended := strings.Replace(kubeletConfig("300"), label, `large: "true"`, 1)
	for _, faulty := range []string{
		strings.Replace(mended, `"true"`, "true", 1),
		strings.Replace(mended, "maxPods: 300", "clusterDomain: example.com", 1),
	} {
		text := edit(t, faulty, mended, preview.Options{}, "pool.yaml", pool)
		wantWords(t, text, "Sound: costs a reboot in infra\n", "+maxPods: 300")
	}
}

func TestAFaultOfOneChangedObjectHidesNoOthersRemoval(t *testing.T) {
	before := fileConfig("50-a", "etc/relative", "x") + "---\n" + arguments("master", "nosmt")
	wantWords(t, edit(t, before, "", preview.Options{}), "Sound: costs a reboot in master\n", "lost nosmt")
}

func TestPoolsThatATreeNeedsAreAssumed(t *testing.T) {
	for _, role := range []string{"infra", "worker-1", "arbiter"} {
		text := edit(t, arguments(role, "quiet"), arguments(role, "nosmt"), preview.Options{})
		wantWords(t, text, "Sound: costs a reboot in "+role+"\n", "the pools master, worker and "+role)
	}
	wantWords(t, edit(t, "", arguments("wroker", "nosmt"), preview.Options{}), "no node changes", "[no-pool]")

	const label = `pools.operator.machineconfiguration.openshift.io/worker: ""`
	for selector, words := range map[string][]string{
		"custom-kubelet: large":                       {"reboot in worker\n", "worker (labelled custom-kubelet=large)"},
		strings.Replace(label, "worker", "gpu", 1):    {"reboot in gpu\n"},
		"machineconfiguration.openshift.io/role: gpu": {"reboot in gpu\n"},
	} {
		selecting := func(maxPods string) string { return strings.Replace(kubeletConfig(maxPods), label, selector, 1) }
		wantWords(t, edit(t, selecting("200"), selecting("300"), preview.Options{}), words...)
	}
}

func TestAPoolThatComesOrGoesIsComparedWithWorker(t *testing.T) {
	infra := infraPool + "---\n" + strings.Replace(fileConfig("50-a", "/etc/a", "text\n"), "worker", "infra", 1)
	wantWords(t, edit(t, "", infra, preview.Options{}), "Sound: costs a reboot in infra\n", "infra: added", "+text")
	wantWords(t, edit(t, infra, "", preview.Options{}), "Sound: costs a reboot in infra\n", "infra: removed", "-text")
}

func TestAPoolThatOnlyPausesKeepsItsSelectors(t *testing.T) {
	const paused = "{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, " +
		"metadata: {name: worker}, spec: {paused: true}}"
	for _, opts := range []preview.Options{withCluster(t), {}} {
		text := edit(t, "", paused+"\n---\n"+arguments("worker", "nosmt"), opts)
		wantWords(t, text, "Sound: costs a reboot in worker\n", "the pool is paused")
	}
}

func TestAnOldDumpDoesNotMakeAChangeFree(t *testing.T) {
	text := edit(t, arguments("worker", "nosmt"), "", withCluster(t))
	wantWords(t, text, "Sound: costs a reboot in worker\n", "is behind the base branch")
}

func TestAnApplicationsConfigMapIsNoConcern(t *testing.T) {
	const settings = "{apiVersion: v1, kind: ConfigMap, metadata: {name: shop}, data: {a: b}}"
	wantWords(t, edit(t, "", settings, withCluster(t)), "Sound: no node changes\n")
}

func TestAnEditToOneOfTwoCopiesIsAnEdit(t *testing.T) {
	old := fileConfig("50-a", "/etc/a", "old\n")
	text := edit(t, old, fileConfig("50-a", "/etc/a", "new\n"), preview.Options{},
		"east/a.yaml", old, "west/a.yaml", fileConfig("50-a", "/etc/a", "west\n"))
	wantWords(t, text, "file /etc/a: changed", "-old\n+new\n")
}

func TestAFileThatStaysUnreadIsNamedWithItsFault(t *testing.T) {
	const broken = "  : [\n"
	text := edit(t, arguments("worker", "a")+broken, arguments("worker", "b")+broken, preview.Options{})
	wantWords(t, text, "Unknown: ", "warning: not valid YAML")
}

func TestAReportThatFitsIsNotCut(t *testing.T) {
	long := fileConfig("50-a", "/etc/a", strings.Repeat("ten bytes\n", 4500))
	comment := change(t, tree(), tree("a.yaml", long), preview.Options{}).Markdown()
	if strings.Count(comment, "+ten bytes\n") != 4500 || strings.Contains(comment, "is cut") {
		t.Errorf("a comment of %d bytes is cut", len(comment))
	}
}
