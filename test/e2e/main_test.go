//go:build e2e

// Package e2e tests the built program against real things: etcd, kube-apiserver,
// kubectl, podman, systemd-analyze, zsh and git. .ci/run installs them.
package e2e

import (
	"bytes"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

var program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "e2e-")
	if err != nil {
		log.Fatal(err)
	}
	program = filepath.Join(dir, "bootstrap-render")
	build := exec.Command("go", "build", "-o", program, fixture.Path("cmd", "bootstrap-render"))
	if said, err := build.CombinedOutput(); err != nil {
		log.Fatalf("%v: %s", err, said)
	}
	status := m.Run()
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// want runs a command, asserts its exit status and words of its output, and returns the output.
func want(t *testing.T, cmd *exec.Cmd, status int, words ...string) string {
	t.Helper()
	said, err := cmd.CombinedOutput()
	isUnsaid := func(word string) bool { return !bytes.Contains(said, []byte(word)) }
	if cmd.ProcessState.ExitCode() != status || slices.ContainsFunc(words, isUnsaid) {
		t.Fatalf("%v: want status %d with %q, got %v:\n%s", cmd.Args, status, words, err, said)
	}
	return string(said)
}

func command(dir string, env []string, args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	return cmd
}

func saved(t *testing.T, text string) string {
	t.Helper()
	return filepath.Join(fixture.Save(fixture.With(nil, "file", text), t.TempDir()), "file")
}

func install(t *testing.T, verb, release, name string, more ...string) *exec.Cmd {
	t.Helper()
	return exec.Command(program, append([]string{
		verb, "--release-manifests", fixture.PayloadDir(release), "--assets",
		fixture.Save(fixture.Assets(name), t.TempDir()), "--release-image", fixture.ReleaseImage,
	}, more...)...)
}

// rendered returns the output folder of a case.
func rendered(t *testing.T, release, name string, more ...string) string {
	t.Helper()
	out := t.TempDir()
	want(t, install(t, "render", release, name, append(more, "--dest-dir", out)...), 0)
	return out
}

func shown(t *testing.T, out, name string) string {
	t.Helper()
	return shownIn(t, out, "master", name)
}

func shownIn(t *testing.T, out, pool, name string) string {
	t.Helper()
	text, err := exec.Command(program, "show", out, "--show-secrets", "--pool", pool, name).Output()
	must(t, err)
	return string(text)
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(250 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}
