package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestIgnitionMakesItsFilePrivate(t *testing.T) {
	dir := t.TempDir()
	source := fixture.Path("testdata", "released", "output")
	script(t, dir, `umask 022; bootstrap-render ignition "$SOURCE" --pool worker --node-kubeconfig "$KUBE" > w.ign`,
		"SOURCE="+source, "KUBE="+fixture.Path("testdata", "server", "kubeconfig"))
	info, err := os.Stat(filepath.Join(dir, "w.ign"))
	if err != nil || info.Mode() != 0o600 || !json.Valid(fixture.Load(dir)["w.ign"].Data) {
		t.Errorf("%v, %v", info, err)
	}
	call("ignition", source, "--pool=worker", "--node-kubeconfig=absent").want(t, exitBadInput, "absent")
	call("ignition", filepath.Join(dir, "w.ign"), "--pool=worker",
		"--node-kubeconfig", fixture.Path("testdata", "server", "kubeconfig")).want(t, exitBadInput, "rendered first")
	call("ignition", source, "--pool=worker", "--node-kubeconfig=/dev/zero").want(t, exitBadInput, "past the limit")
	script(t, dir, `bootstrap-render ignition "$SOURCE" --pool worker --node-kubeconfig - < "$KUBE" | cmp - w.ign`,
		"SOURCE="+source, "KUBE="+fixture.Path("testdata", "server", "kubeconfig"))
}
