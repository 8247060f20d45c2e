package read

import (
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Origin is where a person wrote an object that a build printed.
type Origin struct {
	Source
	Root *doc.Node
}

// Excludes reports whether the settings pass over a path below a folder.
func (s *Set) Excludes(folder, name string) bool { return s.excludes(folder, name) }

// Trace points a build's output, and all that is said of it, at the sources that find knows. It is given
// a kind and a name as [Document.At] spells them. What has an excluded source is left out.
func (s *Set) Trace(find func(object string) *Origin) {
	isExcluded := func(o *Origin) bool { return o != nil && s.excludes("", o.Path()) }
	// An object in a Policy is where the Policy is.
	carried := map[string]*Origin{}
	var kept []Document
	for _, d := range s.Documents {
		outer := d
		if len(d.Wrappers) > 0 {
			outer = d.Wrappers[0]
		}
		origin := find(outer.At("").Object)
		if origin != nil {
			d.Source, carried[d.At("").Object] = origin.Source, &Origin{origin.Source, d.Root}
			takeLines(d.Root, &doc.Node{Line: origin.Root.Line})
			takeLines(outer.Root, origin.Root)
		}
		if !isExcluded(origin) {
			kept = append(kept, d)
		}
	}
	s.Documents = kept
	// move reports whether the place is excluded.
	move := func(at *finding.Place) bool {
		origin := carried[at.Object]
		if origin == nil && at.Object != "" {
			origin = find(at.Object)
		}
		if origin != nil {
			at.File, at.Line = origin.Path(), origin.Root.LineOf(at.Field)
		}
		return isExcluded(origin)
	}
	// A gap and its finding may name no object, and then go with the unseen object on their line.
	moved := map[finding.Place]finding.Place{}
	follow := func(at *finding.Place) bool {
		if to, isKnown := moved[finding.Place{File: at.File, Line: at.Line}]; isKnown && at.Object == "" {
			at.File, at.Line = to.File, to.Line
		}
		return move(at)
	}
	for _, line := range s.Account {
		for i := range line.Unseen {
			u := &line.Unseen[i]
			from := finding.Place{File: u.At.File, Line: u.At.Line}
			u.isKept = move(&u.At) || u.isKept
			moved[from] = u.At
		}
		for i := range line.Gaps {
			follow(&line.Gaps[i].At)
		}
	}
	var found finding.List
	for _, f := range s.Findings {
		if !follow(&f.Place) {
			found = append(found, f)
		}
	}
	s.Findings = found
}

// takeLines gives each value the line of the same field in the source, or else of the nearest field around it.
func takeLines(built, source *doc.Node) {
	built.Line, built.Literal = source.Line, source.Literal && built.Text == source.Text
	for i := range built.Items {
		item := &built.Items[i]
		written := source.Get(item.Key)
		if built.Kind == doc.List && source.Kind == doc.List && i < len(source.Items) {
			written = &source.Items[i]
		}
		if written == nil {
			written = &doc.Node{Line: source.Line}
		}
		takeLines(item, written)
	}
}
