// Package suggest finds the valid name that a mistyped one was meant to be.
package suggest

import (
	"fmt"
	"slices"
	"strings"
)

// Close returns the candidate that is a typo away from word, if there is one.
func Close(word string, candidates []string) (string, bool) {
	best, cost := nearest(word, candidates)
	return best, best != "" && cost <= max(1, min(len(word), len(best))/3)
}

// Remedy proposes the nearest candidate, or lists them all if they are few.
func Remedy(word string, candidates []string) string {
	const few = 12
	if best, ok := Close(word, candidates); ok {
		return fmt.Sprintf("did you mean %q?", best)
	}
	best, _ := nearest(word, candidates)
	switch {
	case best == "":
		return "remove it"
	case len(candidates) > few:
		return fmt.Sprintf("the nearest valid name is %q", best)
	}
	return "use one of: " + strings.Join(slices.Sorted(slices.Values(candidates)), ", ")
}

func nearest(word string, candidates []string) (best string, cost int) {
	const longest = 256 // bounds the quadratic comparison
	word = strings.ToLower(word[:min(len(word), longest)])
	for _, c := range candidates {
		d := distance(word, strings.ToLower(c[:min(len(c), longest)]))
		if best == "" || d < cost || (d == cost && c < best) {
			best, cost = c, d
		}
	}
	return best, cost
}

// distance counts insertions, deletions, substitutions and swaps of neighbours.
func distance(a, b string) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(last[j], row[j-1], last[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = min(row[j], last[j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
