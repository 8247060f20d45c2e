// Package foresight is what a preview tells a plan beyond the two renders.
package foresight

import "slices"

// Foresight goes in the hidden field of a plan's options.
type Foresight struct {
	// Changes reach nodes, though the second render does not show them.
	Changes []Change
	// IsRolledOut has the plan start from each pool's config, whatever its nodes still run.
	IsRolledOut bool
}

// Change is one whose cost is known and whose content is not.
type Change struct {
	Name string
	// Path is the one file that it writes. Without one it costs a reboot.
	Path string
	// Pools are those that it reaches. With none it reaches all.
	Pools []string
}

// In returns the changes that reach a pool.
func (f *Foresight) In(pool string) []Change {
	return slices.DeleteFunc(slices.Clone(f.Changes), func(c Change) bool {
		return len(c.Pools) > 0 && !slices.Contains(c.Pools, pool)
	})
}
