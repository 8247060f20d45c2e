package read

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Account has a line for each entry that was met. A verdict of good news consults it, and nothing else decides
// what was missed.
type Account []*Line

// Line says what became of an entry. It was read unless it is of no concern, or has a gap.
type Line struct {
	Source
	// NoConcern is why nothing in the entry can reach a node.
	NoConcern string
	// Gaps are the parts of the entry that were not read, which may be all of it.
	Gaps []Gap
	// Sum tells the content from that of another state of the file. It is empty if the content was not seen whole.
	Sum string
	// Unseen are the objects whose effect on nodes is not worked out, each with a sum of its own.
	Unseen []Unseen
	// takes is what the entry's templates and Policies draw on, elsewhere in the tree.
	takes input
	// placers are the entry's Policies, and what binds them to clusters.
	placers []placer
	// holdsNothing is why a file that is named as a manifest has no object. Beside a dump, that is a gap.
	holdsNothing Reason
}

// Gap is something that was not read, and could have mattered.
type Gap struct {
	At finding.Place
	Reason
}

// Reason is a finding without its place. It is told once, however often it holds.
type Reason struct{ Code, Message, Remedy string }

// Finding words the gap.
func (g Gap) Finding() finding.Finding { return report.New(g.Code, g.At, g.Message, g.Remedy) }

// Unread returns the lines that have a gap.
func (a Account) Unread() Account {
	return slices.DeleteFunc(slices.Clone(a), func(line *Line) bool { return len(line.Gaps) == 0 })
}

// Gaps returns a finding for each gap.
func (a Account) Gaps() finding.List {
	var gaps finding.List
	for _, line := range a {
		for _, gap := range line.Gaps {
			gaps = append(gaps, gap.Finding())
		}
	}
	return gaps
}

func (l *Line) passOver(at finding.Place, why Reason) {
	if last := len(l.Gaps) - 1; last < 0 || l.Gaps[last] != (Gap{at, why}) {
		l.Gaps = append(l.Gaps, Gap{at, why})
	}
}

// sumUp brings up to date the one finding for each reason, which stands at its first place.
// A gap that is an error has a finding of its own already.
func (s *Set) sumUp() {
	s.Findings = slices.DeleteFunc(s.Findings, func(f finding.Finding) bool { return slices.Contains(s.notes, f) })
	all := slices.Clone(s.noted)
	for _, line := range s.Account {
		if s.isFromCluster && line.holdsNothing != (Reason{}) {
			line.passOver(line.Place(), line.holdsNothing)
			line.NoConcern, line.holdsNothing = "", Reason{}
		}
		all = append(all, line.Gaps...)
	}
	var firsts []Gap
	counts := map[Reason]int{}
	seen := map[Gap]bool{}
	for _, gap := range all {
		if counts[gap.Reason] == 0 && gap.Finding().Severity != finding.Error {
			firsts = append(firsts, gap)
		}
		if !seen[gap] {
			seen[gap] = true
			counts[gap.Reason]++
		}
	}
	s.notes = nil
	for _, gap := range firsts {
		if others := counts[gap.Reason] - 1; others > 0 {
			gap.Message += fmt.Sprintf(" (here and in %d more)", others)
		}
		s.notes = append(s.notes, gap.Finding())
	}
	s.Findings = append(s.Findings, s.notes...)
}
