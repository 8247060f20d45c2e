package report

import (
	"fmt"
	"slices"
	"strings"
)

// Count words a number of things, as "1 node" or "3 nodes".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// InWords joins a list as "a, b and c". It has at most so many parts, and the last counts those that are left out.
func InWords(list []string, most int) string {
	if len(list) > most {
		named := most - 1
		list = append(slices.Clone(list[:named]), fmt.Sprintf("%d more", len(list)-named))
	}
	if last := len(list) - 1; last > 0 {
		return strings.Join(list[:last], ", ") + " and " + list[last]
	}
	return strings.Join(list, "")
}
