package release

import (
	"cmp"
	"slices"
)

// Doubt is a change that the input does not settle: the build may be from before it, or from after it.
type Doubt struct {
	// Before and After are the rules on either side. They are settled.
	Before, After Rules
	// Commit and Day name the change.
	Commit, Day string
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
		doubts = append(doubts, Doubt{before, after, c.commit, day(c.date)})
		before = after
	}
	return doubts
}

// Has reports whether the build is taken to have a change.
func (r Rules) Has(d Doubt) bool { return d.After.date <= r.date }

// Taking returns the rules of a build that is taken to be on one side of a doubt, which is its Before or After.
func (r Rules) Taking(side Rules) Rules {
	r.date = side.date
	return r
}

func (r Rules) settledAt(date string) Rules {
	r.placeAt(date)
	return r
}
