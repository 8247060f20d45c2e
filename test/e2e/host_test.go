//go:build e2e

package e2e

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestUnitsPassSystemdAnalyze(t *testing.T) {
	for _, name := range []string{"plain", "platform-openstack", "platform-baremetal-dual-stack"} {
		out := rendered(t, "4.20", name, "--addons", fixture.Path("examples", "addons.yaml"))
		units := fixture.With(nil, "crio.service", "[Service]\nExecStart=/bin/true\n", // the OS has the real one
			"crio.service.d/10-proxy.conf", shown(t, out, "crio.service.d/10-proxy.conf"),
			"kubelet.service", shown(t, out, "kubelet.service"),
			"prepull.service", shown(t, out, "bootstrap-render-prepull-master.service"),
			"nodes.service", string(fixture.Load(out)["bootstrap/bootstrap-render-nodes.service"].Data))
		verify := command(fixture.Save(units, t.TempDir()), nil, "systemd-analyze", "verify", "./crio.service",
			"./kubelet.service", "./prepull.service", "./nodes.service")
		// It only warns of an unknown key, so nothing may be said of our units.
		if said := want(t, verify, 0); regexp.MustCompile(`crio|kubelet|prepull|nodes`).MatchString(said) {
			t.Error(said)
		}
	}
}

// flakyRegistry serves one empty image under every name to user:secret, but only from the third request for it.
func flakyRegistry(t *testing.T) (host string, requests func() int) {
	t.Helper()
	layer := make([]byte, 1024) // an empty tar
	digest := func(blob []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(blob)) }
	config := fmt.Appendf(nil, `{"architecture":%q,"os":"linux","rootfs":{"type":"layers","diff_ids":[%q]}}`,
		runtime.GOARCH, digest(layer))
	const media = "application/vnd.oci.image."
	manifest := fmt.Sprintf(`{"schemaVersion":2,"config":{"mediaType":"%[1]sconfig.v1+json","digest":%q,"size":%d},`+
		`"layers":[{"mediaType":"%[1]slayer.v1.tar","digest":%[4]q,"size":1024}]}`,
		media, digest(config), len(config), digest(layer))
	var (
		lock  sync.Mutex
		asked = map[string]int{}
	)
	registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		lock.Lock()
		defer lock.Unlock()
		switch _, password, _ := r.BasicAuth(); {
		case password != "secret":
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
		case strings.Contains(r.URL.Path, "/absent/"):
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusNotFound)
			_, _ = io.WriteString(w, `{"errors":[{"code":"MANIFEST_UNKNOWN","message":"manifest unknown"}]}`)
		case strings.Contains(r.URL.Path, "/manifests/"):
			asked[r.URL.Path]++
			if asked[r.URL.Path] < 3 || strings.Contains(r.URL.Path, "never") {
				http.NotFound(w, r)
				return
			}
			w.Header().Set("Content-Type", media+"manifest.v1+json")
			_, _ = io.WriteString(w, manifest)
		default:
			_, _ = w.Write(map[string][]byte{digest(layer): layer, digest(config): config}[path.Base(r.URL.Path)])
		}
	}))
	t.Cleanup(registry.Close)
	return registry.Listener.Addr().String(), func() int {
		lock.Lock()
		defer lock.Unlock()
		return asked["/v2/a/manifests/1"]
	}
}

// podmanStorage returns the environment that keeps podman's images under dir.
func podmanStorage(t *testing.T, dir string) []string {
	t.Helper()
	run, err := os.MkdirTemp("/tmp", "podman-") // podman wants this path short
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(run) })
	conf := fmt.Sprintf("[storage]\ndriver = \"vfs\"\ngraphroot = \"%s/graph\"\nrunroot = %q\n", dir, run)
	env := []string{"CONTAINERS_STORAGE_CONF=" + saved(t, conf)}
	if said, err := command(dir, env, "podman", "images").CombinedOutput(); err != nil {
		t.Skipf("podman does not run here: %v: %s", err, said)
	}
	return env
}

func TestPrepullWithPodman(t *testing.T) {
	host, requests := flakyRegistry(t)
	dir := t.TempDir()
	login := base64.StdEncoding.EncodeToString([]byte("user:secret"))
	fixture.Save(fixture.With(nil,
		"registries.conf", fmt.Sprintf("[[registry]]\nlocation = %q\ninsecure = true\n", host),
		"auth.json", fmt.Sprintf(`{"auths":{%q:{"auth":%q}}}`, host, login)), dir)
	env := append(podmanStorage(t, dir), "CONTAINERS_REGISTRIES_CONF="+dir+"/registries.conf",
		"PREPULL_AUTHFILE="+dir+"/auth.json", "PREPULL_DELAY=1", "PREPULL_ATTEMPTS=3")
	prepull := func(images ...string) *exec.Cmd {
		addons := "apiVersion: bootstrap-render/v1\nkind: Addons\n" +
			"prepull: [{pools: [master], images: ['" + strings.Join(images, "', '") + "']}]\n"
		out := rendered(t, "4.20", "plain", "--addons", saved(t, addons))
		unit := shown(t, out, "bootstrap-render-prepull-master.service")
		line := regexp.MustCompile(`(?m)^ExecStart=(.*)$`).FindStringSubmatch(unit)
		args := strings.Fields(line[1])
		for i, file := range args[1:] {
			args[i+1] = saved(t, shown(t, out, file))
		}
		return command(dir, env, args...)
	}
	a, b, never := host+"/a:1", host+"/b:1", host+"/never:1"
	want(t, prepull(a, never, b), 1, "attempt 1 failed, next in 1 s: "+a, "attempt 2 failed, next in 2 s: "+a,
		"pulled: "+a, "pulled: "+b, "gave up after 3 attempts: "+never)
	want(t, prepull(a, b), 0, "present: "+a, "present: "+b)
	absent := host + "/absent:1"
	said := want(t, prepull(absent, a), 1, "not tried again (manifest unknown): "+absent, "present: "+a)
	if strings.Contains(said, "attempt") {
		t.Errorf("an image that does not exist was tried again:\n%s", said)
	}
	if requests() != 3 {
		t.Errorf("the registry was asked %d times", requests())
	}
}

func TestZshCompletes(t *testing.T) {
	completion := saved(t, want(t, exec.Command(program, "completion", "zsh"), 0))
	const script = `compadd() { print -l -- $@ }; source $0
words=(bootstrap-render sync --); CURRENT=3; _bootstrap-render`
	want(t, exec.Command("zsh", "-fc", script, completion), 0, "\n--apply\n")
}
