//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// startAsTheUnitDoes runs the embedded kubelet.service's commands on a config, with its files in a scratch folder.
// The kubelet has no kubeconfig, and so stops once it has validated its flags and its config.
func startAsTheUnitDoes(t *testing.T, out, pool, config string) string {
	t.Helper()
	const script = "/usr/local/bin/bootstrap-render-fit-kubelet"
	dir := t.TempDir()
	paths := strings.NewReplacer(script, saved(t, shownIn(t, out, pool, script)),
		"/etc/kubernetes/kubelet.conf", saved(t, config),
		"/etc/", dir+"/", "/run/", dir+"/", "/var/", dir+"/", "\\\n", "")
	unit := paths.Replace(shownIn(t, out, pool, "kubelet.service"))
	commands := "set -ae; KUBELET_LOG_LEVEL=0\n" + shownIn(t, out, pool, "/etc/node-sizing-enabled.env") +
		shownIn(t, out, pool, "/etc/kubernetes/kubelet-role.env")
	for _, line := range regexp.MustCompile(`(?m)^ExecStart(?:Pre)?=(.*)$`).FindAllStringSubmatch(unit, -1) {
		commands += "\n" + line[1]
	}
	must(t, os.Mkdir(dir+"/pki", 0o700))
	return want(t, exec.Command("bash", "-c", commands+" --root-dir="+dir+" --cert-dir="+dir+"/pki"), 1)
}

func TestAPlainKubeletTakesTheEmbeddedUnitAndEachConfig(t *testing.T) {
	loaded := regexp.MustCompile(`unable to load client CA file|unable to load bootstrap kubeconfig`)
	complaint := regexp.MustCompile(`(?i)strict decoding|lenient|failed to (load|validate|merge)`)
	check := func(release, name string, pools ...string) (out, config string) {
		out = rendered(t, release, name)
		for _, pool := range pools {
			config = shownIn(t, out, pool, "/etc/kubernetes/kubelet.conf")
			said := startAsTheUnitDoes(t, out, pool, config)
			if !loaded.MatchString(said) || complaint.MatchString(said) {
				t.Errorf("%s, %s, %s: %s", release, name, pool, said)
			}
		}
		return out, config
	}
	for name := range strings.FieldsSeq(
		"kubelet-basic kubelet-tuned kubelet-tls kubelet-auto-sizing node-latency tls-modern") {
		check("4.20", name, "master", "worker")
	}
	check("4.16", "plain", "worker") // its config is JSON
	out, config := check("4.20", "plain", "master", "worker")
	bad := fixture.Parse([]byte(config))[0].Set(-1, "maxPods").YAML()
	if said := startAsTheUnitDoes(t, out, "worker", bad); !complaint.MatchString(said) {
		t.Errorf("a bad config passed: %s", said)
	}
}
