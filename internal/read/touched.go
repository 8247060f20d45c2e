package read

import (
	"crypto/sha256"
	"path/filepath"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Unseen is something in a git tree that can reach nodes in a way that is not worked out here.
// It bears on a review only if the change touches it.
type Unseen struct {
	// Gap says what it is, and what would let it be read.
	Gap
	// Sum tells it from another state of itself. Without one it is taken to have changed.
	Sum string
	// Informs is set in a Policy that changes no cluster.
	Informs bool
	// feeds is set if it matters only as the input of something else in the tree.
	feeds input
	// places is set for a placement, a PlacementBinding or a PolicySet, which matters only if its Policies do.
	places hubObject
	// policy is the name of the Policy that holds it.
	policy string
	// isKept is set for an object that is among the documents too, and so is compared there.
	isKept bool
}

// input is a set of the kinds of things that a template, a Policy or a Butane config draws on.
type input uint8

const (
	valuesFiles input = 1 << iota
	otherFiles
	configMaps
	placements
	scans
)

// buildIt is the remedy for all that another tool can turn into manifests.
const buildIt = "give --build with the command that prints the manifests"

// noteUnseen notes an object by its content, so that it counts only if it changes, wherever it stands.
func (res *result) noteUnseen(d Document, why Reason) *Unseen {
	sum := sha256.Sum256(d.Root.JSON())
	res.Unseen = append(res.Unseen, Unseen{
		Gap: Gap{d.At(""), why}, Sum: string(sum[:]), Informs: d.OnlyInforms(), policy: d.policyName(),
	})
	return &res.Unseen[len(res.Unseen)-1]
}

// Touched returns what a change from one state of a tree to another touches, and was not read on either side.
func Touched(before, after Account) []Unseen {
	taken := before.takes() | after.takes()
	forNodes := hubOf(before, after).forNodes()
	matters := func(u Unseen) bool {
		if bears, isKnown := forNodes[u.places]; isKnown {
			return bears
		}
		return !u.isKept && (u.feeds == 0 || u.feeds&taken != 0)
	}
	old, now := before.unseen(matters), after.unseen(matters)
	touched := unmatched(now, old)
	for _, went := range unmatched(old, now) {
		isSame := func(came Unseen) bool {
			isSameFile := filepath.Base(came.At.File) == filepath.Base(went.At.File)
			return isSameFile && came.At.Object == went.At.Object && came.Reason == went.Reason
		}
		if !slices.ContainsFunc(touched, isSame) && !isMended(went, before, after) {
			touched = append(touched, went)
		}
	}
	return touched
}

// isMended knows an error in a file that is still there. No cluster got the file while it had the error.
func isMended(went Unseen, before, after Account) bool {
	if went.Finding().Severity != finding.Error {
		return false
	}
	i := slices.IndexFunc(before, func(line *Line) bool { return line.Path() == went.At.File })
	return i >= 0 && slices.ContainsFunc(after, func(line *Line) bool { return line.File == before[i].File })
}

func unmatched(all, others []Unseen) []Unseen {
	type state struct {
		sum     string
		informs bool
	}
	copies := map[state]int{}
	for _, u := range others {
		copies[state{u.Sum, u.Informs}]++
	}
	var rest []Unseen
	for _, u := range all {
		copies[state{u.Sum, u.Informs}]--
		if u.Sum == "" || copies[state{u.Sum, u.Informs}] < 0 {
			rest = append(rest, u)
		}
	}
	return rest
}

func (a Account) takes() input {
	var all input
	for _, line := range a {
		all |= line.takes
		if slices.ContainsFunc(line.Gaps, func(g Gap) bool { return g.Code == finding.CodeButane }) {
			all |= valuesFiles | otherFiles
		}
	}
	return all
}

func (a Account) unseen(matters func(Unseen) bool) []Unseen {
	var all []Unseen
	overridden := hubOf(a).overridden()
	for _, line := range a {
		for _, u := range slices.Concat(line.Unseen, line.unseenAsAWhole()) {
			if matters(u) {
				u.Informs = u.Informs && (u.policy == "" || !overridden[u.policy])
				all = append(all, u)
			}
		}
	}
	return all
}

// unseenAsAWhole returns the gaps that are about no one object. They change when the file does.
func (l *Line) unseenAsAWhole() []Unseen {
	var all []Unseen
	sum := ""
	if l.Sum != "" {
		sum = l.File + "\x00" + l.Sum
	}
	for _, gap := range l.Gaps {
		isAboutIt := func(u Unseen) bool { return u.At.File == gap.At.File && u.At.Line == gap.At.Line }
		if gap.Finding().Severity == finding.Error || !slices.ContainsFunc(l.Unseen, isAboutIt) {
			all = append(all, Unseen{Gap: Gap{gap.At, inReview(gap.Reason)}, Sum: sum})
		}
	}
	if form := formOf(l.File); form == formOther && l.NoConcern != "" && sum != "" && !hasExtension(l.File, ".md") {
		why := missed("a Butane config that could not be read may embed this file", "give --files-dir")
		all = append(all, Unseen{Gap: Gap{l.Place(), why}, Sum: sum, feeds: otherFiles})
	}
	return all
}

// inReview gives a reason the remedy that a preview has a flag for.
func inReview(why Reason) Reason {
	switch why {
	case otherToolsTemplate(), namedTemplate():
		return missed("this is a template of Helm, Jinja or the like", buildIt)
	case partOfChart():
		return missed("this is part of a Helm chart", "give --build 'helm template .'")
	case kustomizePatch():
		return missed("this is a kustomization's patch", BuildKustomization)
	case policyTemplate():
		return missed("the Policy's templates are filled in only on a cluster",
			"give --build with a command that runs policytools template-resolver")
	}
	return why
}

// BuildKustomization is the remedy for a kustomization below the top of a tree, which is not built.
const BuildKustomization = "preview the kustomization's own folder, or several with --each"
