package containers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// registriesConf is containers-registries.conf(5), in the order that it is written.
type registriesConf struct {
	Registries        []*registry       `toml:"registry"`
	Search            []string          `toml:"unqualified-search-registries"`
	CredentialHelpers []string          `toml:"credential-helpers"`
	ShortNameMode     string            `toml:"short-name-mode"`
	AuthHelper        *string           `toml:"additional-layer-store-auth-helper"`
	Aliases           map[string]string `toml:"aliases"`
}

type registry struct {
	Prefix     string   `toml:"prefix"`
	Location   string   `toml:"location,omitempty"`
	Insecure   bool     `toml:"insecure,omitempty"`
	Mirrors    []mirror `toml:"mirror,omitempty"`
	Blocked    bool     `toml:"blocked,omitempty"`
	DigestOnly bool     `toml:"mirror-by-digest-only,omitempty"`
}

type mirror struct {
	Location string `toml:"location,omitempty"`
	Insecure bool   `toml:"insecure,omitempty"`
	Pull     string `toml:"pull-from-mirror,omitempty"`
}

func (r *registry) scope() string { return cmp.Or(r.Prefix, r.Location) }

func (c *registriesConf) fitRelease(rules release.Rules) {
	if c.AuthHelper = cmp.Or(c.AuthHelper, new(string)); !rules.WritesLayerStoreAuthHelper() {
		c.AuthHelper = nil
	}
}

func (c *registriesConf) index() map[string]*registry {
	byScope := map[string]*registry{}
	for _, r := range slices.Backward(c.Registries) {
		byScope[r.scope()] = r
	}
	return byScope
}

// edit adds mirrors, then blocked and insecure scopes. A container runtime reads
// only the most specific entry for an image, so each entry must also repeat what
// the entries around it say.
func (c *registriesConf) edit(sources []*mirrored, blocked, insecure []string, log *report.Log) {
	byScope := c.index()
	entry := func(scope string) *registry {
		if byScope[scope] == nil {
			r := &registry{Location: scope}
			if isWildcard(scope) {
				r = &registry{Prefix: scope}
			}
			byScope[scope], c.Registries = r, append(c.Registries, r)
		}
		return byScope[scope]
	}
	rank := map[string]int{}
	for i, m := range sources {
		r := entry(m.source)
		r.Blocked = r.Blocked || m.blocked
		for _, location := range m.ordered() {
			r.Mirrors = append(r.Mirrors, mirror{Location: location, Pull: m.pull})
		}
		if _, seen := rank[m.source]; !seen {
			rank[m.source] = i
		}
	}
	for _, scope := range slices.Concat(blocked, insecure) {
		entry(scope)
	}
	isBlocked, isInsecure := setOf(blocked...), setOf(insecure...)
	for _, r := range c.Registries {
		r.Blocked = r.Blocked || isBlocked.holds(r.scope())
		r.Insecure = r.Insecure || isInsecure.holds(r.scope())
		for i := range r.Mirrors {
			r.Mirrors[i].Insecure = r.Mirrors[i].Insecure || isInsecure.holds(r.Mirrors[i].Location)
		}
	}
	for _, r := range c.Registries {
		first := len(sources)
		for outer := range enclosing(r.scope()) {
			if i, ok := rank[outer]; ok && len(r.Mirrors) == 0 {
				first = min(first, i)
			}
		}
		if first < len(sources) {
			r.inherit(byScope[sources[first].source], sources[first], log)
		}
	}
}

func (r *registry) inherit(outer *registry, source *mirrored, log *report.Log) {
	if isWildcard(source.source) {
		log.Add(finding.CodeInvalidValue, source.at(), fmt.Sprintf("upstream cannot mirror a wildcard that holds the blocked or insecure scope %q", r.scope()), "mirror each registry by name")
		return
	}
	for _, m := range outer.Mirrors {
		m.Location += strings.TrimPrefix(r.scope(), source.source)
		r.Mirrors = append(r.Mirrors, m)
	}
}

// endpoints returns the repositories that a scope is pulled from, by the most specific entry that covers it.
func endpoints(byScope map[string]*registry, scope string) []string {
	r, length := mostSpecific(byScope, scope)
	if r == nil {
		return nil
	}
	name, _ := repositoryOf(scope)
	rest := name[min(length, len(name)):]
	var list []string
	for _, m := range r.Mirrors {
		list = append(list, m.Location+rest)
	}
	// A wildcard's entry has no location of its own.
	if r.Location != "" {
		list = append(list, r.Location+rest)
	}
	return list
}

// mostSpecific finds the entry with the longest prefix, and how much of the scope that matches.
func mostSpecific(byScope map[string]*registry, scope string) (best *registry, length int) {
	try := func(prefix string, end int) {
		if r := byScope[prefix]; r != nil && (best == nil || len(prefix) > len(best.scope())) {
			best, length = r, end
		}
	}
	for end := 1; end <= len(scope); end++ {
		if end < len(scope) && !strings.ContainsRune(":/@", rune(scope[end])) {
			continue
		}
		try(scope[:end], end)
		for i := 0; i < end && !strings.Contains(scope[:end], "/"); i++ {
			if scope[i] == '.' {
				try("*"+scope[i:end], end)
			}
		}
	}
	return best, length
}

// NeedsDrain reports whether a node is drained for this change of
// registries.conf. It is not if the change only adds search registries or mirrors for digests.
func NeedsDrain(before, after []byte) bool {
	var old, now registriesConf
	if toml.Unmarshal(before, &old) != nil || toml.Unmarshal(after, &now) != nil {
		return true
	}
	if len(now.Search) < len(old.Search) || !slices.Equal(old.Search, now.Search[:len(old.Search)]) {
		return true
	}
	oldEntries, newEntries := old.index(), now.index()
	for scope := range oldEntries {
		if newEntries[scope] == nil {
			return true
		}
	}
	for scope, r := range newEntries {
		was := oldEntries[scope]
		if was == nil && len(r.Mirrors) > 0 {
			was = &registry{Prefix: r.Prefix, Location: r.Location, Blocked: r.Blocked, Insecure: r.Insecure}
		}
		if was == nil || !r.onlyAddsDigestMirrors(was) {
			return true
		}
	}
	return false
}

func (r *registry) onlyAddsDigestMirrors(was *registry) bool {
	if r.Prefix != was.Prefix || r.Location != was.Location || r.Blocked != was.Blocked || r.Insecure != was.Insecure {
		return false
	}
	for _, m := range was.Mirrors {
		if !slices.ContainsFunc(r.Mirrors, func(n mirror) bool { return n.Location == m.Location }) {
			return false
		}
	}
	for _, m := range r.Mirrors {
		kept := slices.ContainsFunc(was.Mirrors, func(n mirror) bool { return n.Location == m.Location && n.Pull == m.Pull })
		if !kept && m.Pull != byDigest && !r.DigestOnly {
			return false
		}
	}
	return true
}
