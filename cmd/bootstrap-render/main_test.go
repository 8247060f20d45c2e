package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// TestMain lets the test binary be the program, when a script calls it by that name.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "bootstrap-render" {
		main()
	}
	os.Exit(m.Run())
}

type outcome struct {
	status         int
	stdout, stderr string
}

func callWith(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := run(args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func call(args ...string) outcome { return callWith("", args...) }

// want asserts the exit status, and that each word is on one of the streams.
func (o outcome) want(t *testing.T, status int, words ...string) outcome {
	t.Helper()
	isUnsaid := func(word string) bool { return !strings.Contains(o.stdout+o.stderr, word) }
	if o.status != status || slices.ContainsFunc(words, isUnsaid) {
		t.Fatalf("want status %d with %q, got %d:\n%s%s", status, words, o.status, o.stdout, o.stderr)
	}
	return o
}

// installArgs name a saved install, for render and verify.
func installArgs(t *testing.T, command string, assets fixture.Files, more ...string) []string {
	t.Helper()
	return append([]string{
		command, "--release-manifests", fixture.PayloadDir("4.20"), "--assets", fixture.Save(assets, t.TempDir()),
		"--templates", fixture.ProbeTemplates(), "--release-image", fixture.ReleaseImage,
	}, more...)
}

// script runs bash in a folder, with the program on the PATH.
func script(t *testing.T, dir, text string, env ...string) string {
	t.Helper()
	self, err := os.Executable()
	bin := t.TempDir()
	if err := errors.Join(err, os.Symlink(self, filepath.Join(bin, "bootstrap-render"))); err != nil {
		t.Fatal(err)
	}
	bash := exec.Command("bash", "-c", "set -euo pipefail\n"+text)
	var stderr strings.Builder
	bash.Dir, bash.Stderr = dir, &stderr
	bash.Env = slices.Concat(os.Environ(), env,
		[]string{"PATH=" + bin + ":" + os.Getenv("PATH"), "GORACE=atexit_sleep_ms=0"})
	stdout, err := bash.Output()
	if err != nil {
		t.Fatalf("%s\n%v:\n%s%s", text, err, stdout, stderr.String())
	}
	return string(stdout)
}

func TestHelpHasAnExampleThatParses(t *testing.T) {
	for _, cmd := range commands() {
		call("--help").want(t, exitDone, cmd.summary)
		call(cmd.name, "--help").want(t, exitDone, "Example:\n  bootstrap-render "+cmd.name)
		flags, _ := new(console).flagsOf(cmd)
		if err := flags.Parse(strings.Fields(cmd.example)[1:]); err != nil {
			t.Errorf("%s: %v", cmd.example, err)
		}
	}
}

func TestUsageMistakes(t *testing.T) {
	for line, want := range map[string]string{
		"":                       "no command",
		"rendr":                  `did you mean "render"?`,
		"render --asset a":       `did you mean "--assets"?`,
		"render -dest-dir a":     `did you mean "--dest-dir"?`,
		"render --assets a":      "--release-manifests is required",
		"check a -o jsn":         `did you mean "json"?`,
		"check no-such-file":     "no-such-file",
		"diff a":                 "an argument is missing",
		"sync a":                 `the argument "a" is not expected`,
		"sync":                   "--cluster",
		"completion fish":        "bash or zsh",
		"nodes --api-timeout x":  "90s",
		"bootstrap --dest-dir a": "--image-references",
	} {
		if got := call(strings.Fields(line)...).want(t, exitBadInput, want); got.stdout != "" {
			t.Errorf("%s printed %s", line, got.stdout)
		}
	}
}

func TestBashCompletes(t *testing.T) {
	got := script(t, t.TempDir(), `source <(bootstrap-render completion bash)
for line in 'ren' 'sync --app' 'check -o s'; do
  COMP_WORDS=(bootstrap-render $line); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _bootstrap_render; echo "${COMPREPLY[*]}"
done`)
	if got != "render\n--apply\nsarif\n" {
		t.Errorf("got %q", got)
	}
}
