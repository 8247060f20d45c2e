package release

import (
	"maps"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
)

// The history is generated from upstream's repository, so this holds each row to what git says of its commit.
func TestEachChangeIsWhereTheHistoryHasIt(t *testing.T) {
	last := map[string]string{}
	for _, c := range changes {
		known, _ := findCommit(c.commit)
		if known.hash != c.commit || known.branch != c.branch || known.date != c.date {
			t.Errorf("%v: the history has %q, %q, %q", c, known.branch, known.date, known.hash)
		}
		if c.date < last[c.rule+c.branch] {
			t.Errorf("%v comes after a later row", c)
		}
		last[c.rule+c.branch] = c.date
	}
}

func TestEachChangeMovesItsRule(t *testing.T) {
	for _, c := range changes {
		after := Of(Build{Commit: c.commit})
		before := after.settledAt(strings.TrimSuffix(c.date, "Z")) // it sorts just before
		if before.holds(c.rule) == c.holds || after.holds(c.rule) != c.holds {
			t.Errorf("%v: before it %t, after it %t", c, before.holds(c.rule), after.holds(c.rule))
		}
	}
}

// A rule without a row would never hold, and a row that no predicate asks for would do nothing.
func TestRowsAndPredicatesNameTheSameRules(t *testing.T) {
	var inRows []string
	for _, c := range changes {
		inRows = append(inRows, c.rule)
	}
	slices.Sort(inRows)
	if diff := gocmp.Diff(slices.Compact(inRows), slices.Sorted(maps.Keys(meanings(t)))); diff != "" {
		t.Errorf("(-rows +predicates):\n%s", diff)
	}
}

func TestEachCutIsOnTheMainLine(t *testing.T) {
	for _, r := range releases {
		if tip, _ := findCommit(r.Commit); tip.branch != r.Branch || tip.date > readUntil {
			t.Errorf("the newest commit of %s is %v", r.Name, tip)
		}
		if !strings.Contains(history, mainLine+" "+r.cut) {
			t.Errorf("the main line has no commit of %s, where %s was cut", r.cut, r.Name)
		}
	}
}
