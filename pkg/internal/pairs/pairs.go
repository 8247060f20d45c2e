// Package pairs matches the pools of two renders.
package pairs

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Pair is a pool on each side. One of the two may be nil.
type Pair struct {
	Name     string
	From, To *render.Pool
}

// Of pairs pools by name. A lone config is compared with its own pool on the
// other side and no other, and two lone configs with each other.
func Of(from, to *render.Result) []Pair {
	byName := func(name string) Pair { return Pair{name, from.Pool(name), to.Pool(name)} }
	switch {
	case len(from.Pools) == 1 && len(to.Pools) == 1:
		return []Pair{{to.Pools[0].Name, &from.Pools[0], &to.Pools[0]}}
	case isLone(from) && to.Pool(from.Pools[0].Name) != nil:
		return []Pair{byName(from.Pools[0].Name)}
	case isLone(to) && from.Pool(to.Pools[0].Name) != nil:
		return []Pair{byName(to.Pools[0].Name)}
	}
	var names []string
	for _, pool := range slices.Concat(from.Pools, to.Pools) {
		names = append(names, pool.Name)
	}
	slices.Sort(names)
	var all []Pair
	for _, name := range slices.Compact(names) {
		all = append(all, byName(name))
	}
	return all
}

// isLone tells a single MachineConfig from a render that has one pool.
func isLone(r *render.Result) bool {
	return len(r.Pools) == 1 && r.Pools[0].Object.Spec.Configuration.Name == ""
}

// Names returns the name of each side's config. It is empty where a side lacks the pool, or its config has no name.
func (p Pair) Names() (from, to string) {
	absent := &render.Pool{}
	return cmp.Or(p.From, absent).Config.Name, cmp.Or(p.To, absent).Config.Name
}

// Heading words a pool's move from one name to another.
func Heading(pool, from, to string) string {
	if from == "" && to == "" {
		return "pool " + pool + ":"
	}
	return "pool " + pool + ": " + cmp.Or(from, "(none)") + " -> " + cmp.Or(to, "(none)")
}
