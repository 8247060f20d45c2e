package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
)

func TestOnlyUnreadMergesThatCanReachANameAreListed(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	repo := repository{dir: t.TempDir()}
	commit := func(file string) string {
		name := filepath.Join(repo.dir, file)
		check(os.MkdirAll(filepath.Dir(name), 0o755))
		check(os.WriteFile(name, []byte(file), 0o644))
		repo.git("add", ".")
		repo.git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Add "+file)
		return string(repo.git("rev-parse", "HEAD"))[:commitDigits]
	}
	repo.git("init", "-qb", "main")
	commit("README")
	repo.git("branch", beforeOldest)
	read := commit("pkg/controller/render/read.go")
	for _, r := range release.Promised() {
		repo.git("branch", "-f", "release-"+r.Branch)
	}
	commit("pkg/daemon/update.go")
	commit("pkg/controller/render/render_test.go")
	repo.git("checkout", "-q", "release-4.20")
	backport := commit("vendor/go.podman.io/image/v5/pkg/sysregistriesv2/system.go")

	var out strings.Builder
	history := "main DATE - " + read + "\n"
	err := repo.printMerges(history+"4.20 DATE - 012345678\n", operatorPaths(), &out)
	if err == nil || !strings.Contains(err.Error(), "lacks the commit 012345678") || out.Len() > 0 {
		t.Errorf("a stale copy gives %v, and:\n%s", err, out.String())
	}
	check(repo.printMerges(history, operatorPaths(), &out))
	if got := out.String(); !strings.HasPrefix(got, "4.20 "+backport) || !strings.Contains(got, "1 of 3 merges") {
		t.Errorf("got:\n%s", got)
	}
}
