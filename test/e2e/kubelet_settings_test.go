//go:build e2e

package e2e

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// confined runs a command with no network, and with nothing of the machine's that a kubelet would write to.
const confined = `set -e
for folder in /run /var/lib /var/log /usr/libexec; do mount -t tmpfs none $folder; done
for folder in /proc/sys $(findmnt -Rno TARGET -l /sys/fs/cgroup); do
	mount --rbind $folder $folder && mount -o remount,bind,ro $folder
done
ip link set lo up
exec "$@"`

// TestTheKubeletAgreesWithCheck starts a kubelet on each case. It gets as far as the container manager,
// which checks the last of the settings and then finds that it cannot set up the node.
func TestTheKubeletAgreesWithCheck(t *testing.T) {
	socket := serveEmptyRuntime(t)
	ask := func(t *testing.T, c fixture.ReaderCase, root string) (bool, string) {
		t.Parallel()
		flags := writeKubeletConfig(t, c, root)
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		defer cancel()
		args := append([]string{
			"--mount", "--net", "sh", "-c", confined, "sh", "kubelet", "--fail-swap-on=false",
			"--hostname-override=a", "--container-runtime-endpoint=unix://" + socket,
		}, flags...)
		output, _ := exec.CommandContext(ctx, "unshare", args...).CombinedOutput()
		said := string(output)
		started := strings.Contains(said, "Started kubelet") && !strings.Contains(said, "invalid Node Allocatable")
		return !started, said[max(0, len(said)-1500):]
	}
	agree(t, "kubelet", []string{finding.CodeKubeletSetting, finding.CodeUnloadableConfig}, ask)
}

// writeKubeletConfig sets a kubelet up as a node of release 4.21 does, and returns its flags.
func writeKubeletConfig(t *testing.T, c fixture.ReaderCase, root string) []string {
	config := fixture.Object{
		"apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration",
		"protectKernelDefaults": true, "serializeImagePulls": false, "failCgroupV1": false,
		"authentication": fixture.Object{"webhook": fixture.Object{"enabled": false}},
		"authorization":  fixture.Object{"mode": "AlwaysAllow"},
	}
	maps.Copy(config, c.Kubelet)
	file := filepath.Join(root, "etc/kubernetes/kubelet.conf")
	dropins := filepath.Join(root, "etc/openshift/kubelet.conf.d")
	must(t, os.MkdirAll(dropins, 0o755))
	if _, isReplaced := c.Files["/etc/kubernetes/kubelet.conf"]; !isReplaced {
		file = saved(t, config.YAML())
	}
	reserve := func(resource, byDefault string) string {
		return cmp.Or(config.Str("systemReserved", resource), byDefault)
	}
	reserves := fmt.Sprintf("cpu=%s,memory=%s", reserve("cpu", "500m"), reserve("memory", "1Gi"))
	return []string{"--config=" + file, "--config-dir=" + dropins, "--system-reserved=" + reserves}
}

// serveEmptyRuntime answers a kubelet's gRPC calls with empty messages, but for the runtime's version and readiness.
func serveEmptyRuntime(t *testing.T) (socket string) {
	socket = filepath.Join(t.TempDir(), "cri")
	listener, err := net.Listen("unix", socket)
	must(t, err)
	answer := func(w http.ResponseWriter, r *http.Request) {
		var message []byte
		switch path.Base(r.URL.Path) {
		case "Version":
			message = []byte("\x0a\x050.1.0\x12\x01a\x1a\x011\x22\x02v1")
		case "Status":
			message = []byte("\x0a\x24\x0a\x10\x0a\x0cRuntimeReady\x10\x01\x0a\x10\x0a\x0cNetworkReady\x10\x01")
		}
		w.Header().Set("Content-Type", "application/grpc")
		w.Header().Set(http.TrailerPrefix+"Grpc-Status", "0")
		_, _ = w.Write(append([]byte{0, 0, 0, 0, byte(len(message))}, message...))
	}
	server := &http.Server{Handler: http.HandlerFunc(answer), Protocols: new(http.Protocols)}
	server.Protocols.SetUnencryptedHTTP2(true)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return socket
}
