package diagnose_test

import (
	"reflect"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const renderFailure = "Failed to render configuration for pool worker: could not generate rendered MachineConfig: "

func TestAHealthyClusterTakesOneLine(t *testing.T) {
	c := healthy()
	c.setHistory("Completed", "4.20")
	c.Add(fixture.New("v1", "Node", "windows-0").Set("windows", "metadata", "labels", "kubernetes.io/os"))
	report := run(t, c.input())
	if !report.Healthy || report.Text() != "healthy: 2 pools and 5 nodes\n" || len(report.Findings) > 0 {
		t.Errorf("got %s%v", report.Text(), report.Findings)
	}
	c.pool("worker").Set(true, "spec", "paused")
	expect(t, c.input(), "", "healthy: 2 pools and 5 nodes; paused, with no update waiting: worker\n")
}

func TestPoolThatCannotRender(t *testing.T) {
	c := healthy()
	c.Add(machineConfig("50-bad", "worker", fixture.OneFile("etc/relative", "data:,a")))
	c.Add(machineConfig("50-elsewhere", "master", "kernelType: fast"))
	c.pool("master").Set(configuration(masterConfig), "spec", "configuration")
	setCondition(c.pool("worker"), "RenderDegraded", "True", renderFailure+"parsing Ignition config failed: "+
		`path not absolute: {"source":"data:,hunter2"}`)
	expect(t, c.input(), "render-failed", "pool worker cannot render", "dump.yaml:",
		"MachineConfig 50-bad: spec.config.storage.files[0].path", "$ oc edit machineconfig/50-bad",
		"!50-elsewhere", "!hunter2")

	delete(c.Cluster, "MachineConfig 50-bad")
	expect(t, c.input(), "render-failed", "The cause is unknown")
}

func TestFailedKubeletAndRuntimeConfigs(t *testing.T) {
	selector := map[string]any{"matchLabels": map[string]any{"pools.operator." + domain + "worker": ""}}
	c := healthy()
	kubelet := fixture.New(machineAPI, "KubeletConfig", "dns").Set(selector, "spec", "machineConfigPoolSelector").
		Set([]any{"10.0.0.1"}, "spec", "kubeletConfig", "clusterDNS")
	runtime := fixture.New(machineAPI, "ContainerRuntimeConfig", "log").
		Set(selector, "spec", "machineConfigPoolSelector").
		Set("loud", "spec", "containerRuntimeConfig", "logLevel")
	c.Add(kubelet, runtime, machineConfig("50-held-up", "worker", "kernelArguments: [a]"))
	setCondition(kubelet, "Success", "True", "Success")
	setCondition(kubelet, "Failure", "False", "Error: KubeletConfiguration: clusterDNS is not allowed to be set")
	setCondition(runtime, "Failure", "False", `Error: invalid LogLevel "loud"`)
	expect(t, c.input(), "config-failed config-failed", "Pool worker\n",
		"KubeletConfig dns: spec.kubeletConfig.clusterDNS", "$ oc edit kubeletconfig/dns",
		"ContainerRuntimeConfig log: spec.containerRuntimeConfig.logLevel")

	setCondition(runtime, "Success", "True", "Success")
	setCondition(kubelet, "Accepted", "False", "Error: as 5.0 says it")
	expect(t, c.input(), "config-failed", "> Error: as 5.0 says it")
}

func TestPausedPool(t *testing.T) {
	const unpause = `$ oc patch machineconfigpool/worker --type=merge -p '{"spec":{"paused":false}}'`
	c := healthy()
	c.pool("worker").Set(true, "spec", "paused")
	c.setHistory("Partial", "4.21.0", "Completed", "4.20")
	expect(t, c.input(), "paused upgrading", "They run 4.20, and the cluster is updating to 4.21.0", unpause)

	c.setHistory("Completed", "4.20")
	c.roll("50-args", "kernelArguments: [nosmt]")
	expect(t, c.input(), "paused", "worker-0, worker-1 and worker-2", nextWorker, unpause)
	c.pool("worker").Set(3, "status", "machineCount")
	expect(t, c.without("Node").input(), "paused", nextWorker)
}

func TestMaxUnavailable(t *testing.T) {
	c := healthy()
	setCondition(c.node("worker-0"), "Ready", "Unknown", "Kubelet stopped posting node status.")
	expect(t, c.input(), "not-ready", "Kubelet stopped posting")

	c.roll("50-args", "kernelArguments: [nosmt]")
	expect(t, c.input(), "max-unavailable", "use up its maxUnavailable of 1",
		"Not ready: worker-0", `"maxUnavailable":2`)

	c.pool("worker").Set("67%", "spec", "maxUnavailable")
	expect(t, c.input(), "not-ready updating")

	c.node("worker-1").Set(true, "spec", "unschedulable")
	expect(t, c.input(), "max-unavailable", "maxUnavailable of 2", "$ oc adm uncordon node/worker-1")

	c.pool("worker").Set(3, "spec", "maxUnavailable")
	c.annotate("worker-2", "currentConfig", nextWorker, "desiredConfig", nextWorker)
	expect(t, c.input(), "max-unavailable", "the nodes left to update are unavailable", "!oc patch")
}

func TestANodeThatDoesNotComeBackFromItsReboot(t *testing.T) {
	c := healthy()
	c.roll("50-args", "kernelArguments: [nosmt]")
	c.annotate("worker-0", "desiredConfig", nextWorker, "state", "Working")
	ready := func(node, status, field, time string) {
		c.node(node).Set([]any{map[string]any{"type": "Ready", "status": status, field: time}}, "status", "conditions")
	}
	ready("worker-0", "Unknown", "lastTransitionTime", "2026-01-05T10:00:00Z")
	ready("worker-1", "True", "lastHeartbeatTime", "2026-01-05T10:10:00Z")
	expect(t, c.input(), "updating", "as in a reboot")
	ready("worker-1", "True", "lastHeartbeatTime", "2026-01-05T11:00:00Z")
	expect(t, c.input(), "update-failed updating", "went down with an update", "nosmt: added by MachineConfig 50-args",
		`"paused":true`, "$ oc delete machineconfig/50-args", "boot menu", "!maxUnavailable")

	// So it is with one that goes down after its daemon is done.
	c.annotate("worker-0", "currentConfig", nextWorker, "state", "Done")
	expect(t, c.input(), "update-failed updating", "50-args", "!maxUnavailable")
	ready("worker-1", "True", "lastHeartbeatTime", "2026-01-05T10:10:00Z")
	expect(t, c.input(), "max-unavailable", "!oc patch")
}

func TestMoreMastersAtOnceIsNeverAdvised(t *testing.T) {
	c := healthy()
	c.addNode("master-1", "master", masterConfig)
	c.Add(rendered("rendered-master-bbbb", files(file(proxyFile, "# proxy\n"))))
	c.pool("master").Set("rendered-master-bbbb", "spec", "configuration", "name")
	setCondition(c.node("master-0"), "DiskPressure", "True", "")
	expect(t, c.input(), "max-unavailable", "DiskPressure is True", "!oc patch")
}

func TestNodeInTwoPoolsOrInNone(t *testing.T) {
	c := healthy()
	for _, name := range []string{"gpu", "infra"} {
		c.addPool(name, workerConfig)
		c.node("worker-0").Set("", "metadata", "labels", "node-role.kubernetes.io/"+name)
	}
	c.node("worker-1").Set(map[string]any{"node-role.kubernetes.io/app": ""}, "metadata", "labels")
	expect(t, c.input(), "two-pools no-pool",
		"Pools gpu and infra: worker-0", "Pool gpu selects node-role.kubernetes.io/gpu=.",
		"To leave them in pool gpu (a node drains and reboots if it lacks that pool's config):\n"+
			"    $ oc label node/worker-0 -- node-role.kubernetes.io/infra-\n",
		"Nodes: worker-1", "Role labels: node-role.kubernetes.io/app.",
		"$ oc label node/worker-1 --overwrite -- node-role.kubernetes.io/worker=\n")
}

func TestAnEditThatIsNotRenderedYet(t *testing.T) {
	c := healthy()
	c.Add(generated("00-worker", "worker", files(file(proxyFile, "edited\n"))))
	expect(t, c.input(), "behind", "pool worker does not have the edits to /etc/mco/proxy.env yet")
}

func TestWorkUnderWayIsNoFault(t *testing.T) {
	c := healthy()
	c.setHistory("Partial", "4.21.0", "Completed", "4.20")
	c.roll("50-args", "kernelArguments: [nosmt]")
	c.annotate("worker-0", "desiredConfig", nextWorker, "state", "Working", "desiredDrain", "drain-"+nextWorker)
	c.node("worker-0").Set(true, "spec", "unschedulable")
	c.annotate("worker-1", "currentConfig", nextWorker, "desiredConfig", nextWorker)
	c.Add(machineConfig("60-new", "worker", "kernelArguments: [quiet]"))
	c.pool("worker").Set(5, "metadata", "generation").Set(4, "status", "observedGeneration")
	setCondition(c.pool("master"), "RenderDegraded", "True",
		renderFailure+"Ignoring MC 99-master-generated-kubelet generated by older version 0123 (my version: 4567)")
	report := expect(t, c.input(), "upgrading behind behind updating", "no fault in 2 pools and 4 nodes",
		"not yet a fault: an upgrade from 4.20 to 4.21.0 is under way", "Updated: 1 of 3 nodes", "Draining: worker-0",
		"does not have 60-new yet", "generation 5, and its controller has seen 4")
	want := diagnose.Pool{Name: "worker", Config: nextWorker, Nodes: 3, Updated: 1, Updating: 1, Unavailable: 1}
	if !report.Healthy || !reflect.DeepEqual(report.Pools[1], want) {
		t.Errorf("got %+v", report)
	}

	c.setHistory("Completed", "4.21.0")
	expect(t, c.input(), "render-failed behind updating", "$ oc delete machineconfig/99-master-generated-kubelet")
}

func TestAnObjectThatIsBoundToFailIsAFaultAlready(t *testing.T) {
	c := healthy()
	c.Add(machineConfig("50-bad", "worker", fixture.OneFile("etc/relative", "data:,a")))
	expect(t, c.input(), "render-failed", "MachineConfig 50-bad: spec.config.storage.files[0].path")

	c = healthy()
	kubelet := fixture.New(machineAPI, "KubeletConfig", "dns").
		Set("", "spec", "machineConfigPoolSelector", "matchLabels", "pools.operator."+domain+"worker").
		Set(100, "spec", "kubeletConfig", "maxPods")
	c.Add(kubelet)
	expect(t, c.input(), "behind", "KubeletConfig dns has no status yet")
	kubelet.Set([]any{"10.0.0.1"}, "spec", "kubeletConfig", "clusterDNS")
	expect(t, c.input(), "config-failed", "KubeletConfig dns: spec.kubeletConfig.clusterDNS")
}

func TestAFullNodeIsFreedAndNotDeleted(t *testing.T) {
	c := healthy()
	setCondition(c.node("worker-0"), "DiskPressure", "True", "kubelet has disk pressure")
	expect(t, c.input(), "not-ready", "crictl rmi --prune", "!delete its Node")
}

func TestASilentNodeIsKnownByReady(t *testing.T) {
	c := healthy()
	setCondition(c.node("worker-0"), "DiskPressure", "Unknown", "")
	setCondition(c.node("worker-0"), "Ready", "Unknown", "")
	expect(t, c.input(), "not-ready", "Ready is Unknown", "!DiskPressure")
}

func TestANodeIsJoiningOnlyForAWhile(t *testing.T) {
	joinedAt := func(created string) fixture.Object {
		ready := map[string]any{"type": "Ready", "status": "True", "lastHeartbeatTime": "2026-01-05T11:00:00Z"}
		return fixture.New("v1", "Node", "worker-9").Set("", "metadata", "labels", "node-role.kubernetes.io/worker").
			Set(created, "metadata", "creationTimestamp").Set([]any{ready}, "status", "conditions")
	}
	expect(t, healthy().beside(joinedAt("2026-01-05T10:55:00Z")), "updating", "Joining")
	expect(t, healthy().beside(joinedAt("2026-01-05T09:00:00Z")), "update-failed updating",
		"the daemon does not run there", "spec.nodeName=worker-9")
}
