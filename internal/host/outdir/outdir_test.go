package outdir

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func output(version string) []layout.File {
	config := "mcs/machine-configs/rendered-" + version + ".yaml"
	return []layout.File{
		{Path: "mcs/machine-pools/worker.yaml", Data: []byte(config)},
		{Path: config, Data: bytes.Repeat([]byte(version), 20_000), Secret: true},
		{Path: "fragments/00-worker.yaml", Data: []byte(version)},
		{Path: "only-" + version + "/file", Data: []byte(version)},
	}
}

func mustWrite(t *testing.T, dir string, files []layout.File) {
	t.Helper()
	if err := Write(t.Context(), dir, files, Options{Owner: "test"}); err != nil {
		t.Fatal(err)
	}
}

// visible is the folder without our own records.
func visible(dir string) map[string]string {
	files := map[string]string{}
	for name, file := range fixture.Load(dir) {
		if !strings.HasPrefix(name, layout.State) {
			files[name] = string(file.Data)
		}
	}
	return files
}

func wantExactly(t *testing.T, dir string, files ...layout.File) {
	t.Helper()
	want := map[string]string{}
	for _, f := range files {
		want[f.Path] = string(f.Data)
	}
	if got := visible(dir); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
}

func TestRemovesOnlyItsOwnStaleFiles(t *testing.T) {
	dir := fixture.Save(fixture.With(nil, "mcs/machine-configs/theirs.yaml", "theirs"), t.TempDir())
	other := layout.File{Path: "fragments/other.yaml", Data: []byte("other")}
	if err := Write(t.Context(), dir, []layout.File{other}, Options{Owner: "other"}); err != nil {
		t.Fatal(err)
	}
	mustWrite(t, dir, output("old"))
	edited := layout.File{Path: "only-old/file", Data: []byte("edited")}
	if err := os.WriteFile(filepath.Join(dir, edited.Path), edited.Data, 0o644); err != nil {
		t.Fatal(err)
	}
	mustWrite(t, dir, output("new"))
	theirs := layout.File{Path: "mcs/machine-configs/theirs.yaml", Data: []byte("theirs")}
	wantExactly(t, dir, append(output("new"), other, edited, theirs)...)
}

func TestSecretsArePrivate(t *testing.T) {
	files := output("a")
	dir := fixture.Save(fixture.With(nil, files[1].Path, string(files[1].Data)), t.TempDir())
	mustWrite(t, dir, files)
	if info, err := os.Stat(filepath.Join(dir, files[1].Path)); err != nil || info.Mode() != 0o600 {
		t.Errorf("%v, %v", info.Mode(), err)
	}
}

func TestNothingLandsOutside(t *testing.T) {
	outside := t.TempDir()
	dir := filepath.Join(outside, "out")
	mustWrite(t, dir, nil)
	if err := os.Symlink(outside, filepath.Join(dir, "link")); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"../a", filepath.Join(outside, "a"), "b/../../a", "link/a"} {
		if err := Write(t.Context(), dir, []layout.File{{Path: name}}, Options{}); err == nil {
			t.Errorf("%s was written", name)
		}
	}
	if entries, _ := os.ReadDir(outside); len(entries) != 1 {
		t.Errorf("outside are %v", entries)
	}
}

// TestMain lets the test binary stand in for a run that dies at its Nth step, or has too little room.
func TestMain(m *testing.M) {
	dir, stop, isChild := strings.Cut(os.Getenv("OUTDIR_CHILD"), "\n")
	if !isChild {
		os.Exit(m.Run())
	}
	left, _ := strconv.Atoi(stop)
	err := write(context.Background(), dir, output("new"), Options{Owner: "test", Flush: true}, func() {
		left--
		if left == 0 {
			self, _ := os.FindProcess(os.Getpid())
			_ = self.Kill()
			select {}
		}
	})
	if err != nil {
		fmt.Println(err)
		os.Exit(2)
	}
}

func child(dir string, stop int, command ...string) ([]byte, error) {
	command = append(command, os.Args[0])
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = append(os.Environ(), "OUTDIR_CHILD="+dir+"\n"+strconv.Itoa(stop))
	return cmd.CombinedOutput()
}

func TestAKillAtAnyStepLosesNothing(t *testing.T) {
	for stop := 1; ; stop++ {
		dir := t.TempDir()
		mustWrite(t, dir, output("old"))
		if said, err := child(dir, stop); err == nil {
			wantExactly(t, dir, output("new")...)
			if stop < 6 {
				t.Errorf("the run had only %d steps", stop-1)
			}
			return
		} else if len(said) > 0 {
			t.Fatalf("%v: %s", err, said)
		}
		files := visible(dir)
		for name, text := range files {
			isThis := func(f layout.File) bool { return f.Path == name && string(f.Data) == text }
			if !slices.ContainsFunc(append(output("old"), output("new")...), isThis) {
				t.Errorf("killed at step %d, %s is neither old nor new", stop, name)
			}
		}
		if target := files["mcs/machine-pools/worker.yaml"]; files[target] == "" {
			t.Errorf("killed at step %d, the pool points at the missing %q", stop, target)
		}
		mustWrite(t, dir, output("next"))
		wantExactly(t, dir, output("next")...)
	}
}

// A limit on file size fails a write part-way, as a full disk does, and needs no privilege.
func TestAFullDiskChangesNothing(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, output("old"))
	before := fixture.Load(dir)
	said, err := child(dir, 0, "sh", "-c", `trap '' XFSZ; ulimit -f 8; exec "$0"`)
	if err == nil || !strings.Contains(string(said), "rendered-new.yaml: file too large") {
		t.Errorf("%v: %s", err, said)
	}
	if !reflect.DeepEqual(fixture.Load(dir), before) {
		t.Error("the folder changed")
	}
}

func TestRivalRunsTakeTurns(t *testing.T) {
	for range 20 {
		dir := filepath.Join(t.TempDir(), "out")
		var group sync.WaitGroup
		for _, version := range []string{"a", "b", "c"} {
			group.Go(func() {
				if err := Write(t.Context(), dir, output(version), Options{Owner: "test"}); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		wantExactly(t, dir, output(visible(dir)["fragments/00-worker.yaml"])...)
	}
}

func TestTheSecondRunSaysThatItWaits(t *testing.T) {
	dir := t.TempDir()
	held, err := hold(t.Context(), dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	released := errors.New("it did not wait")
	opts := Options{Waiting: func() { released = held.release() }}
	if err := errors.Join(Write(t.Context(), dir, output("a"), opts), released); err != nil {
		t.Fatal(err)
	}
	wantExactly(t, dir, output("a")...)
}

func TestAnInterruptLeavesNothingBehind(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	parent := t.TempDir()
	mustWrite(t, filepath.Join(parent, "old"), output("old"))
	before := fixture.Load(parent)
	for _, name := range []string{"old", "fresh"} {
		err := Write(stopped, filepath.Join(parent, name), output("new"), Options{Owner: "test"})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if entries, _ := os.ReadDir(parent); len(entries) != 1 || !reflect.DeepEqual(fixture.Load(parent), before) {
		t.Errorf("the folders changed: %v", entries)
	}
}

func TestTwoFilesOfOnePathAreRefused(t *testing.T) {
	dir := t.TempDir()
	err := Write(t.Context(), dir, append(output("a"), output("b")...), Options{})
	if err == nil || len(visible(dir)) > 0 {
		t.Errorf("%v, and the folder has %v", err, visible(dir))
	}
}
