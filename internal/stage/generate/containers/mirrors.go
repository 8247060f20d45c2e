package containers

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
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
)

// mirrored is all that the mirror sets say of one source, for digests or for tags.
type mirrored struct {
	source, pull string
	lists        [][]string
	blocked      bool
	at           func() finding.Place
}

// gatherMirrors validates the sets, and returns the sources for digests and then for tags, each sorted.
func gatherMirrors(sets []manifests.MirrorSet, log *report.Log) []*mirrored {
	g := mirrorGatherer{log: log, sources: map[[2]string]*mirrored{}, policies: map[string]firstPolicy{}}
	for i := range sets {
		set := &sets[i]
		g.addList(set, "ImageDigestMirrorSet", "spec.imageDigestMirrors", byDigest, set.Spec.ImageDigestMirrors)
		g.addList(set, "ImageContentSourcePolicy", "spec.repositoryDigestMirrors", byDigest, set.Spec.RepositoryDigestMirrors)
		g.addList(set, "ImageTagMirrorSet", "spec.imageTagMirrors", byTag, set.Spec.ImageTagMirrors)
	}
	return slices.SortedFunc(maps.Values(g.sources), func(a, b *mirrored) int {
		return cmp.Or(cmp.Compare(a.pull, b.pull), cmp.Compare(a.source, b.source))
	})
}

type firstPolicy struct {
	policy string
	at     func() finding.Place
}

type mirrorGatherer struct {
	log      *report.Log
	sources  map[[2]string]*mirrored
	policies map[string]firstPolicy
}

func (g *mirrorGatherer) addList(set *manifests.MirrorSet, kind, field, pull string, list []manifests.Mirrors) {
	if len(list) > 0 && set.Kind != "" && set.Kind != kind {
		g.log.Add(finding.CodeUnknownField, set.At(field), "this kind has no such field, so "+report.Dropped, "it belongs to the kind "+kind)
		return
	}
	for i, entry := range list {
		at := func(sub string) finding.Place { return set.At(doc.Join(doc.Index(field, i), sub)) }
		if kind == "ImageContentSourcePolicy" && entry.MirrorSourcePolicy != "" {
			g.log.Add(finding.CodeUnknownField, at("mirrorSourcePolicy"), "this kind has no such field, so "+report.Dropped, "use an ImageDigestMirrorSet")
			entry.MirrorSourcePolicy = ""
		}
		g.validate(entry, at)
		if !slices.ContainsFunc(entry.Mirrors, func(m string) bool { return m != entry.Source }) {
			continue
		}
		key := [2]string{pull, entry.Source}
		if g.sources[key] == nil {
			g.sources[key] = &mirrored{source: entry.Source, pull: pull, at: func() finding.Place { return at("source") }}
		}
		m := g.sources[key]
		m.lists, m.blocked = append(m.lists, entry.Mirrors), m.blocked || entry.MirrorSourcePolicy == neverSource
	}
}

func (g *mirrorGatherer) validate(entry manifests.Mirrors, at func(string) finding.Place) {
	const form = "write host[:port][/path] in lower case, with no scheme, tag or digest"
	if !isLocation(entry.Source) && (!isWildcard(entry.Source) || !isHost(entry.Source[2:])) {
		g.log.Add(finding.CodeInvalidValue, at("source"), "this is not a registry, a repository or *.domain", form)
	}
	policy, valid := cmp.Or(entry.MirrorSourcePolicy, allowSource), []string{allowSource, neverSource}
	if !slices.Contains(valid, policy) {
		g.log.Add(finding.CodeIgnored, at("mirrorSourcePolicy"), fmt.Sprintf("the API server refuses %q", policy), suggest.Remedy(policy, valid))
	}
	if first, seen := g.policies[entry.Source]; !seen {
		g.policies[entry.Source] = firstPolicy{policy, func() finding.Place { return at("") }}
	} else if first.policy != policy {
		g.log.Add(finding.CodeInvalidValue, at("mirrorSourcePolicy"), fmt.Sprintf("%s gives this source the policy %s", report.Where(first.at()), first.policy), "use one policy for a source")
	}
	for i, mirror := range entry.Mirrors {
		if !isLocation(mirror) {
			g.log.Add(finding.CodeInvalidValue, at(doc.Index("mirrors", i)), "this is not a registry or a repository", form)
		} else if mirror == entry.Source && policy == neverSource {
			g.log.Add(finding.CodeInvalidValue, at(doc.Index("mirrors", i)), "the source is its own mirror, but must never be contacted", "remove this mirror")
		}
	}
}

// ordered returns one order that respects every list's as far as can be: breadth
// first, with ties and cycles broken by name. The source comes after each list
// that omits it, and is dropped if it ends up last.
func (m *mirrored) ordered() []string {
	after, waiting := map[string][]string{}, map[string]int{}
	edges := map[[2]string]bool{}
	for _, list := range m.lists {
		if !slices.Contains(list, m.source) {
			list = append(slices.Clip(list), m.source)
		}
		for i, name := range list {
			waiting[name] += 0
			if i > 0 && !edges[[2]string{list[i-1], name}] {
				edges[[2]string{list[i-1], name}] = true
				after[list[i-1]] = append(after[list[i-1]], name)
				waiting[name]++
			}
		}
	}
	all := slices.Sorted(maps.Keys(waiting))
	order, placed := make([]string, 0, len(all)), map[string]bool{}
	place := func(name string) {
		if !placed[name] {
			placed[name] = true
			order = append(order, name)
		}
	}
	for _, name := range all {
		if waiting[name] == 0 {
			place(name)
		}
	}
	for done, spare := 0, 0; done < len(all); done++ {
		for ; done == len(order); spare++ { // a cycle
			place(all[spare])
		}
		slices.Sort(after[order[done]])
		for _, next := range after[order[done]] {
			if waiting[next]--; waiting[next] == 0 {
				place(next)
			}
		}
	}
	if last := len(order) - 1; order[last] == m.source {
		return order[:last]
	}
	return order
}
