package registry

import (
	"slices"
	"strings"
)

// Mirror is the places to try, in order, for the repositories under Source.
type Mirror struct {
	// Source is a host, a namespace, a repository, or "*.domain".
	Source    string
	Locations []string
	// ForTags is set if the locations serve pulls by tag. Otherwise they serve pulls by digest.
	ForTags bool
	// Blocked forbids contact with the source itself.
	Blocked bool
}

// match returns what follows the mirror's source in a repository's name.
func (m Mirror) match(repository string) (rest string, ok bool) {
	if domain, wild := strings.CutPrefix(m.Source, "*"); wild {
		host := hostOf(repository)
		return repository[len(host):], strings.HasSuffix(host, domain)
	}
	rest, ok = strings.CutPrefix(repository, m.Source)
	return rest, ok && (rest == "" || rest[0] == '/')
}

// routes is where a repository's images can be had.
type routes struct {
	forTags, forDigests []string
	// source is empty if it is blocked.
	source []string
}

// route applies the mirrors with the longest source that matches, as registries.conf does.
func route(repository string, mirrors []Mirror) routes {
	longest := ""
	for _, m := range mirrors {
		if _, ok := m.match(repository); ok && len(m.Source) > len(longest) {
			longest = m.Source
		}
	}
	r := routes{source: []string{repository}}
	for _, m := range mirrors {
		rest, ok := m.match(repository)
		if !ok || m.Source != longest {
			continue
		}
		if m.Blocked {
			r.source = nil
		}
		for _, location := range m.Locations {
			if m.ForTags {
				r.forTags = append(r.forTags, location+rest)
			} else {
				r.forDigests = append(r.forDigests, location+rest)
			}
		}
	}
	return r
}

// distinct joins lists, and keeps the first of each repository.
func distinct(lists ...[]string) []string {
	var joined []string
	for _, repository := range slices.Concat(lists...) {
		if !slices.Contains(joined, repository) {
			joined = append(joined, repository)
		}
	}
	return joined
}
