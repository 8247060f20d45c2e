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

// secretsIn returns manifests with the marker in every kind of secret, by the file that holds each.
func secretsIn() (sound, malformed [][2]string) {
	const pullFile, mcFile, proxyFile = "manifests/openshift-config-secret-pull-secret.yaml", "openshift/secret.yaml", "manifests/cluster-proxy-01-config.yaml"
	pull := func(value string) [2]string {
		return [2]string{pullFile, "apiVersion: v1\nkind: Secret\nmetadata: {name: pull-secret, namespace: openshift-config}\ntype: kubernetes.io/dockerconfigjson\ndata:\n  .dockerconfigjson: " + value + "\n"}
	}
	mc := func(spec string) [2]string {
		return [2]string{mcFile, fixture.MachineConfig("50-secret", "worker", spec)}
	}
	user := func(hash string) [2]string {
		return mc(fixture.Ignition("passwd: {users: [{name: core, passwordHash: " + hash + "}]}"))
	}
	proxy := func(url string) [2]string {
		return [2]string{proxyFile, fixture.New("config.openshift.io/v1", "Proxy", "cluster").Set(url, "spec", "httpProxy").Set(url, "status", "httpProxy").YAML()}
	}
	sound = [][2]string{
		pull(encoded(`{"auths":{"a.example.com":{"auth":"` + marker + `"}}}`)),
		user("'$6$salt$" + marker + "'"),
		mc(fixture.OneFile("/etc/tls.pem", "data:;base64,"+encoded("-----BEGIN PRIVATE KEY-----\n"+marker+"\n"))),
		mc(fixture.Ignition("storage: {luks: [{name: a, device: /dev/sdb, keyFile: {source: 'data:," + marker + "'}}]}")),
		mc(fixture.OneFile("/etc/a", "https://user:"+marker+"@example.com/a")),
		proxy("http://user:" + marker + "@proxy.example.com"),
	}
	malformed = [][2]string{
		pull(marker + "!"), pull(encoded(`{"auths":` + marker)), pull(encoded(marker)), pull("[" + marker + "]"), pull("*" + marker), pull(`"` + marker), pull("!!int " + marker),
		user("[" + marker + "]"), user("{" + marker + ": 1}"), user("!!binary " + marker + "!"),
		mc(fixture.OneFile("/etc/a.key", "data:;base64,"+marker+"!")), mc(fixture.OneFile("/etc/a.key", "data:,"+marker+" %zz")), mc(fixture.OneFile("/etc/a.key", marker)),
		mc(fixture.OneFile("/etc/a.key", "data:"+marker)), mc("config: " + marker), proxy("://user:" + marker + "@%"),
	}
	return sound, malformed
}

func TestNoMessageHoldsASecret(t *testing.T) {
	plain, before := fixture.Assets("plain"), t.TempDir()
	call(installArgs(t, "render", plain, "--dest-dir", before)...).want(t, exitDone)
	dump := fixture.Install(plain, "4.20").Dump()
	sound, malformed := secretsIn()
	for i, file := range slices.Concat(sound, malformed) {
		assets, after := fixture.With(plain, file[0], file[1]), t.TempDir()
		rendered := call(installArgs(t, "render", assets, "--dest-dir", after, "-o", "json")...)
		all := []outcome{
			rendered, callWith(file[1], "check", "-"), callWith(dump+"---\n"+file[1], "sync", "--cluster", "-"),
			callWith(dump, installArgs(t, "verify", assets, "--cluster", "-")...),
			call("diff", before, after), call("diff", after, before, "-o", "json"), call("plan", before, after), call("show", after),
		}
		for _, path := range []string{"/var/lib/kubelet/config.json", "/etc/tls.pem", "/etc/probe/proxy.env", "/etc/a"} {
			all = append(all, call("show", after, path))
		}
		for _, o := range all {
			if said := o.stdout + o.stderr; strings.Contains(said, marker) || strings.Contains(said, encoded(marker)) {
				t.Errorf("%s\nleaks in:\n%s", file[1], said)
			}
		}
		if i >= len(sound) {
			continue
		}
		// The marker did reach the render, and only private files hold it.
		rendered.want(t, exitDone)
		call("diff", before, after, "--show-secrets").want(t, exitDiffers, marker)
		for name, written := range fixture.Load(after) {
			text := string(written.Data)
			if info, _ := os.Stat(filepath.Join(after, name)); (strings.Contains(text, marker) || strings.Contains(text, "config.json\n") || strings.Contains(text, ".dockerconfigjson")) && info.Mode() != 0o600 {
				t.Errorf("%s has mode %v", name, info.Mode())
			}
		}
	}
}
