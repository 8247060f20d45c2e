//go:build e2e

// Package node boots a virtual machine from a render of examples/kubernetes, and joins it to a real API server.
// ".ci/run boot" builds the guest and runs the test, in a network namespace of its own.
package node

import (
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var (
	program  = flag.String("program", "", "the bootstrap-render `FILE` to test")
	guestDir = flag.String("guest", "", "the `DIR` that build-guest made")
	crio     = flag.String("crio", "", "a crio `FILE`, with pinns beside it, to run in place of containerd")
	manifest = flag.String("manifest", "", "a `FILE` of manifests to add to the example's")
	keep     = flag.Bool("keep", false, "leave the node running after the checks, until Ctrl-C")
	patience = flag.Duration("patience", 8*time.Minute, "how long to wait for any one thing")
)

// QEMU's user network gives the node nodeIP, and shows it this machine's loopback as hostIP.
const (
	nodeName = "master-0"
	nodeIP   = "10.0.2.15"
	hostIP   = "10.0.2.2"
	domain   = "demo.example.com"
)

// lastLines is how much of each server's output a failed run prints.
const lastLines = 6

// lab is the folder and the servers of one run. Each server's output is in the folder, as NAME.log.
type lab struct {
	*testing.T
	dir string
	// ended has a line for each server that has stopped, which none should.
	ended chan string
}

func newLab(t *testing.T) lab {
	if *guestDir == "" {
		t.Skip("run this test with .ci/run boot")
	}
	l := lab{t, t.TempDir(), make(chan string, 16)}
	for _, path := range []*string{program, guestDir, crio} { // commands run in the lab's folder
		if *path != "" {
			absolute, err := filepath.Abs(*path)
			l.must(err)
			*path = absolute
		}
	}
	links, err := net.Interfaces()
	l.must(err)
	for _, link := range links {
		if link.Flags&net.FlagUp != 0 {
			t.Fatalf("%s is up, but the test needs a network namespace of its own: run it with .ci/run boot", link.Name)
		}
	}
	l.run("ip", "link", "set", "lo", "up")
	// QEMU listens on the node's address and forwards to it, which is the API server's route to the kubelet.
	l.run("ip", "route", "add", "local", nodeIP, "dev", "lo", "src", "127.0.0.1")
	return l
}

func (l lab) must(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l lab) path(name string) string { return filepath.Join(l.dir, name) }

func (l lab) write(name, text string) {
	l.Helper()
	l.must(os.MkdirAll(filepath.Dir(l.path(name)), 0o755))
	l.must(os.WriteFile(l.path(name), []byte(text), 0o644))
}

func (l lab) read(name string) string {
	l.Helper()
	data, err := os.ReadFile(l.path(name))
	l.must(err)
	return string(data)
}

func (l lab) command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = l.dir
	return cmd
}

// try returns a command's standard output. The error has its standard error.
func (l lab) try(args ...string) (string, error) {
	var complaint strings.Builder
	cmd := l.command(args...)
	cmd.Stderr = &complaint
	said, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%q: %w: %s%s", args, err, said, &complaint)
	}
	return string(said), err
}

func (l lab) run(args ...string) string {
	l.Helper()
	said, err := l.try(args...)
	l.must(err)
	return said
}

// serve runs a server until the test ends, or is killed.
func (l lab) serve(name string, args ...string) {
	l.Helper()
	log, err := os.Create(l.path(name + ".log"))
	l.must(err)
	cmd := l.command(append([]string{"setpriv", "--pdeathsig=KILL"}, args...)...)
	cmd.Stdout, cmd.Stderr = log, log
	l.must(cmd.Start())
	l.must(log.Close())
	gone := make(chan struct{})
	go func() {
		l.ended <- fmt.Sprintf("%s has stopped (%v)", name, cmd.Wait())
		close(gone)
	}()
	l.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have stopped
		<-gone
		if l.Failed() {
			lines := strings.Split(strings.TrimSpace(l.read(name+".log")), "\n")
			l.Logf("%s last said:\n%s", name, strings.Join(lines[max(0, len(lines)-lastLines):], "\n"))
		}
	})
}

// await asks until there is no error. It gives up at once if a server stops.
func (l lab) await(ask func() error) {
	l.Helper()
	deadline := time.Now().Add(*patience)
	for err := ask(); err != nil; err = ask() {
		if time.Now().After(deadline) {
			l.Fatalf("gave up after %s (on a slow machine, raise -patience): %v", *patience, err)
		}
		select {
		case server := <-l.ended:
			l.Fatalf("%s; see what it last said, below. The test was waiting because: %v", server, err)
		case <-time.After(2 * time.Second):
		}
	}
}

// awaitOutput runs a command until it prints exactly the text.
func (l lab) awaitOutput(want string, args ...string) {
	l.Helper()
	l.await(func() error {
		got, err := l.try(args...)
		if err == nil && got != want {
			return fmt.Errorf("%q prints\n%s\nand not\n%s", args, got, want)
		}
		return err
	})
}

func (l lab) equal(what, got, want string) {
	l.Helper()
	if got != want {
		l.Errorf("%s: got\n%s\nwant\n%s", what, got, want)
	}
}
