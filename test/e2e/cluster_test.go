//go:build e2e

package e2e

import (
	"bytes"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestLiveCluster(t *testing.T) {
	s := newServer(t)
	s.start()
	const name = "proxy-and-trust"
	probe := "--templates=" + fixture.ProbeTemplates()
	out := fixture.Load(rendered(t, "4.20", name, probe))
	cluster := fixture.Install(fixture.Assets(name), "4.20")
	names := make([]string, 0, 2)
	for _, pool := range []string{"master", "worker"} {
		object := fixture.Parse(out["mcs/machine-pools/"+pool+".yaml"].Data)[0]
		names = append(names, object.Str("spec", "configuration", "name"))
	}
	s.create(slices.Collect(maps.Values(cluster)))
	admin := "--kubeconfig=" + s.kubeconfig("admin")

	want(t, exec.Command(program, "sync", admin, probe), 0, names...)
	want(t, install(t, "verify", "4.20", name, admin, probe), 0, append(names, "agree")...)

	noProxy := cluster["Proxy cluster"].Str("status", "noProxy") + ",10.9.0.0/16"
	want(t, s.kubectl("patch", "proxy", "cluster", "--type=merge", `--patch={"status":{"noProxy":"`+noProxy+`"}}`), 0)
	want(t, install(t, "verify", "4.20", name, admin, probe), 1,
		"Proxy cluster: status.noProxy gained 10.9.0.0/16, "+
			"which changes /etc/probe/proxy.env in pools master and worker\n")

	want(t, exec.Command(program, "sync", "--kubeconfig", s.kubeconfig("viewer"), probe), 2,
		"cluster:openshift-config/secrets", "could not be read", "forbidden")
	s.validatePods()
}

// validatePods submits every form of every static pod.
func (s *server) validatePods() {
	addons := "--addons=" + fixture.Path("examples", "addons.yaml")
	_, standalone, _ := strings.Cut(fixture.Text("testdata", "golden", "4.4", "etcd-unmanaged.txtar"), ".yaml --\n")
	pods := fixture.Parse([]byte(standalone))
	for _, out := range []string{
		rendered(s.T, "4.4", "plain"), rendered(s.T, "4.20", "platform-baremetal-dual-stack", addons),
		rendered(s.T, "4.20", "platform-gcp-cluster-dns"), rendered(s.T, "4.20", "topology-single-node", addons),
	} {
		for name, file := range fixture.Load(out) {
			if strings.HasSuffix(name, ".yaml") && bytes.Contains(file.Data, []byte("\nkind: Pod\n")) {
				pods = append(pods, fixture.Parse(file.Data)...)
			}
		}
	}
	if len(pods) != 12 {
		s.Errorf("found %d pods", len(pods))
	}
	s.create(pods, "--dry-run=server", "--validate=strict")
}
