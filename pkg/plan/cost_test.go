package plan_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/plan"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func planOf(t *testing.T, release, spec string, more ...fixture.Object) plan.Pool {
	t.Helper()
	from, to := change(t, release, spec, more...)
	return between(t, from, to)
}

func chronyPolicy(path string) fixture.Object {
	return settings("nodeDisruptionPolicy: {files: [{path: " + path +
		", actions: [{type: Restart, restart: {serviceName: chronyd.service}}]}]}")
}

func TestCostsAndRefusals(t *testing.T) {
	blocked := fixture.OneFile("/etc/containers/registries.conf",
		"data:,%5B%5Bregistry%5D%5D%0Alocation%3D%22a.b%22%0Ablocked%3Dtrue")
	storage := func(section string) string { return fixture.Ignition("storage: {" + section + "}") }
	users := func(user string) string { return fixture.Ignition("passwd: {users: [{" + user + "}]}") }
	for _, c := range []struct{ spec, cost, steps, refused string }{
		{file("/var/lib/kubelet/config.json"), "none", "", ""},
		{users("name: core, sshAuthorizedKeys: [a]"), "none", "", ""},
		{file("/etc/containers/policy.json"), "reload", "reload-service crio.service, ", ""},
		{file("/etc/chrony.d/a.conf"), "restart", "restart-service chronyd.service, ", ""},
		{blocked, "drain", "drain, reload-service crio.service, ", ""},
		{file("/etc/chrony.dx"), "reboot", "drain, reboot, ", ""},
		{"kernelArguments: [nosmt]", "reboot", "drain, reboot, ", ""},
		{"fips: true", "none", "", "spec.fips"},
		{storage("disks: [{device: /dev/sdb}]"), "none", "", "spec.config.storage.disks"},
		{storage("filesystems: [{device: /dev/sdb, format: xfs}]"), "none", "", "spec.config.storage.filesystems"},
		{users("name: bob"), "none", "", "spec.config.passwd.users[bob]"},
	} {
		got := planOf(t, "4.20", c.spec, chronyPolicy("/etc/chrony.d"))
		refused, _, _ := strings.Cut(strings.Join(got.Errors, ""), ":")
		if got.Cost != c.cost || steps(got) != c.steps+"roll-out" || refused != c.refused {
			t.Errorf("%s: cost %s, steps %s, errors %v", c.spec, got.Cost, steps(got), got.Errors)
		}
		if got.Refused != (c.refused != "") {
			t.Errorf("%s: Refused is %t", c.spec, got.Refused)
		}
	}
}

// The wanted costs are read from each branch's default policies and its daemon.
func TestDefaultsFollowTheRelease(t *testing.T) {
	releases := strings.Fields("4.16 4.17 4.18 4.21 4.22 5.0")
	const userCA = "/etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt"
	for path, costs := range map[string]string{
		userCA:                                        "restart restart restart restart restart restart",
		"/etc/kubernetes/kubelet-ca.crt":              "none    reboot  reboot  reboot  reboot  reboot",
		"/etc/nmstate/openshift/a.yml":                "none    none    none    none    none    none",
		"/etc/containers/registries.d/a/b.yaml":       "reboot  reload  reload  reload  reload  reload",
		"/etc/crio/policies/a.json":                   "reboot  reboot  reload  reload  reload  reload",
		"/etc/kubernetes/credential-providers/a.yaml": "reboot  reboot  reboot  reboot  restart restart",
		"/etc/iri-registry/a":                         "reboot  reboot  reboot  reboot  restart restart",
	} {
		for i, want := range strings.Fields(costs) {
			if got := planOf(t, releases[i], file(path)).Cost; got != want {
				t.Errorf("%s on %s: got %s, want %s", path, releases[i], got, want)
			}
		}
	}
}

func TestAPolicyCountsOn416OnlyWithItsGateAndForOneFile(t *testing.T) {
	const path = "/etc/chrony.d/a.conf"
	on := gates("4.16", "NodeDisruptionPolicy")
	for want, more := range map[string][][]fixture.Object{
		"reboot":  {{chronyPolicy(path)}, {chronyPolicy("/etc/chrony.d"), on}},
		"restart": {{chronyPolicy(path), on}},
	} {
		for _, objects := range more {
			if got := planOf(t, "4.16", file(path), objects...).Cost; got != want {
				t.Errorf("%v: got %s, want %s", objects, got, want)
			}
		}
	}
}

func TestStorageOverridesNeedTheirGate(t *testing.T) {
	disks := fixture.Ignition("storage: {disks: [{device: /dev/sdb}]}")
	overrides := settings("irreconcilableValidationOverrides: {storage: [Disks]}")
	for _, c := range []struct {
		release string
		gates   []string
		refused bool
	}{{"4.20", nil, true}, {"4.20", []string{"IrreconcilableMachineConfig"}, false}, {"5.0", nil, false}} {
		if got := planOf(t, c.release, disks, overrides, gates(c.release, c.gates...)); got.Refused != c.refused {
			t.Errorf("%s with %v: errors %v", c.release, c.gates, got.Errors)
		}
	}
}

func TestOnClusterLayering(t *testing.T) {
	layered := fixture.New(machineAPI, "MachineOSConfig", "worker").Set("worker", "spec", "machineConfigPool", "name")
	const built = "build, drain, reboot, roll-out"
	pullSecret := file("/var/lib/kubelet/config.json")
	for _, c := range []struct{ release, spec, want string }{
		{"4.19", pullSecret, built},
		{"4.20", pullSecret, "reuse-build, roll-out"},
		{"4.20", "extensions: [usbguard]", built},
		{"4.20", "osImageURL: example.com/os" + digest, built},
	} {
		if got := steps(planOf(t, c.release, c.spec, layered)); got != c.want {
			t.Errorf("%s on %s: got %s", c.spec, c.release, got)
		}
	}
	plain := []fixture.Object{rendered("4.20", "worker-a", empty), gates("4.20")}
	without, with := open(t, plain...), open(t, append(plain, layered)...)
	if in, out := steps(between(t, without, with)), steps(between(t, with, without)); in != built ||
		out != "drain, reboot, roll-out" {
		t.Errorf("opting in: %s; opting out: %s", in, out)
	}
}
