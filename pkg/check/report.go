package check

import (
	"cmp"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/collections"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Report is the outcome of checking a collection.
type Report struct {
	// Findings are those of [Objects], with each repeated note once.
	Findings finding.List `json:"findings"`
	Read     Read         `json:"read"`
}

// Read says how much a check read.
type Read struct {
	Files int `json:"files"`
	// Checked counts the objects that concern nodes, and Unrelated all the others.
	Checked   int `json:"checked"`
	Unrelated int `json:"unrelated"`
	// Unread counts the files and folders of which something that could matter was not read. A finding says why.
	Unread int `json:"unread,omitempty"`
}

// String words the counts, as "3 objects checked in 2 files, and 1 other object ignored".
func (r Read) String() string {
	text := report.Count(r.Checked, "object") + " checked in " + report.Count(r.Files, "file")
	if r.Unrelated > 0 {
		text += ", and " + report.Count(r.Unrelated, "other object") + " ignored"
	}
	return text
}

// Collection checks all that a collection has read. Input with no Kubernetes object in it gets a warning,
// since a wrong path or a failed pipe would otherwise pass. A nil collection is an empty one.
func Collection(c *manifests.Collection, opts Options) Report {
	c = cmp.Or(c, &manifests.Collection{})
	objects := collections.Objects(c)
	counts := c.Counts()
	read := Read{Files: counts.Files, Checked: counts.Objects, Unrelated: counts.Unrelated}
	read.Unread = len(hidden.In(c).Account.Unread())
	opts.Version = cmp.Or(opts.Version, installedRelease(c))
	findings := foldNotes(forInstalls(c, Objects(objects, opts), opts.Now))
	if read.Checked+read.Unrelated == 0 && !findings.Has(finding.Error) {
		message := "nothing was checked: there is no Kubernetes object in " + report.Count(read.Files, "file")
		findings = append(findings, report.New(finding.CodeNothingRead, finding.Place{}, message,
			"check the path, or the command that feeds the pipe"))
	}
	return Report{Findings: findings, Read: read}
}

// foldNotes keeps the first of the notes that say the same thing, and counts the others in it.
func foldNotes(findings finding.List) finding.List {
	type wording struct{ code, message string }
	first, repeats := map[wording]int{}, map[int]int{}
	folded := finding.List{}
	for _, f := range findings {
		if f.Severity == finding.Note {
			said := wording{f.Code, f.Message}
			if i, isRepeat := first[said]; isRepeat {
				repeats[i]++
				continue
			}
			first[said] = len(folded)
		}
		folded = append(folded, f)
	}
	for i, n := range repeats {
		folded[i].Message += " (here and in " + report.Count(n, "more place") + ")"
	}
	return folded
}
