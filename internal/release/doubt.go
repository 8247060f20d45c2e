package release

import (
	"cmp"
	"fmt"
	"slices"
)

// Doubt is a change that the input does not settle: the build may be from before it, or from after it.
type Doubt struct {
	// Before and After are the rules on either side. They are settled.
	Before, After Rules

	change change
	// assumed is set if the build is taken to have the change.
	assumed bool
}

// String names the change, and says which side the build is taken to be on.
func (d Doubt) String() string {
	side := "before"
	if d.assumed {
		side = "after"
	}
	return fmt.Sprintf("upstream's commit %s of %s (%s); it is rendered as a build from %s that",
		d.change.commit, day(d.change.date), d.change.rule, side)
}

// Doubts lists the changes that are not settled, oldest first and one for each commit.
// A commit that a payload names leaves none.
func (r Rules) Doubts() []Doubt {
	if r.earliest == r.latest {
		return nil
	}
	open := slices.DeleteFunc(slices.Clone(changes), func(c change) bool {
		return c.date <= r.earliest || c.date > r.latest || !r.release.has(c.branch, c.date)
	})
	slices.SortStableFunc(open, func(a, b change) int { return cmp.Compare(a.date, b.date) })
	open = slices.CompactFunc(open, func(a, b change) bool { return a.date == b.date })

	var doubts []Doubt
	before := r.settledAt(r.earliest)
	for _, c := range open {
		after := r.settledAt(c.date)
		doubts = append(doubts, Doubt{before, after, c, c.date <= r.date})
		before = after
	}
	return doubts
}

func (r Rules) settledAt(date string) Rules {
	r.placeAt(date)
	return r
}
