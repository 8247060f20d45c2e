package release

import (
	"cmp"
	"fmt"
	"slices"
)

// change is a commit of upstream's that starts or ends a rule.
// The commit is the first-parent one, which is the merge of a pull request; branch and date are as the history has them.
type change struct {
	rule                 string
	holds                bool
	branch, date, commit string
}

const (
	starts = true
	ends   = false
)

// tables has every change. A rule's rows are in one table, oldest first; before the first, the opposite of it holds.
var tables = [...][]change{changes, containerChanges, coreChanges, lintChanges, compareChanges, diagnoseChanges}

func (r Rules) holds(rule string) bool {
	var seen, holds bool
	for _, table := range tables {
		for i := range table {
			c := &table[i]
			if c.rule != rule {
				continue
			}
			if !seen {
				seen, holds = true, !c.holds
			}
			if c.date <= r.date && r.release.has(c.branch, c.date) {
				holds = c.holds
			}
		}
	}
	return holds
}

// Doubt is a change that the input does not settle: the build may be from before it, or from after it.
type Doubt struct {
	// Before and After are the rules on either side. They are settled.
	Before, After Rules

	change change
}

// String names the change, as "DisablesPSI, 2024-05-16, commit 90660896d".
func (d Doubt) String() string {
	return fmt.Sprintf("%s, %s, commit %s", d.change.rule, day(d.change.date), d.change.commit)
}

// Doubts lists the changes that are not settled, oldest first and one for each commit.
// A commit that a payload names leaves none.
func (r Rules) Doubts() []Doubt {
	if r.earliest == r.latest {
		return nil
	}
	open := slices.DeleteFunc(slices.Concat(tables[:]...), func(c change) bool {
		return c.date <= r.earliest || c.date > r.latest || !r.release.has(c.branch, c.date)
	})
	slices.SortStableFunc(open, func(a, b change) int { return cmp.Compare(a.date, b.date) })
	open = slices.CompactFunc(open, func(a, b change) bool { return a.date == b.date })

	var doubts []Doubt
	before := r.settledAt(r.earliest)
	for _, c := range open {
		after := r.settledAt(c.date)
		doubts = append(doubts, Doubt{before, after, c})
		before = after
	}
	return doubts
}

func (r Rules) settledAt(date string) Rules {
	r.placeAt(date)
	r.unread = false
	return r
}
