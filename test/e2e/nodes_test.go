//go:build e2e

package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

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
		nodes = append(nodes, fixture.New("v1", "Node", name).Set(map[string]any{"region": "old", "kept": "yes"}, "metadata", "labels"))
	}
	s.create(nodes)
}

// settled counts the nodes that are as addonsFor wants them.
func (s *server) settled() int {
	said, _ := s.kubectl("get", "nodes", "--selector=region=infra,kept=yes", "--field-selector=spec.unschedulable=true", "--output=name").Output()
	return bytes.Count(said, []byte("\n"))
}

func TestNodes(t *testing.T) {
	s := newServer(t)
	kubeconfig, err := os.ReadFile(s.kubeconfig("admin"))
	must(t, err)
	nodes := func(file string, flags ...string) *exec.Cmd {
		return exec.Command(program, append([]string{"nodes", "--addons", file, "--kubeconfig", s.kubeconfig("admin")}, flags...)...)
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
	if err := waiting.Wait(); err != nil || s.settled() != 2 || !strings.HasSuffix(said.String(), "2 changed, 0 unchanged\n") {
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

	many := make([]string, 200)
	for i := range many {
		many[i] = "worker-" + strconv.Itoa(i)
	}
	s.register(many...)
	want(t, nodes(addonsFor(t, many...), "--dry-run"), 0, "200 would change")
	if s.settled() != 2 {
		t.Error("a dry run wrote to a node")
	}
	want(t, nodes(addonsFor(t, append([]string{"never"}, many...)...), "--node-timeout=2s"), 1, "200 changed, 0 unchanged, 1 failed: never\n")
	if n := s.settled(); n != 202 {
		t.Errorf("%d nodes are settled", n)
	}
	if after, _ := os.ReadFile(s.kubeconfig("admin")); !bytes.Equal(after, kubeconfig) {
		t.Error("the kubeconfig changed")
	}
}
