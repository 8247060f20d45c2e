package release

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the table of changes")

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// meanings returns each rule that the source asks for, with what the comment of its own predicate says of it.
func meanings(t *testing.T) map[string]string {
	t.Helper()
	var source string
	names, _ := filepath.Glob("rules*.go")
	for _, name := range names {
		source += strings.ReplaceAll(readFile(t, name), "\n// ", " ")
	}
	meanings := map[string]string{}
	for _, asked := range regexp.MustCompile(`holds\("(\w+)"\)`).FindAllStringSubmatch(source, -1) {
		meanings[asked[1]] = ""
		comment := regexp.MustCompile(" " + asked[1] + ` is true where (.*)\.\n`)
		if said := comment.FindStringSubmatch(source); said != nil {
			meanings[asked[1]] = said[1]
		}
	}
	return meanings
}

// recorded returns the builds whose names upstream's own programs gave.
func recorded() []Rules {
	var builds []Rules
	folders, _ := filepath.Glob("../../testdata/releases/points/*")
	for _, folder := range folders {
		version, commit, _ := strings.Cut(filepath.Base(folder), "-")
		builds = append(builds, Of(Build{Version: version, Commit: commit}))
	}
	return builds
}

// evidence says how near to a change the recorded builds are.
func evidence(c change, builds []Rules) string {
	isAt := func(r Rules) bool { return r.date == c.date }
	isOnSide := func(holds bool) func(Rules) bool { return func(r Rules) bool { return r.holds(c.rule) == holds } }
	switch {
	case slices.ContainsFunc(builds, isAt):
		return " ●"
	case slices.ContainsFunc(builds, isOnSide(true)) && slices.ContainsFunc(builds, isOnSide(false)):
		return " ○"
	}
	return ""
}

func tableOfChanges(t *testing.T) string {
	t.Helper()
	builds, meanings := recorded(), meanings(t)
	table := "| Rule | Holds where | Changes |\n|---|---|---|\n"
	for _, rule := range slices.Sorted(maps.Keys(meanings)) {
		var cells []string
		for _, c := range changes {
			if c.rule == rule {
				verb := map[bool]string{starts: "starts", ends: "ends"}[c.holds]
				line := c.branch
				if c.branch == mainLine {
					line = "main for " + Of(Build{Commit: c.commit}).Name()
				}
				cell := fmt.Sprintf("%s %s, %s `%s`", verb, day(c.date), line, c.commit)
				cells = append(cells, cell+evidence(c, builds))
			}
		}
		table += fmt.Sprintf("| `%s` | %s | %s |\n", rule, meanings[rule], strings.Join(cells, "<br>"))
	}
	return table
}

// This keeps the page complete. What shows a rule to be right is the recorded names.
func TestThePageListsEveryChange(t *testing.T) {
	const name, heading = "../../testdata/releases/CHANGES.md", "## Changes\n\n"
	introduction, listed, _ := strings.Cut(readFile(t, name), heading)
	table := tableOfChanges(t)
	if *update {
		if err := os.WriteFile(name, []byte(introduction+heading+table), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if listed != table {
		t.Error("the page is stale; run go test ./internal/release -update")
	}
}
