package registries

import (
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
)

// Endpoints returns the repositories that a scope is pulled from, by the most specific entry that covers it.
func (index Index) Endpoints(scope string) []string {
	entry, matched := index.mostSpecific(scope)
	if entry == nil {
		return nil
	}
	repository := imagename.Repository(scope)
	rest := repository[min(matched, len(repository)):]
	var endpoints []string
	for _, m := range entry.Mirrors {
		endpoints = append(endpoints, m.Location+rest)
	}
	// A wildcard's entry has no location of its own.
	if entry.Location != "" {
		endpoints = append(endpoints, entry.Location+rest)
	}
	return endpoints
}

// mostSpecific finds the entry with the longest prefix, and how many bytes of the scope that stands for.
func (index Index) mostSpecific(scope string) (best *registry, matched int) {
	for end := 1; end <= len(scope); end++ {
		endsPart := end == len(scope) || strings.ContainsRune(":/@", rune(scope[end]))
		if !endsPart {
			continue
		}
		for _, prefix := range prefixesFor(scope[:end]) {
			entry := index[prefix]
			if entry != nil && (best == nil || len(prefix) > len(best.scope())) {
				best, matched = entry, end
			}
		}
	}
	return best, matched
}

// prefixesFor lists the prefixes that stand for the head of a name: itself, and for a host its wildcards.
func prefixesFor(head string) []string {
	prefixes := []string{head}
	if strings.Contains(head, "/") {
		return prefixes
	}
	for i := range len(head) {
		if head[i] == '.' {
			prefixes = append(prefixes, "*"+head[i:])
		}
	}
	return prefixes
}
