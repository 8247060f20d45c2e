package registries

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	byDigest = "digest-only"
	byTag    = "tag-only"

	allowSource = "AllowContactingSource"
	neverSource = "NeverContactSource"

	contentSourcePolicy = "ImageContentSourcePolicy"
	noSuchField         = "this kind has no such field, so " + report.Dropped
)

// Mirrors is the mirrored sources: those for digests and then those for tags, each sorted.
type Mirrors []*mirroredSource

// ForDigests leaves out the mirrors for tags.
func (m Mirrors) ForDigests() Mirrors {
	return slices.DeleteFunc(slices.Clone(m), func(source *mirroredSource) bool { return source.pull != byDigest })
}

// mirroredSource is all that the mirror sets say of one source, for digests or for tags.
type mirroredSource struct {
	sourceKey
	lists          [][]string
	neverContacted bool
	first          listing
}

type sourceKey struct{ scope, pull string }

// listing is one entry of a mirror set.
type listing struct {
	manifests.Mirrors
	set   *manifests.MirrorSet
	field string
}

func (l listing) at(field string) finding.Place { return l.set.At(doc.Join(l.field, field)) }

func (l listing) policy() string { return cmp.Or(l.MirrorSourcePolicy, allowSource) }

// GatherMirrors validates the mirror sets, and joins what they say of each source.
func GatherMirrors(sets []manifests.MirrorSet, log *report.Log) Mirrors {
	g := gatherer{log: log, sources: map[sourceKey]*mirroredSource{}, firstListings: map[string]listing{}}
	for i := range sets {
		set := &sets[i]
		g.addList(set, "ImageDigestMirrorSet", "spec.imageDigestMirrors", byDigest, set.Spec.ImageDigestMirrors)
		g.addList(set, contentSourcePolicy, "spec.repositoryDigestMirrors", byDigest, set.Spec.RepositoryDigestMirrors)
		g.addList(set, "ImageTagMirrorSet", "spec.imageTagMirrors", byTag, set.Spec.ImageTagMirrors)
	}
	return slices.SortedFunc(maps.Values(g.sources), func(a, b *mirroredSource) int {
		return cmp.Or(cmp.Compare(a.pull, b.pull), cmp.Compare(a.scope, b.scope))
	})
}

type gatherer struct {
	log           *report.Log
	sources       map[sourceKey]*mirroredSource
	firstListings map[string]listing
}

func (g gatherer) addList(set *manifests.MirrorSet, kind, field, pull string, list []manifests.Mirrors) {
	if len(list) > 0 && set.Kind != "" && set.Kind != kind {
		g.log.Add(finding.CodeUnknownField, set.At(field), noSuchField, "it belongs to the kind "+kind)
		return
	}
	for i, mirrors := range list {
		entry := listing{Mirrors: mirrors, set: set, field: doc.Index(field, i)}
		if kind == contentSourcePolicy && entry.MirrorSourcePolicy != "" {
			const remedy = "use an ImageDigestMirrorSet"
			g.log.Add(finding.CodeUnknownField, entry.at("mirrorSourcePolicy"), noSuchField, remedy)
			entry.MirrorSourcePolicy = ""
		}
		g.checkNames(entry)
		g.checkPolicy(entry)
		g.add(entry, pull)
	}
}

// add passes over an entry whose only mirror is the source itself.
func (g gatherer) add(entry listing, pull string) {
	list := entry.Mirrors.Mirrors
	if !slices.ContainsFunc(list, func(location string) bool { return location != entry.Source }) {
		return
	}
	key := sourceKey{entry.Source, pull}
	if g.sources[key] == nil {
		g.sources[key] = &mirroredSource{sourceKey: key, first: entry}
	}
	source := g.sources[key]
	source.lists = append(source.lists, list)
	source.neverContacted = source.neverContacted || entry.policy() == neverSource
}

func (g gatherer) checkNames(entry listing) {
	const form = "write host[:port][/path] in lower case, with no scheme, tag or digest"
	if !isSource(entry.Source) {
		message := shown(entry.Source) + " is not a registry, a repository or *.domain"
		g.log.Add(finding.CodeInvalidValue, entry.at("source"), message, form)
	}
	for i, location := range entry.Mirrors.Mirrors {
		field := doc.Index("mirrors", i)
		switch {
		case !imagename.IsLocation(location):
			message := shown(location) + " is not a registry or a repository"
			g.log.Add(finding.CodeInvalidValue, entry.at(field), message, form)
		case location == entry.Source && entry.policy() == neverSource:
			const message = "the source is its own mirror, but must never be contacted"
			g.log.Add(finding.CodeInvalidValue, entry.at(field), message, "remove this mirror")
		}
	}
}

// shown quotes a name for a message. What comes before an "@" may be a URL's password.
func shown(name string) string {
	if at := strings.LastIndexByte(name, '@'); at >= 0 {
		name = "..." + name[at:]
	}
	return strconv.Quote(name)
}

func isSource(text string) bool {
	return imagename.IsScope(text) && imagename.IsLocation(strings.TrimPrefix(text, "*."))
}

func (g gatherer) checkPolicy(entry listing) {
	const field = "mirrorSourcePolicy"
	policy := entry.policy()
	if valid := []string{allowSource, neverSource}; !slices.Contains(valid, policy) {
		message := fmt.Sprintf("the API server refuses %q", policy)
		g.log.Add(finding.CodeIgnored, entry.at(field), message, suggest.Remedy(policy, valid))
	}
	first, seen := g.firstListings[entry.Source]
	switch {
	case !seen:
		g.firstListings[entry.Source] = entry
	case first.policy() != policy:
		message := fmt.Sprintf("%s gives this source the policy %s", report.Where(first.at("")), first.policy())
		g.log.Add(finding.CodeInvalidValue, entry.at(field), message, "use one policy for a source")
	}
}
