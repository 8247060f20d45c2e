package registries

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Edit adds mirrors, then blocked and insecure scopes. A container runtime reads
// only the most specific entry for an image, so each entry must also repeat what
// the entries around it say.
func (c *Conf) Edit(mirrors Mirrors, blocked, insecure []string, log *report.Log) {
	e := editor{conf: c, index: c.Index()}
	for _, source := range mirrors {
		e.addMirrors(source)
	}
	for _, scope := range slices.Concat(blocked, insecure) {
		e.entry(scope)
	}
	e.mark(imagename.ScopesOf(blocked...), imagename.ScopesOf(insecure...))
	e.inheritMirrors(mirrors, log)
}

type editor struct {
	conf  *Conf
	index Index
}

// entry returns a scope's entry, which it adds if there is none.
func (e editor) entry(scope string) *registry {
	if entry := e.index[scope]; entry != nil {
		return entry
	}
	entry := &registry{Location: scope}
	if imagename.IsWildcard(scope) {
		entry = &registry{Prefix: scope}
	}
	e.index[scope] = entry
	e.conf.Registries = append(e.conf.Registries, entry)
	return entry
}

func (e editor) addMirrors(source *mirroredSource) {
	entry := e.entry(source.scope)
	entry.Blocked = entry.Blocked || source.neverContacted
	for _, location := range source.orderedMirrors() {
		entry.Mirrors = append(entry.Mirrors, mirror{Location: location, Pull: source.pull})
	}
}

func (e editor) mark(blocked, insecure imagename.Scopes) {
	for _, entry := range e.conf.Registries {
		entry.Blocked = entry.Blocked || blocked.Holds(entry.scope())
		entry.Insecure = entry.Insecure || insecure.Holds(entry.scope())
		for i, m := range entry.Mirrors {
			entry.Mirrors[i].Insecure = m.Insecure || insecure.Holds(m.Location)
		}
	}
}

// inheritMirrors gives each entry without mirrors those of the first source that holds it.
func (e editor) inheritMirrors(mirrors Mirrors, log *report.Log) {
	position := map[string]int{}
	for i, source := range slices.Backward(mirrors) {
		position[source.scope] = i
	}
	for _, entry := range e.conf.Registries {
		if len(entry.Mirrors) > 0 {
			continue
		}
		first := len(mirrors)
		for outer := range imagename.Enclosing(entry.scope()) {
			if i, ok := position[outer]; ok {
				first = min(first, i)
			}
		}
		if first < len(mirrors) {
			e.inherit(entry, mirrors[first], log)
		}
	}
}

func (e editor) inherit(entry *registry, source *mirroredSource, log *report.Log) {
	if imagename.IsWildcard(source.scope) {
		const message = "the Machine Config Operator cannot mirror a wildcard that holds the blocked or insecure " +
			"scope %q"
		const remedy = "mirror each registry by name"
		log.Add(finding.CodeInvalidValue, source.first.at("source"), fmt.Sprintf(message, entry.scope()), remedy)
		return
	}
	for _, m := range e.index[source.scope].Mirrors {
		m.Location += strings.TrimPrefix(entry.scope(), source.scope)
		entry.Mirrors = append(entry.Mirrors, m)
	}
}
