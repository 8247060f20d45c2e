//go:build e2e

package e2e

import (
	"encoding/json"
	"os/exec"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// ocByKubectl stands in for the verbs that only oc has. "oc debug" runs the command here, on the file $COPY.
const ocByKubectl = `set -o pipefail
oc() {
  case $1 in
    debug) "${@:7:$#-7}" "$COPY" ;;
    adm) kubectl "${@:2}" ;;
    *) kubectl "$@" ;;
  esac
}
`

// TestTheRemediesWork runs what diagnose prints against a real API server, until no fault is left.
func TestTheRemediesWork(t *testing.T) {
	const domain, role = "machineconfiguration.openshift.io/", "node-role.kubernetes.io/"
	s := newServer(t)
	s.start()
	example := fixture.Load(fixture.Path("examples", "log-bundle"))
	items := func(plural string) (objects []fixture.Object) {
		for _, item := range fixture.Parse(example["resources/"+plural+".json"].Data)[0].List("items") {
			objects = append(objects, item.(map[string]any))
		}
		return objects
	}
	// The node's copy is as the worst of real ones: no kind, a resourceVersion, and an owner with no UID.
	old := fixture.Parse(example["bootstrap/mcs/mcs-machine-config-content.json"].Data)[0]
	owner := map[string]any{"apiVersion": domain + "v1", "kind": "MachineConfigPool", "name": "master", "uid": ""}
	old.Set([]any{owner}, "metadata", "ownerReferences").Set("7", "metadata", "resourceVersion")
	copied, err := json.Marshal(fixture.Object{"metadata": old["metadata"], "spec": old["spec"]})
	must(t, err)

	objects := append(items("machineconfigs"), items("machineconfigpools")[0].Set(true, "spec", "paused"))
	nodes := items("nodes")
	for _, node := range nodes {
		node.Set("Done", "metadata", "annotations", domain+"state")
	}
	nodes[0].Set(true, "spec", "unschedulable")
	nodes[1].Set(nil, "metadata", "labels")
	for _, name := range []string{"gpu", "infra"} {
		pool := items("machineconfigpools")[0].Set(name, "metadata", "name")
		objects = append(objects, pool.Set(map[string]any{role + name: ""}, "spec", "nodeSelector", "matchLabels"))
		nodes[2].Set("", "metadata", "labels", role+name)
	}
	s.create(append(objects, nodes...))

	env := []string{
		"KUBECONFIG=" + s.kubeconfig("admin"), "KUBECACHEDIR=" + t.TempDir(), "COPY=" + saved(t, string(copied)),
	}
	for _, step := range []struct {
		kind   diagnose.Kind
		remedy int
	}{
		{diagnose.InstallMismatch, 1}, {diagnose.TwoPools, 0}, {diagnose.NoPool, 0}, {diagnose.Paused, 0},
		{diagnose.MaxUnavailable, 0}, {diagnose.Updating, -1},
	} {
		said, _ := exec.Command(program, "diagnose", "--kubeconfig", s.kubeconfig("admin"), "-o", "json").Output()
		var report diagnose.Report
		must(t, json.Unmarshal(said, &report))
		if len(report.Troubles) == 0 || report.Troubles[0].Kind != step.kind {
			t.Fatalf("want %s first:\n%s", step.kind, report.Text())
		}
		if step.remedy >= 0 {
			want(t, command("", env, "bash", "-c", ocByKubectl+report.Troubles[0].Remedies[step.remedy].Commands[0]), 0)
		}
	}
}

// TestTakingAChangeBack plays the render controller, and has a real API server carry out the rest of the advice.
func TestTakingAChangeBack(t *testing.T) {
	const desired = "machineconfiguration\\.openshift\\.io/desiredConfig"
	s := newServer(t)
	s.start()
	var objects []fixture.Object
	var running string
	for _, item := range fixture.Parse([]byte(fixture.Text("examples", "stuck-worker.yaml")))[0].List("items") {
		o := fixture.Object(item.(map[string]any))
		objects = append(objects, o)
		running += o.Str("status", "configuration", "name")
	}
	s.create(objects)
	said, _ := exec.Command(program, "diagnose", "--kubeconfig", s.kubeconfig("admin"), "-o", "json").Output()
	var report diagnose.Report
	must(t, json.Unmarshal(said, &report))
	if len(report.Troubles) == 0 || len(report.Troubles[0].Remedies) != 3 {
		t.Fatalf("want three remedies:\n%s", report.Text())
	}
	takeBack, resend := report.Troubles[0].Remedies[1], report.Troubles[0].Remedies[2]
	env := []string{"KUBECONFIG=" + s.kubeconfig("admin"), "KUBECACHEDIR=" + t.TempDir()}

	want(t, command("", env, "bash", "-c", ocByKubectl+takeBack.Commands[0]), 0, "80-device-policy", "deleted")
	rendersAgain := `--patch={"spec":{"configuration":{"name":"` + running + `"}}}`
	want(t, s.kubectl("patch", "machineconfigpool", "worker", "--type=merge", rendersAgain), 0)
	want(t, command("", env, "bash", "-c", ocByKubectl+resend.Commands[0]), 0)
	want(t, s.kubectl("get", "node", "worker-0.example.com", "-o=jsonpath={.metadata.annotations."+desired+"}"), 0,
		running)
}
