package release

import (
	"fmt"
	"strings"
)

// OwnsTemplates reports whether the set with this fingerprint is the build's, or may be where the build is not settled.
func (r Rules) OwnsTemplates(fingerprint string) bool {
	if r.templates != "" {
		return fingerprint == r.templates
	}
	return r.release.hadBetween(history, fingerprint, r.earliest, r.latest)
}

// hadBetween reports whether a history gives the release's line this fingerprint at some time between two dates.
func (r Release) hadBetween(commits, fingerprint, earliest, latest string) bool {
	owns := false
	for line := range strings.Lines(commits) {
		c := parseCommit(line)
		switch {
		case c.date > latest || !r.has(c.branch, c.date):
		case c.date <= earliest:
			owns = c.templates == fingerprint
		case c.templates == fingerprint:
			return true
		}
	}
	return owns
}

// TemplatesOwner names the first build with this fingerprint, as "release 4.20 of 2025-11-20, commit 0a8e1230d".
// It returns false if upstream never had the set.
func TemplatesOwner(fingerprint string) (string, bool) {
	at := strings.Index(history, fingerprint)
	if at < 0 {
		return "", false
	}
	c := commitAround(at)
	owner, isPromised := c.release()
	line := "release " + owner.Name
	if !isPromised {
		line = "a release after " + owner.Name
	}
	return fmt.Sprintf("%s of %s, commit %s", line, day(c.date), c.hash), true
}
