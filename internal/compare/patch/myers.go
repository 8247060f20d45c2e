package patch

import "slices"

// The search is the greedy one of Myers, "An O(ND) Difference Algorithm and Its Variations". A search of d edits
// takes d² steps and passes at least d lines, so bounding d by work/lines bounds the whole comparison.
const (
	work                   = 1 << 28
	fewestEdits, mostEdits = 32, 4096
)

// commonSubsequence searches from the start, and again from wherever a search has to stop.
func commonSubsequence(a, b []int32) []match {
	limit := min(max(work/(len(a)+len(b)+1), fewestEdits), mostEdits)
	matches := make([]match, 0, min(len(a), len(b)))
	for from := (match{}); from.a < len(a) && from.b < len(b); {
		s := search{a: a[from.a:], b: b[from.b:]}
		end := s.run(limit)
		for _, m := range s.pathTo(end) {
			matches = append(matches, match{from.a + m.a, from.b + m.b})
		}
		from = match{from.a + end.a, from.b + end.b}
	}
	return matches
}

// search holds, for each number of edits, how far each mix of removals and additions gets.
type search struct {
	a, b []int32
	// reach[edits][removals] is the lines of a that are behind, or unreachable.
	reach [][]int32
}

const unreachable = -1

// run searches until both sides are used up or limit edits are spent, and returns the furthest point.
func (s *search) run(limit int) match {
	for edits := 0; ; edits++ {
		row := make([]int32, edits+1)
		var furthest match
		for removals := range row {
			x, _ := s.afterLastEdit(edits, removals)
			if x == unreachable {
				row[removals] = unreachable
				continue
			}
			y := x + edits - 2*removals
			for x < len(s.a) && y < len(s.b) && s.a[x] == s.b[y] {
				x++
				y++
			}
			row[removals] = int32(x)
			if x+y > furthest.a+furthest.b {
				furthest = match{x, y}
			}
		}
		s.reach = append(s.reach, row)
		if edits == limit || furthest == (match{len(s.a), len(s.b)}) {
			return furthest
		}
	}
}

// afterLastEdit returns where in a the better of the two ways to a cell stands, and whether it ends with a removal.
func (s *search) afterLastEdit(edits, removals int) (x int, removed bool) {
	if edits == 0 {
		return 0, false
	}
	before := s.reach[edits-1]
	x = unreachable
	if removals < edits && int(before[removals])+edits-2*removals <= len(s.b) {
		x = int(before[removals])
	}
	if removals > 0 {
		if from := int(before[removals-1]); from != unreachable && from < len(s.a) && from >= x {
			return from + 1, true
		}
	}
	return x, false
}

// pathTo lists the matches on the way to a point of the last row.
func (s *search) pathTo(end match) []match {
	var path []match
	last := len(s.reach) - 1
	removals := (last + end.a - end.b) / 2
	for edits := last; edits >= 0; edits-- {
		start, removed := s.afterLastEdit(edits, removals)
		for x := int(s.reach[edits][removals]) - 1; x >= start; x-- {
			path = append(path, match{x, x + edits - 2*removals})
		}
		if removed {
			removals--
		}
	}
	slices.Reverse(path)
	return path
}
