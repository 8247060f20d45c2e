package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// block is a fence marked sh, and the fence marked text that follows it at once, if any.
type block struct{ commands, output string }

func blocksOf(page string) []block {
	var blocks []block
	fences := regexp.MustCompile("(?s)```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?")
	for _, m := range fences.FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, block{m[1], m[2]})
	}
	return blocks
}

// TestTheDocsRun runs each page's sh blocks in order, beside the examples. A command
// may end in "# exits 1", and "…" in the output stands for any text. Fences marked
// bash need a cluster, a registry or the Go tools, and are not run here.
func TestTheDocsRun(t *testing.T) {
	pages, err := filepath.Glob(fixture.Path("docs", "*.md"))
	if err != nil || len(pages) == 0 {
		t.Fatal(pages, err)
	}
	runnable := strings.NewReplacer("# exits 1", `&& exit 9 || test $? = 1`, "go run ./cmd/bootstrap-render",
		"bootstrap-render")
	for _, page := range append(pages, fixture.Path("README.md")) {
		text, err := os.ReadFile(page)
		dir := t.TempDir()
		if err := errors.Join(err, os.Symlink(fixture.Path("examples"), filepath.Join(dir, "examples"))); err != nil {
			t.Fatal(err)
		}
		for _, b := range blocksOf(string(text)) {
			if filepath.Base(page) == "bootkube.md" {
				break // it has a test of its own
			}
			got := script(t, dir, runnable.Replace(b.commands))
			want := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(b.output), "…", ".*") + "$"
			if b.output != "" && !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("%s: %sgives:\n%s", filepath.Base(page), b.commands, got)
			}
		}
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[)#]`).FindAllSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(link[1]))); err != nil {
				t.Errorf("%s: %v", filepath.Base(page), err)
			}
		}
	}
}
