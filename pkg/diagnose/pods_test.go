package diagnose_test

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const longDelay = "back-off 5m0s restarting failed container"

// waitingPod returns the names and texts of a must-gather's files for a pod whose main container waits.
func waitingPod(program, node, reason, why, lastRun string) []string {
	name := program + "-" + node
	folder := "image/namespaces/openshift-machine-config-operator/pods/" + name + "/"
	status := map[string]any{
		"name": program, "state": map[string]any{"waiting": map[string]any{"reason": reason, "message": why}},
	}
	pod := fixture.New("v1", "Pod", name).Set(node, "spec", "nodeName").
		Set([]any{status}, "status", "containerStatuses")
	return []string{
		folder + name + ".yaml", asJSON(pod),
		folder + program + "/" + program + "/logs/previous.log", "2026-01-05T10:00:00.1Z " + lastRun + "\n",
	}
}

func (c cluster) degradeOperator(message string) {
	operator := fixture.New("config.openshift.io/v1", "ClusterOperator", "machine-config")
	setCondition(operator, "Degraded", "True", message)
	c.Add(operator)
}

func TestAProgramThatCannotStartIsAFault(t *testing.T) {
	const loop = "CrashLoopBackOff"
	// Each row is the program, the kubelet's reason and message, the last run's log, the kinds, and then phrases.
	for _, row := range [][]string{
		{"operator", loop, longDelay, "panic: index out of range", "operator-failed", "> panic: index out of range",
			"-c machine-config-operator --previous", "!Pool master"},
		{"daemon", loop, longDelay, "F0105 10:00:00.1  7 start.go:1] no rpm-ostree", "operator-failed",
			"> no rpm-ostree", "Pool master: master-0", "-u rpm-ostreed"},
		{"daemon", loop, longDelay, "F0105 10:00:00.1  7 start.go:1] bad token=hunter2", "operator-failed", "!hunter2"},
		{"controller", loop, longDelay, "Failing softly", "operator-failed", "> " + longDelay, "!softly"},
		{"server", "ImagePullBackOff", "no image", "", "operator-failed", "> no image", "oc describe pod/"},
		{"daemon", loop, "back-off 20s restarting failed container", "panic: no API", ""},
		{"daemon", "ContainerCreating", "", "panic: long ago", ""},
	} {
		pod := waitingPod("machine-config-"+row[0], "master-0", row[1], row[2], row[3])
		expect(t, folder(fixture.With(healthy().MustGather(), pod...)), row[4], row[5:]...)
	}
}

func TestDaemonsThatCrashAlikeAreOneFault(t *testing.T) {
	c := healthy()
	c.degradeOperator("error during waitForDaemonsetRollout: daemonset machine-config-daemon is not ready.")
	expect(t, c.input(), "operator-failed", "logs -l k8s-app=machine-config-daemon -c machine-config-daemon")

	c.silence("worker-2")
	gathered := c.MustGather()
	for _, node := range []string{"worker-0", "worker-1", "worker-2"} {
		pod := waitingPod("machine-config-daemon", node, "CrashLoopBackOff", longDelay, "panic: on "+node)
		gathered = fixture.With(gathered, pod...)
	}
	expect(t, folder(gathered), "not-ready operator-failed", "Pool worker: worker-0 and worker-1\n", "!Rollout")
}

func TestTheOperatorsMessageIsTiedToAnObject(t *testing.T) {
	c := healthy()
	c.degradeOperator("bootimage update failed: Error(s): error syncing MAPI MachineSet demo-a: bad stub")
	expect(t, c.input(), "operator-failed", "oc edit machinesets.machine.openshift.io/demo-a")
	c.degradeOperator("failed to convert global pull secret to old format: input has keys but failed to decode")
	expect(t, c.input(), "operator-failed", "pull secret", "!<hidden>")
}
