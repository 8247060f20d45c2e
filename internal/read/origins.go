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
// a kind and a name as [Document.At] spells them. A cluster gets all of the output, so none is excluded.
func (s *Set) Trace(find func(object string) *Origin) {
	// An object in a Policy is where the Policy is.
	carried := map[string]*Origin{}
	for i := range s.Documents {
		d := &s.Documents[i]
		outer := *d
		if len(d.Wrappers) > 0 {
			outer = d.Wrappers[0]
		}
		origin := find(outer.At("").Object)
		if origin != nil {
			d.Source, carried[d.At("").Object] = origin.Source, &Origin{origin.Source, d.Root}
			takeLines(d.Root, &doc.Node{Line: origin.Root.Line})
			takeLines(outer.Root, origin.Root)
		}
	}
	move := func(at *finding.Place) {
		origin := carried[at.Object]
		if origin == nil && at.Object != "" {
			origin = find(at.Object)
		}
		if origin != nil {
			at.File, at.Line = origin.Path(), origin.Root.LineOf(at.Field)
		}
	}
	// A gap and its finding may name no object, and then go with the unseen object on their line.
	moved := map[finding.Place]finding.Place{}
	follow := func(at *finding.Place) {
		if to, isKnown := moved[finding.Place{File: at.File, Line: at.Line}]; isKnown && at.Object == "" {
			at.File, at.Line = to.File, to.Line
		}
		move(at)
	}
	for _, line := range s.Account {
		for i := range line.Unseen {
			u := &line.Unseen[i]
			from := finding.Place{File: u.At.File, Line: u.At.Line}
			move(&u.At)
			moved[from] = u.At
		}
		for i := range line.Gaps {
			follow(&line.Gaps[i].At)
		}
	}
	for i := range s.Findings {
		follow(&s.Findings[i].Place)
	}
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
