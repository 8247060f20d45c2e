package diagnose_test

import (
	"strings"
	"testing"
	"time"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const unitPath = "/etc/systemd/system/a.service"

func TestDriftThatEachRebootBringsBack(t *testing.T) {
	const (
		afterReboot = "unexpected on-disk state validating against " + nextWorker + ": "
		content     = `content mismatch for file "` + unitPath + `"`
		mode        = `mode mismatch for file: "` + unitPath + `"; expected: -rw-r--r--/420/0644; received: `
		correct     = "$ oc edit machineconfig/50-new"
	)
	base := "storage: {files: [" + file(proxyFile, "# proxy\n") + "]}"
	asFile := "storage: {files: [" + file(proxyFile, "# proxy\n") + ", " + file(unitPath, "x") + "]}"
	asUnit := func(fields string) string { return "systemd: {units: [{name: a.service, " + fields + "}]}" }
	// Each row is what the update adds, the daemon's reason, and then the phrases to expect.
	for _, row := range [][]string{
		{base + ", " + asUnit("mask: true, contents: x"), afterReboot + mode + "Lrwxrwxrwx/134218239/01000000777",
			"both masks a.service", correct, "desiredConfig=", "Only then", "!by hand"},
		{asFile + ", " + asUnit("mask: true"), afterReboot + mode + "L", "has this path twice", correct, "!by hand"},
		{asFile + ", " + asUnit("enabled: true"), afterReboot + content, "just before this boot", correct, "!twice"},
		{asFile, afterReboot + mode + "-rw-------/384/0600", "chmod 0644", "!daemon-force"},
		{asFile, "unexpected on-disk state validating against " + workerConfig + ": " + content, "by hand",
			"!" + correct},
	} {
		expect(t, failing(fixture.Ignition(row[0]), row[1]).input(), "drift updating", row[2:]...)
	}

	// The controller sends no config to a degraded node that is on its way to none.
	both := fixture.Ignition(asFile + ", " + asUnit("mask: true"))
	c := healthy()
	c.Add(machineConfig("50-new", "worker", both), rendered(workerConfig, both))
	c.pool("worker").Set(configuration(workerConfig, "00-worker", "50-new"), "spec", "configuration")
	c.degrade("worker-0", content)
	expect(t, c.input(), "drift", "has this path twice", "desiredConfig=")
}

func TestACustomPoolThatLeavesOutTheWorkersConfigs(t *testing.T) {
	const config, correct = "rendered-infra-aaaa", "$ oc edit machineconfigpool/infra"
	own := files(file("/etc/a", "x"))
	c := healthy()
	c.Add(machineConfig("50-own", "infra", own), rendered(config, own))
	c.addPool("infra", config, "50-own")
	c.node("worker-0").Set("", "metadata", "labels", "node-role.kubernetes.io/infra")
	c.annotate("worker-0", "desiredConfig", config, "state", "Unreconcilable",
		"reason", "can't reconcile config: ignition passwd user section contains unsupported changes")
	expect(t, c.input(), "unreconcilable", "leaves out the worker's MachineConfigs", correct, "!<hidden>")

	// A daemon that accepts the change removes the kubelet's unit.
	c.annotate("worker-0", "state", "Working", "reason", "")
	c.silence("worker-0")
	expect(t, c.input(), "update-failed", "[pool-without-worker]", "removed by MachineConfigPool infra", correct)
}

func TestANodeThatAnUpgradeTookDown(t *testing.T) {
	upgrade := func(name, runtime, version string) cluster {
		dropin := file("/etc/crio/crio.conf.d/01-a", "[crio.runtime]\ndefault_runtime = \""+runtime+"\"\n")
		spec := files(file(proxyFile, "# proxy\n"), dropin)
		c := healthy()
		c.Add(rendered(workerConfig, spec))
		c.roll(name, spec)
		c.pool("worker").Set(configuration(workerConfig, "00-worker", name), "status", "configuration")
		c.Cluster["MachineConfig "+nextWorker].Set(version, "metadata", "annotations", domain+"release-image-version")
		c.annotate("worker-0", "desiredConfig", nextWorker, "state", "Working")
		c.silence("worker-0")
		return c
	}
	const pin, kinds = "00-override-worker-generated-crio-default-container-runtime", "update-failed updating"
	for _, version := range []string{"4.20.0-okd-scos.3", "4.22.0-okd-scos.0"} {
		expect(t, upgrade(pin, "runc", version).input(), kinds, pin+" chooses runc", "$ oc edit machineconfig/"+pin,
			"desiredConfig=", "systemctl restart kubelet")
	}
	expect(t, upgrade(pin, "runc", "4.19.0-okd-scos.3").input(), kinds, "!runc")
	expect(t, upgrade(pin, "runc", "4.21.3").input(), kinds, "!runc")
	expect(t, upgrade("50-crio", "crun", "4.20.0-okd-scos.3").input(), kinds, "!runc",
		"has not changed, from MachineConfig 50-crio", "!oc delete", "previous entry in the machine's boot menu")
}

func TestMissingKernelArgumentsInAnOlderReleasesWords(t *testing.T) {
	c := healthy()
	c.degrade("worker-0", "unexpected on-disk state validating against x: Missing expected kernel arguments: [a=1 b]")
	expect(t, c.input(), "drift", "--append-if-missing=a=1 --append-if-missing=b", "!daemon-force")
}

func TestANodeThatBootedItsNextImageTooSoon(t *testing.T) {
	const old, next, other = "q.example/os@sha256:01", "q.example/os@sha256:02", "q.example/os@sha256:03"
	// Each row is the image that the daemon expects, the booted one, and the phrase to expect.
	for _, row := range [][3]string{{old, next, "rebase by hand"}, {old, other, "/boot"}, {other, next, "/boot"}} {
		c := failing("osImageURL: "+next, `expected target osImageURL "`+row[0]+`", have "`+row[1]+`"`)
		c.Cluster["MachineConfig "+workerConfig].Set(old, "spec", "osImageURL")
		expect(t, c.input(), "drift updating", row[2], "daemon-force")
	}
}

func TestADrainThatNoUpdateNeeds(t *testing.T) {
	c := healthy()
	c.node("worker-0").Set(true, "spec", "unschedulable")
	c.annotate("worker-0", "desiredDrain", "drain-"+workerConfig, "lastAppliedDrain", "uncordon-"+workerConfig)
	expect(t, c.input(), "drain-failed", "desiredDrain=uncordon-"+workerConfig, "!oc adm uncordon")

	// The controller leaves a node alone once it has drained it.
	c.annotate("worker-0", "lastAppliedDrain", "drain-"+workerConfig)
	expect(t, c.input(), "cordoned", "oc adm uncordon")
}

func TestACustomPoolThatSelectsOnlyMasters(t *testing.T) {
	const config, role = "rendered-infra-bbbb", "node-role.kubernetes.io/infra"
	own := files(file("/etc/a", "x"))
	c := healthy()
	c.Add(machineConfig("50-own", "infra", own), rendered(config, own))
	c.addPool("infra", config, "50-own")
	expect(t, c.input(), "")
	c.node("master-0").Set("", "metadata", "labels", role)
	expect(t, c.input(), "two-pools", "its config reaches no node", "Pool master: master-0")
	c.addNode("infra-0", "infra", config)
	expect(t, c.input(), "")

	// Nothing is lost where the pool adds nothing to the workers' config.
	plain, same := healthy(), strings.Replace(workerConfig, "worker", "infra", 1)
	plain.Add(rendered(same, files()))
	plain.addPool("infra", same)
	plain.node("master-0").Set("", "metadata", "labels", role)
	expect(t, plain.input(), "")
}

func TestANewNodeIsGivenTimeToStart(t *testing.T) {
	aged := func(age time.Duration, status string) cluster {
		c := healthy()
		created, err := time.Parse(time.RFC3339, c.Stored()[0].Str("metadata", "creationTimestamp"))
		if err != nil {
			t.Fatal(err)
		}
		beat := created.Add(age).Format(time.RFC3339)
		ready := map[string]any{"type": "Ready", "status": status, "lastHeartbeatTime": beat}
		c.node("worker-0").Set([]any{ready}, "status", "conditions")
		return c
	}
	expect(t, aged(time.Minute, "False").input(), "updating", "New, and not ready yet: worker-0")
	expect(t, aged(15*time.Minute, "False").input(), "not-ready")
	expect(t, aged(time.Minute, "Unknown").input(), "not-ready")
	expect(t, folder(aged(time.Minute, "False").bundle()), "not-ready")
}

func TestRebootingTheOnlyMasterTakesTheAPIDown(t *testing.T) {
	for count, phrase := range map[int]string{1: "API is down", 3: "!API is down"} {
		c := healthy()
		c.pool("master").Set(count, "status", "machineCount")
		c.degrade("master-0", `content mismatch for file "`+proxyFile+`"`)
		expect(t, c.input(), "drift", phrase)
	}
}
