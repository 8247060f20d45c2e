//go:build e2e

package e2e

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"maps"
	"net"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// server is etcd and kube-apiserver on loopback.
type server struct {
	*testing.T
	dir, etcd, port string
	api             *exec.Cmd
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// newServer starts etcd only. The user "admin" may do anything, and "viewer" what a role grants.
func newServer(t *testing.T) *server {
	t.Helper()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	must(t, err)
	s := &server{T: t, etcd: "http://127.0.0.1:" + freePort(t), port: freePort(t)}
	files := fixture.With(nil, "tokens", "admin,admin,1,system:masters\nviewer,viewer,2\n",
		"key", string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})))
	for _, user := range []string{"admin", "viewer"} {
		files = fixture.With(files, user, fmt.Sprintf(`apiVersion: v1
kind: Config
current-context: c
contexts: [{name: c, context: {cluster: c, user: u}}]
clusters: [{name: c, cluster: {server: "https://127.0.0.1:%s", insecure-skip-tls-verify: true}}]
users: [{name: u, user: {token: %s}}]
`, s.port, user))
	}
	s.dir = fixture.Save(files, t.TempDir())
	peer := "http://127.0.0.1:" + freePort(t)
	s.background("etcd", "--data-dir=etcd", "--listen-client-urls="+s.etcd, "--advertise-client-urls="+s.etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	return s
}

func (s *server) background(args ...string) *exec.Cmd {
	var said bytes.Buffer
	cmd := command(s.dir, nil, args...)
	cmd.Stderr = &said
	must(s.T, cmd.Start())
	s.Cleanup(func() {
		kill(cmd)
		if s.Failed() {
			s.Logf("%s last said:\n%s", args[0], said.Bytes()[max(0, said.Len()-2000):])
		}
	})
	return cmd
}

func kill(cmd *exec.Cmd) {
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
}

func (s *server) start() {
	s.api = s.background("kube-apiserver", "--etcd-servers="+s.etcd, "--bind-address=127.0.0.1",
		"--advertise-address=127.0.0.1", "--secure-port="+s.port,
		"--cert-dir=certs", "--token-auth-file=tokens", "--authorization-mode=RBAC", "--endpoint-reconciler-type=none",
		"--service-cluster-ip-range=10.0.0.0/24",
		"--service-account-issuer=test", "--service-account-key-file=key", "--service-account-signing-key-file=key",
		"--allow-privileged", "--disable-admission-plugins=ServiceAccount")
	eventually(s.T, "the API", func() bool { return s.kubectl("get", "--raw=/readyz").Run() == nil })
}

func (s *server) kubeconfig(user string) string { return filepath.Join(s.dir, user) }

func (s *server) kubectl(args ...string) *exec.Cmd {
	return exec.Command("kubectl",
		append([]string{"--kubeconfig", s.kubeconfig("admin"), "--cache-dir", s.TempDir()}, args...)...)
}

// create makes the objects, after the namespaces and custom resource definitions that they need.
func (s *server) create(objects []fixture.Object, flags ...string) {
	needs, definitions := fixture.Cluster{}, false
	for _, o := range objects {
		scope := "Cluster"
		if namespace := o.Str("metadata", "namespace"); namespace != "" {
			scope = "Namespaced"
			needs.Add(fixture.New("v1", "Namespace", namespace))
		}
		if group, version, _ := strings.Cut(o.Str("apiVersion"), "/"); strings.HasSuffix(group, ".openshift.io") {
			plural := fixture.Plural(o.Str("kind"))
			open := map[string]any{"type": "object", "x-kubernetes-preserve-unknown-fields": true}
			definitions = true
			definition := fixture.New("apiextensions.k8s.io/v1", "CustomResourceDefinition", plural+"."+group)
			needs.Add(definition.Set(map[string]any{
				"group": group, "scope": scope, "names": map[string]any{"kind": o["kind"], "plural": plural},
				"versions": []any{map[string]any{
					"name": version, "served": true, "storage": true, "schema": map[string]any{"openAPIV3Schema": open},
				}},
			}, "spec"))
		}
	}
	send := func(items []fixture.Object, args ...string) {
		list := fixture.Object{"apiVersion": "v1", "kind": "List", "items": items}
		want(s.T, s.kubectl(append(args, "-f", saved(s.T, list.YAML()))...), 0)
	}
	if len(needs) > 0 {
		send(slices.Collect(maps.Values(needs)), "apply", "--server-side")
	}
	if definitions {
		want(s.T, s.kubectl("wait", "--for=condition=Established", "crd", "--all"), 0)
	}
	send(objects, append([]string{"create"}, flags...)...)
}
