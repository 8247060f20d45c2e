//go:build e2e

package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func addonsFor(t *testing.T, names ...string) string {
	t.Helper()
	text := "apiVersion: bootstrap-render/v1\nkind: Addons\nnodes:\n"
	for _, name := range names {
		text += "- {name: " + name + ", schedulable: false, labels: {region: infra}}\n"
	}
	return saved(t, text)
}

func (s *server) register(names ...string) {
	var nodes []fixture.Object
	for _, name := range names {
		labels := map[string]any{"region": "old", "kept": "yes"}
		nodes = append(nodes, fixture.New("v1", "Node", name).Set(labels, "metadata", "labels"))
	}
	s.create(nodes)
}

// settled counts the nodes that are as addonsFor wants them.
func (s *server) settled() int {
	said, _ := s.kubectl("get", "nodes",
		"--selector=region=infra,kept=yes", "--field-selector=spec.unschedulable=true", "--output=name").Output()
	return bytes.Count(said, []byte("\n"))
}

func TestNodes(t *testing.T) {
	s := newServer(t)
	kubeconfig, err := os.ReadFile(s.kubeconfig("admin"))
	must(t, err)
	nodes := func(file string, flags ...string) *exec.Cmd {
		args := []string{"nodes", "--addons", file, "--kubeconfig", s.kubeconfig("admin")}
		return exec.Command(program, append(args, flags...)...)
	}
	both := addonsFor(t, "late", "early")
	want(t, nodes(both, "--api-timeout=1s"), 1, "the API was not ready within 1s")

	// The server starts after the command does, and restarts between the two nodes.
	var said bytes.Buffer
	waiting := nodes(both)
	waiting.Stdout, waiting.Stderr = &said, &said
	must(t, waiting.Start())
	t.Cleanup(func() { kill(waiting) })
	s.start()
	s.register("early")
	eventually(t, "the first node", func() bool { return s.settled() == 1 })
	kill(s.api)
	s.start()
	s.register("late")
	err = waiting.Wait()
	if err != nil || s.settled() != 2 || !strings.HasSuffix(said.String(), "2 changed, 0 unchanged\n") {
		t.Fatalf("%v:\n%s", err, said.String())
	}

	versions := func() string {
		return want(t, s.kubectl("get", "nodes", "--output=jsonpath={.items[*].metadata.resourceVersion}"), 0)
	}
	before := versions()
	want(t, nodes(both), 0, "nothing changed")
	if versions() != before {
		t.Error("a second run wrote to a node")
	}

	many := make([]string, 500)
	for i := range many {
		many[i] = "worker-" + strconv.Itoa(i)
	}
	s.register(many...)
	want(t, nodes(addonsFor(t, many...), "--dry-run"), 0, "500 would change")
	if s.settled() != 2 {
		t.Error("a dry run wrote to a node")
	}

	// Were any of these tried again, the test would outlast its own time limit.
	as := func(kubeconfig string) *exec.Cmd {
		return nodes(addonsFor(t, "worker-0"), "--kubeconfig", kubeconfig, "--api-timeout=1h", "--node-timeout=1h")
	}
	edited := func(old, with string) string { return saved(t, strings.Replace(string(kubeconfig), old, with, 1)) }
	want(t, as(edited("token: admin", "token: wrong")), 1, "refuses the kubeconfig's credentials")
	want(t, as(edited(", insecure-skip-tls-verify: true", "")), 1, "unknown authority")
	want(t, as(edited("kind: Config", "kind: [")), 2, "not a valid kubeconfig")
	want(t, as(s.kubeconfig("viewer")), 1, `cannot list resource "nodes"`)
	want(t, s.kubectl("create", "clusterrole", "see", "--verb=list", "--resource=nodes"), 0)
	want(t, s.kubectl("create", "clusterrolebinding", "see", "--clusterrole=see", "--user=viewer"), 0)
	want(t, as(s.kubeconfig("viewer")), 1, `cannot patch resource "nodes"`)

	all := nodes(addonsFor(t, append([]string{"never"}, many...)...), "--node-timeout=0")
	start := time.Now()
	want(t, all, 1, "[500/501]", "500 changed, 0 unchanged, 1 failed: never\n")
	t.Logf("500 nodes took %s", time.Since(start))
	if n := s.settled(); n != 502 {
		t.Errorf("%d nodes are settled", n)
	}
	if after, _ := os.ReadFile(s.kubeconfig("admin")); !bytes.Equal(after, kubeconfig) {
		t.Error("the kubeconfig changed")
	}
}
