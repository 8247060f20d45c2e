// Releasefacts prints internal/release/history.txt from a copy of upstream's repository:
//
//	go run ./tools/releasefacts GIT_DIR > history.txt && mv history.txt internal/release/
//
// With -tuning and a copy of cluster-node-tuning-operator, it prints tuning_history.txt.
// With -merges it lists instead the merges that the checkout's history lacks, and that can reach a name.
package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing/fstest"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/templates"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/tuning"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

const (
	// beforeOldest is the branch that was cut before the oldest promised one.
	beforeOldest = "release-4.15"
	commitDigits = 9
)

func main() {
	log.SetFlags(0)
	isTuning := flag.Bool("tuning", false, "the repository is cluster-node-tuning-operator")
	listsMerges := flag.Bool("merges", false, "list the merges since the last reading that can reach a name")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: releasefacts [-tuning] [-merges] GIT_DIR")
	}
	repo := repository{dir: flag.Arg(0), isTuning: *isTuning, fingerprints: map[string]string{}}
	switch {
	case *listsMerges && *isTuning:
		check(repo.printMerges(fixture.Text("internal", "release", "tuning_history.txt"), tuningPaths(), os.Stdout))
	case *listsMerges:
		check(repo.printMerges(fixture.Text("internal", "release", "history.txt"), operatorPaths(), os.Stdout))
	default:
		repo.printHistory()
	}
}

func (r repository) printHistory() {
	r.printBranch("main", beforeOldest+"..main")
	printed := map[string]bool{}
	for _, promised := range release.Promised() {
		if r.isTuning {
			promised.Commit = "release-" + promised.Branch
		}
		if !printed[promised.Branch] {
			r.printBranch(promised.Branch, "main.."+promised.Commit)
		}
		printed[promised.Branch] = true
	}
}

type repository struct {
	dir      string
	isTuning bool
	// fingerprints has the fingerprint of each tree of templates or assets seen so far.
	fingerprints map[string]string
}

func (r repository) git(args ...string) []byte {
	command := exec.Command("git", append([]string{"-C", r.dir}, args...)...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	check(err)
	return out
}

// printBranch prints a line for each first-parent commit. Dates order the commits, so each is after the one before.
func (r repository) printBranch(branch, commits string) {
	var last int64
	for line := range strings.Lines(string(r.git("log", "--first-parent", "--reverse", "--format=%H %ct", commits))) {
		hash, seconds, _ := strings.Cut(strings.TrimSpace(line), " ")
		committed, err := strconv.ParseInt(seconds, 10, 64)
		check(err)
		last = max(committed, last+1)
		fields := []string{branch, time.Unix(last, 0).UTC().Format(time.RFC3339), r.fingerprint(hash)}
		for merged := range strings.Lines(string(r.git("rev-list", "--topo-order", hash+"^.."+hash))) {
			fields = append(fields, merged[:commitDigits])
		}
		fmt.Println(strings.Join(fields, " "))
	}
}

func (r repository) fingerprint(commit string) string {
	folder := "templates"
	if r.isTuning {
		folder = "assets"
	}
	tree := strings.TrimSpace(string(r.git("rev-parse", commit+":"+folder)))
	if r.fingerprints[tree] == "" {
		r.fingerprints[tree] = r.fingerprintOf(unpack(r.git("archive", tree)))
	}
	return r.fingerprints[tree]
}

func (r repository) fingerprintOf(files fstest.MapFS) string {
	if r.isTuning {
		assets, err := tuning.LoadAssets(files)
		check(err)
		return assets.Fingerprint()
	}
	set, err := templates.Load(files)
	check(err)
	return templates.Fingerprint(set)
}

func unpack(archive []byte) fstest.MapFS {
	files := fstest.MapFS{}
	reader := tar.NewReader(bytes.NewReader(archive))
	for {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		check(err)
		data, err := io.ReadAll(reader)
		check(err)
		if header.Typeflag == tar.TypeReg {
			files[header.Name] = &fstest.MapFile{Data: data}
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
