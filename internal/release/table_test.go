package release

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

// The history is generated from upstream's repository, so this holds each row to what git says of its commit.
func TestEachChangeIsWhereTheHistoryHasIt(t *testing.T) {
	last := map[string]string{}
	for _, c := range slices.Concat(tables[:]...) {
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

func TestEachChangeMovesThePredicateOfItsName(t *testing.T) {
	for _, c := range slices.Concat(tables[:]...) {
		after := Of(Build{Commit: c.commit})
		before := after.settledAt(strings.TrimSuffix(c.date, "Z")) // it sorts just before
		ask := func(r Rules) bool { return reflect.ValueOf(r).MethodByName(c.rule).Call(nil)[0].Bool() }
		if ask(before) == c.holds || ask(after) != c.holds {
			t.Errorf("%v: before it %t, after it %t", c, ask(before), ask(after))
		}
	}
}
