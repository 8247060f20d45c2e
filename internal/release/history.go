package release

import (
	_ "embed"
	"strings"
)

// history is written by tools/releasefacts. It is searched as it stands, so it costs nothing until it is needed.
// It has a line for each first-parent commit of the main line and of each branch, oldest first:
//
//	BRANCH DATE TEMPLATES COMMIT [COMMIT OF ITS PULL REQUEST]...
//
//go:embed history.txt
var history string

const (
	// commitDigits is how much of a commit's hash the history has.
	commitDigits = 9
	// fewestDigits is how much of it the version of upstream's binaries has.
	fewestDigits = 7
)

// commit is a line of the history.
type commit struct {
	branch, date, templates, hash string
	// isInPullRequest is set where the commit asked for is one that this one merged.
	isInPullRequest bool
}

func isCommit(text string) bool {
	return len(text) >= fewestDigits && strings.Trim(text, "0123456789abcdef") == ""
}

func findCommit(hash string) (commit, bool) {
	if !isCommit(hash) {
		return commit{}, false
	}
	hash = hash[:min(len(hash), commitDigits)]
	at := strings.Index(history, " "+hash)
	if at < 0 {
		return commit{}, false
	}
	c := commitAround(at)
	c.isInPullRequest = !strings.HasPrefix(c.hash, hash)
	return c, true
}

// commitAround returns the line of the history that holds the offset.
func commitAround(offset int) commit {
	start := strings.LastIndexByte(history[:offset], '\n') + 1
	line, _, _ := strings.Cut(history[start:], "\n")
	return parseCommit(line)
}

func parseCommit(line string) commit {
	var c commit
	for _, field := range []*string{&c.branch, &c.date, &c.templates, &c.hash} {
		*field, line, _ = strings.Cut(line, " ")
	}
	return c
}

// release returns the first release that has the commit. If none does, it returns the newest and false.
func (c commit) release() (Release, bool) {
	for _, r := range releases {
		if r.has(c.branch, c.date) {
			return r, true
		}
	}
	return releases[len(releases)-1], false
}

// has reports whether a commit of that branch and date is on the release's line.
func (r Release) has(branch, date string) bool {
	return branch == r.Branch || (branch == mainLine && date <= r.cut)
}
