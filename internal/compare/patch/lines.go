package patch

// match is a line that both sides have, by its index in each.
type match struct{ a, b int }

// commonLines returns a longest run of lines that both sides have in one order.
// It is the longest there is, unless the sides are thousands of edits apart.
func commonLines(a, b []string) []match {
	ids := make(map[string]int32, len(a))
	idsA, idsB := intern(a, ids), intern(b, ids)
	// A line that one side lacks matches nothing. Most edits are of this kind, and so cost no search.
	sharedA, indexA := sharedWith(idsA, idsB, len(ids))
	sharedB, indexB := sharedWith(idsB, idsA, len(ids))
	matches := commonSubsequence(sharedA, sharedB)
	for i, m := range matches {
		matches[i] = match{indexA[m.a], indexB[m.b]}
	}
	return matches
}

func intern(lines []string, ids map[string]int32) []int32 {
	list := make([]int32, len(lines))
	for i, line := range lines {
		id, known := ids[line]
		if !known {
			id = int32(len(ids))
			ids[line] = id
		}
		list[i] = id
	}
	return list
}

// sharedWith returns those of a side's lines that the other has too, and the index of each.
func sharedWith(side, other []int32, distinct int) (shared []int32, index []int) {
	inOther := make([]bool, distinct)
	for _, id := range other {
		inOther[id] = true
	}
	for i, id := range side {
		if inOther[id] {
			shared = append(shared, id)
			index = append(index, i)
		}
	}
	return shared, index
}
