//go:build e2e

package e2e

import (
	"html/template"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// These tests hand our output to the programs that read it on a node.

const ignitionProgram = "/usr/lib/dracut/modules.d/30ignition/ignition"

// Debian's Ignition reads specs up to 3.3.
func TestIgnitionWritesTheServedConfig(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("Ignition's files stage sets owners and adds users, and so needs root")
	}
	out := rendered(t, "4.20", "mc-files-and-units", "--addons", fixture.Path("examples", "addons.yaml"))
	kubeconfig := fixture.Path("examples", "node-kubeconfig")
	served, err := exec.Command(program, "ignition", out, "--pool=master", "--spec=3.2.0",
		"--node-kubeconfig", kubeconfig).Output()
	must(t, err)
	// The scratch root has no SELinux policy, so nothing is relabelled.
	dir := fixture.Save(fixture.With(nil, "config.ign", string(served),
		"root/etc/selinux/config", "SELINUXTYPE=targeted\n", "root/etc/passwd", "", "root/etc/group", "",
		"root/home/.made", ""), t.TempDir())
	must(t, os.Chmod(filepath.Dir(dir), 0o755)) // the SSH keys are written as the user core
	must(t, os.Symlink("/bin/true", filepath.Join(dir, "setfiles")))
	env := []string{
		"IGNITION_CONFIG_FILE=config.ign", "IGNITION_SYSTEM_CONFIG_DIR=" + dir, "PATH=" + dir + ":" + os.Getenv("PATH"),
	}
	root := filepath.Join(dir, "root")
	for _, stage := range []string{"fetch-offline", "files"} {
		want(t, command(dir, env, ignitionProgram, "-platform=file", "-stage="+stage, "-root="+root, "-log-to-stdout",
			"-config-cache=cache", "-state-file=state", "-neednet=neednet"), 0, "finished successfully")
	}
	written := fixture.Load(filepath.Join(root, "etc"))
	for name, content := range map[string]string{
		"kubernetes/kubelet.conf":        shown(t, out, "/etc/kubernetes/kubelet.conf"),
		"systemd/system/kubelet.service": shown(t, out, "kubelet.service"),
		"kubernetes/kubeconfig":          fixture.Text("examples", "node-kubeconfig"),
	} {
		if written[name] == nil || string(written[name].Data) != content {
			t.Errorf("/etc/%s is not as it was served", name)
		}
	}
	want(t, command(root, nil, "grep", "-r", "ssh-", "home/core/.ssh"), 0)
	want(t, command(root, nil, "grep", "-r", "enable kubelet.service", "etc/systemd/system-preset"), 0)
}

func TestPodmanLoadsRegistriesAndPolicy(t *testing.T) {
	dir := t.TempDir()
	env := podmanStorage(t, dir)
	// The pull is from a folder that is not there: podman has loaded both files by the time that it says so.
	pull := func(registries, policy string) string {
		env := append(slices.Clone(env), "CONTAINERS_REGISTRIES_CONF="+saved(t, registries))
		want(t, command(dir, env, "podman", "info"), 0)
		return want(t, command(dir, env, "podman", "pull", "--signature-policy", saved(t, policy), "dir:"+dir), 125)
	}
	var registries string
	for name := range strings.FieldsSeq("plain mirrors-digest mirrors-mixed registries-allowed registries-blocked") {
		out := rendered(t, "4.20", name)
		registries = shown(t, out, "/etc/containers/registries.conf")
		said := pull(registries, shown(t, out, "/etc/containers/policy.json"))
		if !regexp.MustCompile(`manifest.json|rejected by policy`).MatchString(said) {
			t.Errorf("%s: %s", name, said)
		}
	}
	if said := pull(registries, `{"default": [{"type": "banana"}]}`); !strings.Contains(said, "invalid policy") {
		t.Errorf("a bad policy passed: %s", said)
	}
}

func TestKeepalivedAcceptsItsConfig(t *testing.T) {
	out := fixture.Load(rendered(t, "4.20", "platform-baremetal-dual-stack"))
	text := string(out["baremetal/static-pod-resources/keepalived/keepalived.conf.tmpl"].Data)
	conf, err := template.New("conf").Option("missingkey=error").Parse(text)
	must(t, err)
	// The test of a config sends nothing, but wants an interface that exists and has multicast.
	links, err := net.Interfaces()
	must(t, err)
	link := slices.IndexFunc(links, func(i net.Interface) bool { return i.Flags&net.FlagMulticast != 0 })
	if link < 0 {
		t.Skip("this machine has no interface that VRRP can use")
	}
	// These are the names and types that runtimecfg gives a template.
	type values = map[string]any
	family := func(network string, mask int, routerID uint8, unicast bool) values {
		return values{
			"VRRPInterface": links[link].Name, "NonVirtualIP": network + "2", "EnableUnicast": unicast,
			"LBConfig": values{"Backends": []values{{"Address": network + "10"}, {"Address": network + "11"}}},
			"Cluster": values{
				"Name": "demo", "APIVIP": network + "5", "VIPNetmask": mask, "APIVirtualRouterID": routerID,
			},
		}
	}
	for _, unicast := range []bool{true, false} {
		var filled strings.Builder
		families := []values{family("192.0.2.", 32, 14, unicast), family("2001:db8::", 128, 15, unicast)}
		must(t, conf.Execute(&filled, values{"Configs": families}))
		for _, line := range []string{"virtual_router_id 14\n", "auth_pass demo_api\n", "192.0.2.5/32 label vip\n"} {
			if !strings.Contains(filled.String(), line) {
				t.Errorf("no %q in\n%s", line, &filled)
			}
		}
		check := func(text string) *exec.Cmd {
			return exec.Command("keepalived", "--config-test", "--use-file", saved(t, text))
		}
		want(t, check(filled.String()), 0)
		want(t, check(strings.ReplaceAll(filled.String(), "advert_int", "advert")), 5, "Unknown keyword")
	}
}
