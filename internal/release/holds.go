package release

// change is a commit of upstream's that starts or ends a rule.
// The commit is the first-parent one, the merge of a pull request; branch and date are as the history has them.
type change struct {
	rule                 string
	holds                bool
	branch, date, commit string
}

const (
	starts = true
	ends   = false
)

func (r Rules) holds(rule string) bool {
	var seen, holds bool
	for i := range changes {
		c := &changes[i]
		if c.rule != rule {
			continue
		}
		if !seen {
			seen, holds = true, !c.holds
		}
		if c.date <= r.date && r.release.has(c.branch, c.date) {
			holds = c.holds
		}
	}
	return holds
}
