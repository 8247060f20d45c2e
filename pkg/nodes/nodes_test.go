package nodes_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/nodes"
)

// TestMain lets this program stand in for "oc proxy". The end-to-end tests use a real API server.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "oc" {
		os.Exit(m.Run())
	}
	listener, err := net.Listen("unix", strings.TrimPrefix(os.Args[3], "--unix-socket="))
	if err != nil {
		os.Exit(1)
	}
	fmt.Println("listening")
	_ = http.Serve(listener, fakeAPI(strings.TrimPrefix(os.Args[1], "--kubeconfig="))) // it is killed
}

// fakeAPI adds each patch to the kubeconfig's file, where the test finds it.
func fakeAPI(kubeconfig string) http.Handler {
	api := http.NewServeMux()
	api.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if token, _ := os.ReadFile(kubeconfig); string(token) == "expired" {
			w.WriteHeader(http.StatusUnauthorized)
		}
	})
	api.HandleFunc("GET /api/v1/nodes", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"items": [{"metadata": {"name": "guarded"}},
			{"metadata": {"name": "a", "labels": {"zone": "1"}}, "spec": {"unschedulable": true}}]}`)
	})
	api.HandleFunc("PATCH /api/v1/nodes/guarded", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"message": "a webhook refuses it"}`, http.StatusForbidden)
	})
	api.HandleFunc("PATCH /api/v1/nodes/a", func(_ http.ResponseWriter, r *http.Request) {
		patch, _ := io.ReadAll(r.Body)
		_ = os.WriteFile(kubeconfig, patch, 0o600) // the test sees a failure
	})
	return api
}

func TestApply(t *testing.T) {
	dir := t.TempDir()
	self, _ := os.Executable()
	if err := os.Symlink(self, filepath.Join(dir, "oc")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	yes, no := true, false
	type labels = map[string]string
	for _, c := range []struct {
		rule          string
		node          manifests.NodeSettings
		dryRun        bool
		before, after string
		outcome       string
	}{
		{
			rule:    "only what differs is sent",
			node:    manifests.NodeSettings{Name: "a", Schedulable: &yes, Labels: labels{"zone": "1", "rack": ""}},
			after:   `{"metadata":{"labels":{"rack":""}},"spec":{"unschedulable":false}}`,
			outcome: "changed [schedulable=true rack=]",
		},
		{
			rule: "a node that is right gets no patch", outcome: "unchanged []",
			node: manifests.NodeSettings{Name: "a", Schedulable: &no, Labels: labels{"zone": "1"}},
		},
		{
			rule: "a dry run sends nothing", dryRun: true, outcome: "changed [zone=2]",
			node: manifests.NodeSettings{Name: "a", Labels: labels{"zone": "2"}},
		},
		{
			rule: "a refusal is final", outcome: "failed [zone=2] a webhook refuses it",
			node: manifests.NodeSettings{Name: "guarded", Labels: labels{"zone": "2"}},
		},
		{
			rule: "a node that never joins fails", outcome: "failed [] it did not register",
			node: manifests.NodeSettings{Name: "absent", Schedulable: &yes},
		},
		{
			rule: "refused credentials fail at once", before: "expired", after: "expired",
			node: manifests.NodeSettings{Name: "a", Schedulable: &yes}, outcome: "failed [] the API refuses",
		},
	} {
		kubeconfig := filepath.Join(dir, "kubeconfig")
		if err := os.WriteFile(kubeconfig, []byte(c.before), 0o600); err != nil {
			t.Fatal(err)
		}
		opts := nodes.Options{Kubeconfig: kubeconfig, DryRun: c.dryRun, NodeWait: time.Nanosecond}
		outcomes, err := nodes.Apply(t.Context(), &manifests.Addons{Nodes: []manifests.NodeSettings{c.node}}, opts)
		if err != nil {
			t.Fatalf("%s: %v", c.rule, err)
		}
		got := fmt.Sprintf("%s %v %s", outcomes[0].State, outcomes[0].Changes, outcomes[0].Reason)
		if after, _ := os.ReadFile(kubeconfig); !strings.HasPrefix(got, c.outcome) || string(after) != c.after {
			t.Errorf("%s: got %q, and the patch %s", c.rule, got, after)
		}
	}
}
