package diagnose_test

import (
	"fmt"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const validating = "unexpected on-disk state validating against " + workerConfig + ": "

func TestOnDiskState(t *testing.T) {
	const unit, touch = "/etc/systemd/system/a.service", "chroot /host touch /run/machine-config-daemon-force"
	const content, mode = "content mismatch for file ", `mode mismatch for file: "/etc/motd"; `
	// Each row is a reason, and then the phrases to expect.
	for _, row := range [][]string{
		{validating + content + `"/etc/motd"`, "MachineConfig 60-late owns /etc/motd", touch},
		{validating + content + "/etc/motd", "MachineConfig 60-late owns /etc/motd"},
		{"unexpected on-disk state validating against " + workerConfig, "does not match the config", "--node-root"},
		{content + `"/etc/mco/proxy.env"`, "MachineConfig 00-worker owns /etc/mco/proxy.env"},
		{
			validating + mode + "expected: -rw-r--r--/420/0644; received: -rwxr-xr-x/493/0755",
			"the mode of /etc/motd", "60-late owns", "chroot /host chmod 0644 -- /etc/motd",
		},
		{mode + "expected: --w----r--/644/01204; received: --w----r--/132/0204", "644 is 1204 in octal", "!chmod"},
		{validating + `could not stat file "/etc/motd": lstat /etc/motd: no such file or directory`, "was deleted"},
		{validating + content + `"` + unit + `"`, "50-early owns a.service"},
		{validating + content + `"` + unit + `.d/10-b.conf"`, "50-early owns a.service.d/"},
		{`unit "a.service" expected enabled=true, but systemd reports "disabled"`, "50-early owns a.service"},
		{
			validating + `missing expected kernel arguments: [nosmt]`, "50-early owns nosmt", "!" + touch,
			"oc adm drain node/worker-0", "rpm-ostree kargs --reboot --append-if-missing=nosmt", "oc adm uncordon",
		},
		{mode + "expected: -rw-r--r--/420/0644; received: Lrwxrwxrwx/134218239/01000000777", "a link", "!chmod", touch},
		{mode + "expected: -rw-r--r--/420/0644; received: drwxr-xr-x/2147484141/0755", "a folder", "!chmod"},
		{mode + "expected: -rw-r--r--/420/0644; rec", "!chmod"},
		{
			validating + `expected target osImageURL "q.example/os@sha256:1", have "q.example/os@sha256:2"`,
			"the booted OS image", "ostree-finalize-staged",
		},
	} {
		reason, phrases := row[0], row[1:]
		c := healthy()
		early := fixture.Ignition("storage: {files: ["+file("/etc/motd", "a")+"]}, "+
			"systemd: {units: [{name: a.service, contents: x, dropins: [{name: 10-b.conf, contents: z}]}]}") +
			"\n  kernelArguments: [quiet nosmt]"
		c.Add(machineConfig("50-early", "worker", early))
		c.Add(machineConfig("60-late", "worker", files(file("/etc/motd", "b"))))
		c.Add(machineConfig("70-other", "master", files(file("/etc/motd", "c"))))
		c.pool("worker").Set(configuration(workerConfig), "spec", "configuration")
		c.pool("master").Set(configuration(masterConfig), "spec", "configuration")
		c.degrade("worker-0", reason)
		expect(t, c.input(), "drift", append(phrases, "> "+reason)...)
	}
}

func TestUnreconcilableNode(t *testing.T) {
	const prefix = "can't reconcile config " + workerConfig + " with " + nextWorker + ": "
	for _, change := range []struct{ spec, words, field string }{
		{"fips: true", "detected change to FIPS flag; refusing to modify FIPS on a running cluster", "spec.fips"},
		{"storage: {disks: [{device: /dev/sdb}]}", "ignition disks section contains changes", "storage.disks"},
		{"storage: {directories: [{path: /a}]}", "ignition directories section contains changes", "directories"},
		{"kernelArguments: {shouldExist: [a]}", "ignition kargs section contains changes", "config.kernelArguments"},
		{
			"passwd: {users: [{name: bob}]}", "invalid passwd change(s): ignition passwd user section contains " +
				"unsupported changes: non-core user", "passwd.users[bob]",
		},
		{"storage: {files: [{path: /a, append: [{source: 'data:,b'}]}]}", "ignition file /a includes append", "/a"},
	} {
		c := healthy()
		if change.field != "spec.fips" {
			change.spec = "config: {ignition: {version: 3.4.0}, " + change.spec + "}"
		}
		c.Add(machineConfig("40-harmless", "worker", files(file("/etc/motd", "a"))))
		c.roll("50-bad", change.spec)
		c.pool("worker").Set(configuration(nextWorker), "spec", "configuration")
		c.annotate("worker-0", "desiredConfig", nextWorker, "state", "Unreconcilable", "reason", prefix+change.words)
		expect(t, c.input(), "unreconcilable updating", "Pool worker: worker-0", change.field+" [unreconcilable]",
			"MachineConfig 50-bad changes", "$ oc delete machineconfig/50-bad", "!40-harmless",
			"No other node starts")
	}
}

func TestUnreconcilableRemoval(t *testing.T) {
	c := healthy()
	c.Add(rendered(workerConfig, fixture.Ignition("storage: {disks: [{device: /dev/sdb}]}")))
	c.addPool("worker", workerConfig, "00-worker", "98-var")
	setCondition(c.pool("worker"), "RenderDegraded", "True", renderFailure+
		"render reconciliation error: new machineconfig "+
		`"a" is not reconcilable against "b": ignition disks section contains changes; component errors: new `+
		`machineconfig "b" is not reconcilable against "00-worker": ignition disks section contains changes`)
	expect(t, c.input(), "unreconcilable", "spec.config.storage.disks", "Create 98-var again", "!oc delete")
}

func drainFailure(node string) string {
	return "failed to drain node: " + node +
		" after 1 hour. Please see machine-config-controller logs for more information"
}

func TestNodesThatCannotDrainAreGrouped(t *testing.T) {
	c := healthy()
	c.roll("50-args", "kernelArguments: [nosmt]")
	for _, name := range []string{"worker-0", "worker-1"} {
		c.annotate(name, "desiredConfig", nextWorker, "desiredDrain", "drain-"+nextWorker)
		c.node(name).Set(true, "spec", "unschedulable")
		c.degrade(name, drainFailure(name))
	}
	expect(t, c.input(), "drain-failed updating", "2 nodes cannot drain", "worker-0 and worker-1",
		"grep -F 'node worker-0: '", "The dump names no pod", "!poddisruptionbudgets")

	// Within its first hour, only the controller's log tells.
	c.annotate("worker-1", "state", "Working", "reason", "")
	const log = "I0105 10:00:00.000000       1 drain_controller.go:193] node worker-1: Drain failed. Drain has been " +
		"failing for more than 10 minutes. Waiting 5 minutes then retrying. Error message from drain: " +
		`error when evicting pods/"db-0" -n "shop": global timeout reached: 1m30s` + "\n"
	const name = "image/namespaces/openshift-machine-config-operator/pods/machine-config-controller-abc/" +
		"machine-config-controller/machine-config-controller/logs/current.log"
	expect(t, folder(fixture.With(c.MustGather(), name, log)), "drain-failed updating",
		"2 nodes cannot drain", "On worker-1, pod shop/db-0 may not be evicted",
		"poddisruptionbudgets --namespace=shop")
}

func TestFailedPull(t *testing.T) {
	const image = "registry.example.com:5000/ocp/os@sha256:0123"
	const rebase = "error running rpm-ostree rebase --experimental ostree-unverified-registry:" + image + ": error: "
	const podman = "failed to run command nice (6 tries): [timed out waiting for the condition, running nice -- " +
		"ionice -c 3 podman pull -q --authfile /var/lib/kubelet/config.json "
	for why, reason := range map[string]string{
		"does not have it": "Failed to update OS to " + image + " after retries: " + rebase + "manifest unknown",
		"not trusted":      "failed to update OS to " + image + " : " + rebase + "x509: certificate has expired",
		"pull secret":      "error pulling extensions image " + image + ": unauthorized: authentication required",
		"does not resolve": podman + image + " failed: dial tcp: lookup x: i/o timeout",
	} {
		c := healthy()
		c.roll("50-os", "osImageURL: "+image)
		c.annotate("worker-0", "desiredConfig", nextWorker)
		c.degrade("worker-0", reason)
		expect(t, c.input(), "pull-failed updating", "cannot pull the OS image: ", why, "The image is "+image+".",
			"MachineConfig 50-os names it", "podman pull --authfile /var/lib/kubelet/config.json -- "+image+"\n")
	}
}

func TestUnknownMessageIsShownAsItIs(t *testing.T) {
	c := healthy()
	for _, name := range []string{"worker-0", "worker-1"} {
		c.degrade(name, "the flux capacitor of "+name+" is empty")
	}
	c.degrade("worker-2", "something else")
	setCondition(c.pool("master"), "WarpDegraded", "True", "the build pod failed")
	setCondition(c.pool("master"), "Degraded", "True", "Custom OS image build failed")
	expect(t, c.input(), "unknown-message unknown-message unknown-message", "unknown to this program",
		"> the flux capacitor of worker-0 is empty", "worker-0 and worker-1",
		"> something else", "> the build pod failed")
}

func TestWithoutNodesThePoolsConditionIsRead(t *testing.T) {
	c := healthy().without("Node")
	reason := validating + `content mismatch for file "/etc/mco/proxy.env"`
	setCondition(c.pool("worker"), "NodeDegraded", "True",
		fmt.Sprintf("Node a is reporting: %q, Node b is reporting: %q", reason, reason))
	c.pool("worker").Set(2, "status", "machineCount")
	expect(t, c.input(), "drift", "Pool worker: a and b", "00-worker owns", "there is no Node here")
}

func TestTheFirstCauseComesFirst(t *testing.T) {
	c := failedInstall("missing MachineConfig " + lostMaster)
	c.roll("50-args", "kernelArguments: [nosmt]")
	c.degrade("worker-0", drainFailure("worker-0"))
	c.degrade("worker-1", `content mismatch for file "/etc/a"`)
	setCondition(c.node("worker-2"), "Ready", "Unknown", "")
	expect(t, c.input(), "install-mismatch drift drain-failed max-unavailable", "4 faults; start with the first")
}

func TestAPodThatTheReasonNamesIsKnown(t *testing.T) {
	c := healthy()
	c.degrade("worker-0", `failed to drain node (5 tries): error when evicting pods/"db-0" -n "shop": timed out`)
	expect(t, c.input(), "drain-failed", "pod shop/db-0 may not be evicted", "--namespace=shop")
}
