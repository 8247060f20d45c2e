//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// ghStandIn keeps a pull request's comments as files. The first is another workflow's.
const ghStandIn = `#!/bin/bash
set -e
case "$1 $2" in
"pr view")
  for file in "$COMMENTS"/*; do
    jq -Rs --arg id "${file##*/}" '{body: ., viewerDidAuthor: true, url: ("pull/1#issuecomment-" + $id)}' "$file"
  done | jq -s '{comments: .}' | jq -r "${@: -1}" ;;
"pr comment") cp "${@: -1}" "$COMMENTS/$(ls "$COMMENTS" | wc -l)" ;;
*) cp "${7#body=@}" "$COMMENTS/${5##*/}" ;;
esac
`

// pullRequest removes a cluster's folder, while another change to the target adds kernel arguments.
const pullRequest = `set -e
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.com
git config uploadpack.allowAnySHA1InWant true
git branch -m target && git branch start && git switch -qc change
git rm -q "$TREE/a.yaml" && git commit -qm change
git switch -q target && mv "$OTHER" "$TREE/b.yaml" && git add . && git commit -qm other
git switch -qc merged && git merge -q --no-edit change
for branch in merged change; do git clone -q --depth=1 -b $branch "file://$PWD" "$CLONES/$branch"; done
`

func TestTheActionPreviewsAPullRequest(t *testing.T) {
	const tree = "my clusters/one"
	repository := fixture.Save(fixture.With(nil, tree+"/a.yaml", fixture.Text("examples", "50-worker-chrony.yaml"),
		tree+"/README.md", "One cluster.\n"), t.TempDir())
	commitAll(t, repository)
	clones, tools := t.TempDir(), t.TempDir()
	other := saved(t, fixture.MachineConfig("50-other", "master", "{kernelArguments: [nosmt]}"))
	want(t, command(repository, []string{"TREE=" + tree, "OTHER=" + other, "CLONES=" + clones},
		"bash", "-c", pullRequest), 0)
	must(t, os.WriteFile(filepath.Join(tools, "gh"), []byte(ghStandIn), 0o700))
	comments := fixture.Save(fixture.With(nil, "0", "Coverage is up."), t.TempDir())
	commit := func(branch string) string {
		return strings.TrimSpace(want(t, command(repository, nil, "git", "rev-parse", branch), 0))
	}
	for _, run := range []struct{ checkout, job string }{{"merged", "a"}, {"change", "b"}, {"merged", "a"}} {
		summary := saved(t, "")
		want(t, command(filepath.Join(clones, run.checkout), []string{
			"PATH=" + tools + ":" + filepath.Dir(program) + ":" + os.Getenv("PATH"), "COMMENTS=" + comments,
			"GITHUB_STEP_SUMMARY=" + summary, "GITHUB_WORKFLOW=w", "GITHUB_JOB=" + run.job, "GITHUB_REPOSITORY=o/r",
			"BASE_SHA=" + commit("start"), "HEAD_SHA=" + commit("change"), "NUMBER=1",
			"TREE=" + tree, "EACH=", "BUILD=",
			"EXCLUDE=x\ny", "FILES_DIR=", "CLUSTER=", "CLUSTERS=", "RELEASE=", "VERSION=",
			"STRICT=false", "COMMENT=true",
		}, "bash", fixture.Path("tools", "action", "preview.sh")), 0)
		want(t, exec.Command("cat", summary), 0, "### Sound: costs a reboot in worker\n", "/etc/chrony.conf: removed")
	}
	posted := fixture.Load(comments)
	if len(posted) != 3 || string(posted["0"].Data) != "Coverage is up." {
		t.Errorf("want the other workflow's comment, and one for each of two jobs; got %v", posted)
	}
}
