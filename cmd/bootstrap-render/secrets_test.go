package main

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const marker = "SECRETMARK12"

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// asset is a file of the installer's folder.
type asset struct{ path, text string }

func pullSecretOf(value string) asset {
	return asset{"manifests/openshift-config-secret-pull-secret.yaml", `apiVersion: v1
kind: Secret
metadata: {name: pull-secret, namespace: openshift-config}
type: kubernetes.io/dockerconfigjson
data:
  .dockerconfigjson: ` + value + "\n"}
}

func configOf(spec string) asset {
	return asset{"openshift/secret.yaml", fixture.MachineConfig("50-secret", "worker", spec)}
}

func passwordHashOf(hash string) asset {
	return configOf(fixture.Ignition("passwd: {users: [{name: core, passwordHash: " + hash + "}]}"))
}

func proxyOf(url string) asset {
	proxy := fixture.New("config.openshift.io/v1", "Proxy", "cluster")
	proxy.Set(url, "spec", "httpProxy").Set(url, "status", "httpProxy")
	return asset{"manifests/cluster-proxy-01-config.yaml", proxy.YAML()}
}

// soundSecrets has the marker in every kind of secret.
func soundSecrets() []asset {
	const (
		unit  = `systemd: {units: [{name: a.service, contents: "[Service]\nExecStart=/a --token ` + marker + `"}]}`
		luks  = "storage: {luks: [{name: a, device: /dev/b, keyFile: {source: 'data:," + marker + "'}}]}"
		iscsi = "rd.iscsi.password=" + marker
	)
	return []asset{
		pullSecretOf(encoded(`{"auths":{"a.example.com":{"auth":"` + marker + `"}}}`)),
		passwordHashOf("'$6$salt$" + marker + "'"),
		configOf(fixture.OneFile("/etc/a", "data:;base64,"+encoded("-----BEGIN PRIVATE KEY-----\n"+marker+"\n"))),
		configOf(fixture.Ignition(luks)),
		configOf(fixture.OneFile("/etc/a", "https://user:"+marker+"@example.com/a")),
		configOf(strings.Replace(fixture.OneFile("/etc/a", "data:,"+marker), "0644", "0600", 1)),
		configOf(fixture.Ignition(unit)),
		// An argument that is given twice, or has a space, draws a finding.
		configOf("kernelArguments: [" + iscsi + ", " + iscsi + ", 'a netroot=iscsi:u:" + marker + "@b']"),
		proxyOf("http://user:" + marker + "@proxy.example.com"),
	}
}

func malformedSecrets() []asset {
	all := []asset{configOf("config: " + marker), proxyOf("://user:" + marker + "@%")}
	for _, value := range []string{
		marker + "!", encoded(`{"auths":` + marker), encoded(marker),
		"[" + marker + "]", "*" + marker, `"` + marker, "!!int " + marker,
	} {
		all = append(all, pullSecretOf(value))
	}
	for _, hash := range []string{"[" + marker + "]", "{" + marker + ": 1}", "!!binary " + marker + "!"} {
		all = append(all, passwordHashOf(hash))
	}
	for _, source := range []string{
		"data:;base64," + marker + "!", "data:," + marker + " %zz", marker, "data:" + marker,
	} {
		all = append(all, configOf(fixture.OneFile("/etc/a.key", source)))
	}
	return all
}

func TestNoMessageHoldsASecret(t *testing.T) {
	plain, before := fixture.Assets("plain"), t.TempDir()
	call(installArgs(t, "render", plain, "--dest-dir", before)...).want(t, exitDone)
	dump := fixture.Install(plain, "4.20").Dump()
	sound := soundSecrets()
	for i, file := range slices.Concat(sound, malformedSecrets()) {
		assets, after := fixture.With(plain, file.path, file.text), t.TempDir()
		rendered := call(installArgs(t, "render", assets, "--dest-dir", after, "-o", "json")...)
		all := []outcome{
			rendered, callWith(file.text, "check", "-"), callWith(dump+"---\n"+file.text, "sync", "--cluster", "-"),
			callWith(dump, installArgs(t, "verify", assets, "--cluster", "-")...),
			call("diff", before, after), call("diff", after, before, "-o", "json"), call("plan", before, after),
			call("show", after), call("show", after, "-o", "json"),
		}
		for _, name := range []string{"/var/lib/kubelet/config.json", "/etc/probe/proxy.env", "/etc/a", "a.service"} {
			all = append(all, call("show", after, name))
		}
		for _, o := range all {
			if said := o.stdout + o.stderr; strings.Contains(said, marker) || strings.Contains(said, encoded(marker)) {
				t.Errorf("%s\nleaks in:\n%s", file.text, said)
			}
		}
		if i < len(sound) {
			rendered.want(t, exitDone)
			call("diff", before, after, "--show-secrets").want(t, exitDiffers, marker)
			wantSecretsPrivate(t, after)
		}
	}
}

func wantSecretsPrivate(t *testing.T, dir string) {
	t.Helper()
	for name, file := range fixture.Load(dir) {
		isInFile := func(text string) bool { return strings.Contains(string(file.Data), text) }
		info, err := os.Stat(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		holdsSecret := slices.ContainsFunc([]string{marker, "config.json\n", ".dockerconfigjson"}, isInFile)
		if holdsSecret && info.Mode() != 0o600 {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
}
