//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const module = "github.com/bootstrap-render/bootstrap-render"

// checkout copies the project to another place.
func checkout(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name := range strings.FieldsSeq("cmd internal pkg templates tools examples docs test testdata") {
		must(t, os.CopyFS(filepath.Join(dir, name), os.DirFS(fixture.Path(name))))
	}
	for _, name := range []string{"go.mod", "go.sum", "LICENSE", "README.md"} {
		fixture.Save(fixture.With(nil, name, fixture.Text(name)), dir)
	}
	return dir
}

func runsTheExample(t *testing.T, binary, examples string) {
	t.Helper()
	want(t, command(t.TempDir(), nil, binary, "render", "--release-manifests", examples+"/install/release-manifests",
		"--assets", examples+"/install/assets", "--dest-dir", "out"), 0, "rendered-master-", "rendered-worker-")
	want(t, exec.Command(binary, "version"), 0, "bootstrap-render v0.1.0\n")
}

// cacheFirst is the environment of a go command that fetches only what this machine lacks.
func cacheFirst(t *testing.T) []string {
	t.Helper()
	settings := want(t, exec.Command("go", "env", "GOMODCACHE", "GOPROXY"), 0)
	cache, proxy, _ := strings.Cut(strings.TrimSpace(settings), "\n")
	return []string{"GOPROXY=file://" + cache + "/cache/download," + proxy, "GOSUMDB=off"}
}

func commitAll(t *testing.T, dir string) {
	t.Helper()
	const commit = "-c user.name=test -c user.email=test@example.com commit -qm test"
	for _, line := range []string{"init -q", "add .", commit} {
		want(t, command(dir, nil, append([]string{"git"}, strings.Fields(line)...)...), 0)
	}
}

func TestGoInstallFromGit(t *testing.T) {
	repository, home := checkout(t), t.TempDir()
	commitAll(t, repository)
	want(t, command(repository, nil, "git", "tag", "v0.1.0"), 0)
	env := append(cacheFirst(t), "GOBIN="+home, "GOMODCACHE="+home+"/mod", "GOFLAGS=-modcacherw", "GOPRIVATE="+module,
		"CGO_ENABLED=0", "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)
	want(t, command(home, env, "go", "install", "-trimpath", module+"/cmd/bootstrap-render@v0.1.0"), 0)
	runsTheExample(t, home+"/bootstrap-render", home+"/mod/"+module+"@v0.1.0/examples")
}

func TestReleaseArchive(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	for source, dist := range map[string]string{fixture.Path(): first, checkout(t): second} {
		want(t, command(source, nil, "go", "run", "./tools/release", "-version", "v0.1.0", "-dist", dist,
			runtime.GOOS+"/"+runtime.GOARCH), 0)
	}
	if !reflect.DeepEqual(fixture.Load(first), fixture.Load(second)) {
		t.Error("two builds differ")
	}
	name := "bootstrap-render_v0.1.0_" + runtime.GOOS + "_" + runtime.GOARCH
	want(t, command(first, nil, "sha256sum", "--check", "SHA256SUMS"), 0, name+".tar.gz: OK")
	want(t, command(first, nil, "tar", "xf", name+".tar.gz"), 0)
	binary := filepath.Join(first, name, "bootstrap-render")
	runsTheExample(t, binary, filepath.Join(first, name, "examples"))
}

func TestAnotherModuleImportsTheLibrary(t *testing.T) {
	_, code, _ := strings.Cut(fixture.Text("docs", "library.md"), "```go\n")
	code, _, _ = strings.Cut(code, "```")
	dir := fixture.Save(fixture.With(nil, "main.go", code, "go.mod",
		fmt.Sprintf("module example.com/importer\ngo 1.25.0\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module,
			fixture.Path())), t.TempDir())
	env, example := append(cacheFirst(t), "GOFLAGS=-mod=mod -trimpath"), fixture.Path("examples", "install")
	want(t, command(dir, env, "go", "run", ".", example+"/release-manifests", example+"/assets",
		fixture.ProbeTemplates()), 0, "rendered-master-")
	dependencies := want(t, command(dir, env, "go", "list", "-deps", "."), 0, module+"/pkg/render")
	for dependency := range strings.FieldsSeq(dependencies) {
		isClient := strings.HasPrefix(dependency, "k8s.io/") || strings.Contains(dependency, "host/registry")
		if isClient || dependency == "os/exec" {
			t.Errorf("an importer inherits %s", dependency)
		}
	}
}
