package registries

import (
	"maps"
	"slices"
)

// orderedMirrors returns one order that respects every list's as far as can be.
// The source comes after each list that omits it, and is dropped if it ends up last.
func (s *mirroredSource) orderedMirrors() []string {
	graph := precedence{followers: map[string][]string{}, waiting: map[string]int{}, edges: map[[2]string]bool{}}
	for _, list := range s.lists {
		if !slices.Contains(list, s.scope) {
			list = append(slices.Clip(list), s.scope)
		}
		graph.addChain(list)
	}
	order := graph.flatten()
	if last := len(order) - 1; order[last] == s.scope {
		return order[:last]
	}
	return order
}

// precedence says which names must come before which.
type precedence struct {
	followers map[string][]string
	// waiting has every name, with the number of names that must still come before it.
	waiting map[string]int
	edges   map[[2]string]bool
}

// addChain needs two names or more.
func (p precedence) addChain(names []string) {
	if _, known := p.waiting[names[0]]; !known {
		p.waiting[names[0]] = 0
	}
	for i, name := range names[1:] {
		previous := names[i]
		edge := [2]string{previous, name}
		if !p.edges[edge] {
			p.edges[edge] = true
			p.followers[previous] = append(p.followers[previous], name)
			p.waiting[name]++
		}
	}
}

// flatten uses the graph up, breadth first. Ties and cycles are broken by name.
func (p precedence) flatten() []string {
	byName := slices.Sorted(maps.Keys(p.waiting))
	order := make([]string, 0, len(byName))
	placed := map[string]bool{}
	place := func(name string) {
		if !placed[name] {
			placed[name] = true
			order = append(order, name)
		}
	}
	for _, name := range byName {
		if p.waiting[name] == 0 {
			place(name)
		}
	}
	cycleBreakers := byName
	for done := range len(byName) {
		for done == len(order) {
			place(cycleBreakers[0])
			cycleBreakers = cycleBreakers[1:]
		}
		followers := p.followers[order[done]]
		slices.Sort(followers)
		for _, name := range followers {
			p.waiting[name]--
			if p.waiting[name] == 0 {
				place(name)
			}
		}
	}
	return order
}
