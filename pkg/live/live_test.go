package live_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/live"
)

// fakeOC answers only with the right kubeconfig. It has a node, a MachineConfig, no streams, and forbids secrets.
const fakeOC = `#!/usr/bin/env bash
[ "$(<"${1#--kubeconfig=}")" = right ] || exit 1
case " $* " in
*" nodes "*) echo '{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "w0"}}' ;;
*" machineconfigs."*)
  echo '{"apiVersion": "machineconfiguration.openshift.io/v1", "kind": "MachineConfig", "metadata": {"name": "a"}}' ;;
*" osimagestreams."*) echo "error: the server doesn't have a resource type" >&2; exit 1 ;;
*" pull-secret "* | *" certificatesigningrequests."*) echo "Error from server (Forbidden)" >&2; exit 1 ;;
esac
`

func TestReadWithAKubeconfigFromAPipe(t *testing.T) {
	dir := t.TempDir()
	kubeconfig := filepath.Join(dir, "kubeconfig")
	if err := os.WriteFile(filepath.Join(dir, "oc"), []byte(fakeOC), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := exec.Command("mkfifo", kubeconfig).Run(); err != nil {
		t.Fatal(err)
	}
	go func() { _ = os.WriteFile(kubeconfig, []byte("right"), 0o600) }() // Read's result shows a failure
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))

	c, err := live.Read(t.Context(), kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	objects, _ := c.Objects()
	if len(objects.Nodes) != 1 || len(objects.MachineConfigs) != 1 {
		t.Errorf("%d nodes and %d MachineConfigs", len(objects.Nodes), len(objects.MachineConfigs))
	}
	said := c.Findings.Error()
	isTold := strings.Contains(said, "cluster:openshift-config/secrets: warning") &&
		strings.Contains(said, "cluster:certificatesigningrequests.certificates.k8s.io: note")
	if len(c.Findings) != 2 || !isTold {
		t.Errorf("findings:\n%v", c.Findings)
	}
}
