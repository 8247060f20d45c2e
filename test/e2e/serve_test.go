//go:build e2e

package e2e

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vincent-petithory/dataurl"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// fetchThroughPointer runs a server and Ignition in a network of their own, with a pointer config like the installer's.
// It returns the config that Ignition ended with, or "" if it failed, and what both programs said.
func fetchThroughPointer(t *testing.T, dir, source, ca string, server ...string) (config, said string) {
	t.Helper()
	const script = `ip link set lo up
"$@" 2>"$WORK/server.log" &
server=$!
until grep -qs 'Launching server' "$WORK/server.log" || ! kill -0 $server; do sleep 0.1; done
"$IGNITION" -platform=file -stage=fetch -root="$WORK" -log-to-stdout \
  -config-cache="$WORK/cache" -state-file="$WORK/state" -neednet="$WORK/neednet"
kill $server
wait $server
echo "the server exits $?"
cat "$WORK/server.log"`
	pointer := fmt.Sprintf(`{"ignition": {"version": "3.2.0", "timeouts": {"httpTotal": 5},
		"config": {"merge": [{"source": %q}]},
		"security": {"tls": {"certificateAuthorities": [{"source": "data:;base64,%s"}]}}}}`,
		source, base64.StdEncoding.EncodeToString([]byte(ca)))
	work := t.TempDir()
	env := []string{
		"WORK=" + work, "IGNITION=" + ignitionProgram, "IGNITION_CONFIG_FILE=" + saved(t, pointer),
		"IGNITION_SYSTEM_CONFIG_DIR=" + work,
	}
	args := append([]string{"unshare", "--map-root-user", "--net", "sh", "-c", script, "sh"}, server...)
	said = want(t, command(dir, env, args...), 0, "Launching server on ", "the server exits 0")
	cached, _ := os.ReadFile(filepath.Join(work, "cache")) // there is none after a failure
	return string(cached), said
}

func TestIgnitionFetchesThroughAPointerConfig(t *testing.T) {
	t.Parallel()
	out := rendered(t, "4.20", "mc-files-and-units")
	configs := fixture.RenderedNames(filepath.Join(out, "mcs"))
	master, worker := configs[0], configs[1]
	cert, key := fixture.Certificate()
	otherCA, _ := fixture.Certificate()
	// HyperShift keeps these three beside the render.
	dir := fixture.Save(fixture.With(nil, "tls.crt", cert, "tls.key", key,
		"kubeconfig", fixture.Text("examples", "node-kubeconfig")), filepath.Join(out, "mcs"))
	with := func(args ...string) []string { return append(args, "--cert=tls.crt", "--key=tls.key") }
	serve := with(program, "serve", out, "--node-kubeconfig=kubeconfig")
	standIn := with(program, "bootstrap", "--server-basedir=.", "--bootstrap-kubeconfig=kubeconfig")
	for name, c := range map[string]struct {
		server                   []string
		source, ca, config, said string
	}{
		"serve":      {serve, "https://127.0.0.1:22623/config/worker", cert, worker, `User-Agent:"Ignition/`},
		"another CA": {serve, "https://127.0.0.1:22623/config/worker", otherCA, "", "unknown authority"},
		"stand-in":   {standIn, "https://127.0.0.1:22623/config/master", cert, master, `Pool "master" requested by`},
		"plain port": {standIn, "http://127.0.0.1:22624/config/master", cert, master, "can read the pull secret"},
		"no workers": {standIn, "https://127.0.0.1:22623/config/worker", cert, "", "refusing to serve"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config, said := fetchThroughPointer(t, dir, c.source, c.ca, c.server...)
			isWanted := strings.Contains(config, c.config) && (config == "") == (c.config == "")
			if !isWanted || !strings.Contains(said, c.said) {
				t.Fatalf("want %q and the config %q, got %.100s:\n%s", c.said, c.config, config, said)
			}
			if c.config == "" {
				return
			}
			got := contentIn(t, config, "/etc/kubernetes/kubeconfig")
			if got != fixture.Text("examples", "node-kubeconfig") {
				t.Errorf("Ignition has another kubeconfig:\n%s", got)
			}
		})
	}
}

func contentIn(t *testing.T, config, path string) string {
	t.Helper()
	for _, item := range fixture.Parse([]byte(config))[0].List("storage", "files") {
		if file := fixture.Object(item.(map[string]any)); file.Str("path") == path {
			content, err := dataurl.DecodeString(file.Str("contents", "source"))
			must(t, err)
			return string(content.Data)
		}
	}
	return ""
}
