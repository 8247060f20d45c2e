package diagnose_test

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// failing has worker-0 drained, and degraded on its way to a config with one more MachineConfig.
func failing(spec, reason string) cluster {
	c := healthy()
	c.roll("50-new", spec)
	c.annotate("worker-0", "desiredConfig", nextWorker, "lastAppliedDrain", "drain-"+nextWorker)
	c.node("worker-0").Set(true, "spec", "unschedulable")
	c.degrade("worker-0", reason)
	return c
}

func TestAnErrorIsTiedToWhatTheUpdateAsksFor(t *testing.T) {
	const takeBack, blamed = "$ oc delete machineconfig/50-new", ", which this update added, by MachineConfig 50-new"
	const install = "error running rpm-ostree update --install krb5-workstation: error: "
	withFile := func(path string) string { return files(file(proxyFile, "# proxy\n"), file(path, "x")) }
	// Each row is what the update adds, the daemon's reason, and then the phrases to expect.
	for _, row := range [][]string{
		{"extensions: [kerberos, usbguard]", "gremlins ate libkadm5", "extension kerberos" + blamed,
			"!about the extension usb"},
		{"extensions: [kerberos]", install + "No enabled repositories", "extension kerberos" + blamed, takeBack},
		{"extensions: [kerberos]", install + "Packages not found: htop", "uninstall --reboot -- htop", "!" + takeBack},
		{"extensions: [usbguard]", "error: Could not depsolve: usbguard-1.0.0-8.el9.x86_64 requires x", "usbguard" +
			blamed},
		{"kernelArguments: [a]", "missing expected kernel arguments: [a]; possible root cause: " +
			"error: Installing kernel: No space left", "/boot is full", "--append-if-missing=a", "!daemon-force"},
		{"kernelType: realtime", "error: Packages not found: kernel-rt-core", "kernel type realtime" + blamed},
		{"kernelArguments: [debug]", "see the debug log", "names no part", "debug: added by MachineConfig 50-new",
			takeBack},
		{"kernelArguments: [debug]", "error running rpm-ostree kargs --append=debug: odd", "argument debug" + blamed},
		{withFile("/usr/share/a/b"), `failed to create directory "/usr/share/a": read-only file system`,
			"file /usr/share/a/b" + blamed, "only below /etc and /var", takeBack, "desiredConfig="},
		{withFile("/etc/crio/crio.conf.d/a"), "could not apply update: reloading crio configuration failed. Error: x",
			"crio.conf.d/a" + blamed, "journalctl -b --unit=crio"},
		{withFile("/etc/a"), "rename /etc/.a123 /etc/a: operation not permitted", "chattr -i -- /etc/a\n"},
		{"kernelArguments: [a]", "error: Transaction in progress: rebase", "restart rpm-ostreed", "!" + takeBack},
		{"kernelArguments: [a]", "error: Package/capability 'pcs' is not currently requested",
			"--allow-inactive -- pcs"},
		{"kernelArguments: [a]", `expected target osImageURL "a", have "b"; possible root cause: error: semodule`,
			"could not finish it at shutdown", "-u ostree-finalize-staged", "!/boot"},
	} {
		expect(t, failing(row[0], row[1]).input(), "update-failed updating", row[2:]...)
	}
}

func TestAProfileIsEditedAndNotWhatIsMadeFromIt(t *testing.T) {
	c := failing("kernelArguments: [isolcpus=1]", "error running rpm-ostree kargs --append=isolcpus=1: odd")
	owner := map[string]any{"kind": "PerformanceProfile", "name": "fast"}
	c.Cluster["MachineConfig 50-new"].Set([]any{owner}, "metadata", "ownerReferences")
	expect(t, c.input(), "update-failed updating", "by PerformanceProfile fast", "oc edit performanceprofile/fast",
		"!machineconfig/50-new")
}

