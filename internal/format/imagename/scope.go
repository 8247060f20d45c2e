package imagename

import (
	"iter"
	"strings"
)

// IsScope reports whether upstream takes text for a scope: a registry, a namespace, a repository,
// an image or "*.domain". It looks only at the wildcard.
func IsScope(text string) bool {
	if domain, ok := strings.CutPrefix(text, "*."); ok {
		return !strings.ContainsAny(domain, "/@:*")
	}
	return text != "" && !strings.Contains(text, "*")
}

// IsWildcard reports whether a scope is "*.domain".
func IsWildcard(scope string) bool { return strings.HasPrefix(scope, "*.") }

// Enclosing yields a scope and every scope that holds it. Looking these up in a
// set keeps the cost of many mirrors linear.
func Enclosing(scope string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := len(scope); end > 0; end = strings.LastIndexByte(scope[:end], '/') {
			if !yield(scope[:end]) {
				return
			}
		}
		host := wildcardHost(scope)
		for i := range len(host) {
			if host[i] == '.' && !yield("*"+host[i:]) {
				return
			}
		}
	}
}

// wildcardHost returns the part of a scope that wildcards are matched with.
// Upstream cuts at the first colon, and so finds none where that colon is a tag's.
func wildcardHost(scope string) string {
	host, _, hasColon := strings.Cut(scope, ":")
	host, _, hasPath := strings.Cut(host, "/")
	if hasColon && hasPath {
		return ""
	}
	return host
}

// Scopes is a set of scopes.
type Scopes map[string]bool

// ScopesOf returns the set of the given scopes.
func ScopesOf(scopes ...string) Scopes {
	set := make(Scopes, len(scopes))
	for _, scope := range scopes {
		set[scope] = true
	}
	return set
}

// Holds reports whether scope is in the set, or inside one that is.
func (s Scopes) Holds(scope string) bool {
	for outer := range Enclosing(scope) {
		if s[outer] {
			return true
		}
	}
	return false
}
