package preview

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/apply"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// change is two states of a tree, and what the reader's accounts say of the difference.
type change struct {
	from, to []read.Document
	// came are the objects that are new or edited, and went those that are gone, or as they were before an edit.
	came, went []read.Document
	// faults are the reader's findings that the change brings.
	faults finding.List
	// unseen is what the change touches, and was not read.
	unseen []read.Unseen
	// isUnbuilt is set if a side's build failed, and isEmpty if neither side has any Kubernetes object.
	isUnbuilt, isEmpty bool
}

func newChange(from, to *manifests.Collection) change {
	c := change{
		faults:  without(faultsOf(to), faultsOf(from)),
		unseen:  read.Touched(collections.Account(from), collections.Account(to)),
		isEmpty: isEmpty(from) && isEmpty(to),
	}
	c.isUnbuilt = slices.ContainsFunc(from.Findings, isFailedBuild)
	// A build that fails is a fault even if it failed before: nothing of the tree can be deployed.
	if i := slices.IndexFunc(to.Findings, isFailedBuild); i >= 0 {
		fault := to.Findings[i]
		if c.isUnbuilt {
			fault.Remedy = "it failed before the change too; " + fault.Remedy + ", or with --each, leave the " +
				"folder out with --exclude"
		}
		return change{faults: finding.List{fault}, isUnbuilt: true}
	}
	return c.between(documentsOf(from), documentsOf(to)).withoutPlaceholders()
}

func documentsOf(tree *manifests.Collection) []read.Document {
	return collections.Account(tree).WithOverrides(collections.Documents(tree))
}

func isFailedBuild(f finding.Finding) bool { return f.Code == finding.CodeBuildFailed }

func isEmpty(tree *manifests.Collection) bool {
	counts := tree.Counts()
	return counts.Objects+counts.Unrelated == 0
}

// faultsOf returns a reader's findings, but for those that only sum up what it passed over.
func faultsOf(tree *manifests.Collection) finding.List {
	isGap := map[finding.Place]bool{}
	for _, gap := range collections.Account(tree).Gaps() {
		isGap[gap.Place] = true
	}
	return slices.DeleteFunc(slices.Clone(tree.Findings), func(f finding.Finding) bool {
		return f.Severity != finding.Error && isGap[f.Place]
	})
}

func (c change) between(from, to []read.Document) change {
	c.from, c.to = from, to
	c.came, c.went = apply.Without(to, from), apply.Without(from, to)
	return c
}

// editsInVain returns the findings that no pool selects an edited object. They count even if they are not new, since
// its author expects an effect, often through an overlay or a pool that is kept elsewhere.
func (c change) editsInVain(found finding.List) finding.List {
	return slices.DeleteFunc(slices.Clone(found), func(f finding.Finding) bool {
		isIt := func(d read.Document) bool { return d.At("").Object == f.Object }
		return f.Code != finding.CodeNoPool || !slices.ContainsFunc(c.came, isIt)
	})
}

// size counts what the change touches.
func (c change) size() int { return len(c.came) + len(c.went) + len(c.unseen) }

// enforced leaves out the Policies that only inform. One that stops enforcing leaves its objects as they are.
func (c change) enforced() change {
	informs := func(d read.Document) bool { return d.OnlyInforms() }
	c.unseen = slices.DeleteFunc(slices.Clone(c.unseen), func(u read.Unseen) bool { return u.Informs })
	if !slices.ContainsFunc(slices.Concat(c.from, c.to), informs) {
		return c
	}
	from, to := slices.DeleteFunc(slices.Clone(c.from), informs), slices.DeleteFunc(slices.Clone(c.to), informs)
	for _, d := range from {
		if read.Find(c.to, d.Identity()) != nil && read.Find(to, d.Identity()) == nil {
			to = append(to, d)
		}
	}
	return c.between(from, to)
}

// unread words what the change touches and was not read, unless that is among its faults.
func (c change) unread() finding.List {
	var unread finding.List
	for _, u := range c.unseen {
		f := u.Finding()
		if isFailedBuild(f) {
			f.Message = "before the change, " + f.Message
			f.Remedy = "compare with an earlier revision that builds"
		}
		if !slices.ContainsFunc(c.faults, func(fault finding.Finding) bool { return fault.Place == f.Place }) {
			f.Severity = finding.Warning
			unread = append(unread, f)
		}
	}
	if c.isEmpty && len(unread) == 0 && !c.faults.Has(finding.Error) {
		const message = "nothing was compared: there is no Kubernetes object in either tree"
		const remedy = "check that --to is the folder of the manifests"
		unread = append(unread, report.New(finding.CodeNothingRead, finding.Place{}, message, remedy))
	}
	return unread
}

// leavingOut drops the objects that the change does not touch and that drop accepts. It reports whether there were any.
func (c change) leavingOut(drop func(read.Document) bool) (change, bool) {
	untouched := apply.Without(c.from, c.went)
	kept := slices.DeleteFunc(slices.Clone(untouched), drop)
	c.from, c.to = slices.Concat(kept, c.went), slices.Concat(kept, c.came)
	return c, len(kept) < len(untouched)
}
