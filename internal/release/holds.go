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

func (r Rules) holds(rule string) bool { return r.release.holdsAt(r.date, rule, changes) }

// holdsAt reports whether a rule holds in the release's build of a date, by a table of changes.
func (r Release) holdsAt(date, rule string, table []change) bool {
	var seen, holds bool
	for i := range table {
		c := &table[i]
		if c.rule != rule {
			continue
		}
		if !seen {
			seen, holds = true, !c.holds
		}
		if c.date <= date && r.has(c.branch, c.date) {
			holds = c.holds
		}
	}
	return holds
}