func TestTheCauseOfAFailedRebaseIsInTheDaemonsLog(t *testing.T) {
	const image = "q.example/os@sha256:01"
	const pods = "image/namespaces/openshift-machine-config-operator/pods/machine-config-daemon-"
	const log = "/machine-config-daemon/machine-config-daemon/logs/current.log"
	retry := func(why string) string {
		return "W" + klog + "Failed to update OS to " + image + " (will retry): error running rpm-ostree rebase: " +
			why + "\n"
	}
	c := failing("osImageURL: "+image,
		"Failed to update OS to "+image+" after retries: timed out waiting for the condition")
	expect(t, c.input(), "update-failed updating", "its log has the reason", "logs -c machine-config-daemon", "!podman")

	gathered := fixture.With(c.MustGather(),
		pods+"a"+log, retry("error: unauthorized"), pods+"a/machine-config-daemon-a.yaml",
		"spec:\n  nodeName: worker-0\n",
		pods+"b"+log, "I"+klog+"Node worker-1 is part of the control plane\n"+retry("error: x509: bad"))
	expect(t, folder(gathered), "pull-failed updating", "refuses the pull secret", "log says: error: unauthorized",
		"$ oc extract secret/pull-secret", "!x509")
	gathered = fixture.With(gathered, pods+"a"+log, retry("error: Could not depsolve transaction"))
	expect(t, folder(gathered), "update-failed updating", "layered")
}

func TestAConfigThatTheDumpLacksIsAFaultWhateverTheMessage(t *testing.T) {
	c := healthy()
	c.annotate("worker-0", "currentConfig", "rendered-worker-0000")
	c.degrade("worker-0", "something odd")
	expect(t, c.input(), "config-pruned", "rendered-worker-0000 was deleted")
	c.degrade("worker-0", drainFailure("worker-0"))
	expect(t, c.input(), "config-pruned drain-failed")

	c = healthy()
	delete(c.Cluster, "MachineConfig "+workerConfig)
	expect(t, c.input(), "config-pruned", "worker-0, worker-1 and worker-2")
}

func TestWhatAReleaseChangesIsNobodysToTakeBack(t *testing.T) {
	gates := func(value string) string { return files(file("/etc/kubernetes/kubelet.conf", "  Gate: "+value+"\n")) }
	const name = "98-worker-generated-kubelet"
	c := failing(gates("true"), "failed to write /etc/kubernetes/kubelet.conf")
	delete(c.Cluster, "MachineConfig 50-new")
	delete(c.Cluster, "MachineConfig 00-worker")
	c.Add(generated(name, "worker", gates("true")), rendered(workerConfig, gates("false")))
	c.pool("worker").Set(configuration(nextWorker, name), "spec", "configuration").
		Set(configuration(workerConfig, name), "status", "configuration")
	expect(t, c.input(), "update-failed updating", "by FeatureGate cluster", "!oc edit")
	c.Cluster["MachineConfig "+nextWorker].Set("4.21", "metadata", "annotations", domain+"release-image-version")
	expect(t, c.input(), "update-failed updating", "by the release image", "brings another release", "!FeatureGate")
}

func TestAnRPMOSTreeThatFailsByItselfBlamesNoMachineConfig(t *testing.T) {
	c := healthy()
	c.roll("60-new", "kernelArguments: [quiet]")
	c.annotate("worker-0", "desiredConfig", nextWorker)
	c.degrade("worker-0",
		"error running rpm-ostree cleanup -r: \x1b[0m\x1b[31merror: \x1b[0mInvoking cleanup: no socket")
	expect(t, c.input(), "update-failed updating", "-r: error: Invoking", "restart rpm-ostreed", "!oc delete")
}

func TestAPullThatTheUpdateBroke(t *testing.T) {
	c := healthy()
	c.roll("60-policy", files(file(proxyFile, "# proxy\n"), file("/etc/containers/policy.json", "{}")))
	c.annotate("worker-0", "desiredConfig", nextWorker)
	c.degrade("worker-0", "error running podman pull -q example.com/os:1: Source image rejected")
	expect(t, c.input(), "pull-failed updating",
		"added /etc/containers/policy.json, which pulls use, by MachineConfig 60",
		"oc delete machineconfig/60-policy")
}

func TestAGeneratedFileIsKeptInItsSource(t *testing.T) {
	for path, source := range map[string]string{
		"/var/lib/kubelet/config.json": "Secret openshift-config/pull-secret", proxyFile: "Proxy cluster",
		"/etc/containers/registries.conf": "Image cluster or a mirror set",
		"/etc/kubernetes/kubelet.conf":    "a KubeletConfig",
	} {
		c := healthy()
		c.degrade("worker-0", `content mismatch for file "`+path+`"`)
		expect(t, c.input(), "drift", "make it in "+source, "!put it in a MachineConfig")
	}
}
