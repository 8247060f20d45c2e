//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestTheActionPreviewsAPullRequest(t *testing.T) {
	const tree = "my clusters/one"
	repository := fixture.Save(fixture.With(nil, tree+"/a.yaml", fixture.Text("examples", "50-worker-chrony.yaml")),
		t.TempDir())
	commitAll(t, repository)
	must(t, os.RemoveAll(filepath.Join(repository, tree)))
	summary := saved(t, "")
	want(t, command(repository, []string{
		"PATH=" + filepath.Dir(program) + ":" + os.Getenv("PATH"), "GITHUB_STEP_SUMMARY=" + summary,
		"BASE=HEAD", "TREE=" + tree, "CLUSTER=", "VERSION=", "COMMENT=false",
	}, "bash", fixture.Path("tools", "action", "preview.sh")), 0)
	want(t, exec.Command("cat", summary), 0, "### Sound: costs a reboot in worker", "/etc/chrony.conf: removed")
}
