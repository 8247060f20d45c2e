// Package sorted sorts through one shared routine. The generic sorts of package
// slices are compiled anew for each element type, at some 30 kB of binary each.
package sorted

import "sort"

// By sorts the list in place, keeping the order of equal elements, and returns it.
func By[T any](list []T, compare func(a, b T) int) []T {
	sort.SliceStable(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
	return list
}
