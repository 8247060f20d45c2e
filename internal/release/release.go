// Package release places a build of upstream in its history, and answers by which rules that build renders.
//
// A build is a point in time on one release's line: the main line until the release's branch was cut, and the branch
// after that. Each rule is a predicate of [Rules], and a row of the table of changes for each commit that moved it.
package release

import (
	"cmp"
	"strconv"
	"strings"
)

// Build is what an input says of the build of upstream that it is for. Any field may be empty.
type Build struct {
	// Version is the payload's, such as "4.20.8". A bare "4.20" stands for the newest build of that release.
	Version string
	// Commit is upstream's, whole or at least its first seven digits.
	Commit string
	// Date is when the payload was built, in RFC 3339.
	Date string
}

// Rules answers how one build renders.
type Rules struct {
	release Release
	// date is the build's point on the release's line. Where it is a guess, the true one is from earliest to latest.
	date, earliest, latest string
	// templates is the fingerprint of the build's templates, if its commit is known.
	templates string

	major        int
	okd          bool
	promised     bool
	unread       bool
	contradicted bool
}

// Of returns a build's rules: by its commit, else by its date, else by its version.
// A release that is not promised gets those of the nearest one that is.
func Of(b Build) Rules {
	v, isVersion := parseVersion(b.Version)
	if !isVersion {
		v, _ = parseVersion(defaultRelease)
	}
	r := Rules{major: v.major, okd: strings.Contains(b.Version, "okd")}
	r.release, r.promised = nearest(v)
	known, isKnown := findCommit(b.Commit)
	date := cmp.Or(v.built(), inUTC(b.Date))
	switch {
	case isKnown:
		r.placeByCommit(known, isVersion)
	case !r.promised || !isVersion:
		r.promised = false
		r.placeAt(readUntil)
	case date > r.release.opening(v):
		r.placeByDate(date)
	default:
		r.placeByVersion(v)
		r.unread = r.unread || isCommit(b.Commit)
	}
	return r
}

// For returns the rules of a build of which only the version is known.
func For(version string) Rules { return Of(Build{Version: version}) }

const defaultRelease = "4.20"

// Default is the rules used where the input names no release.
func Default() Rules { return For("") }

// Name returns the release whose rules these are, as "4.20".
func (r Rules) Name() string { return r.release.Name }

// Major returns the major number of the version asked for.
func (r Rules) Major() string { return strconv.Itoa(r.major) }

// Promised reports whether the build is of a promised release.
func (r Rules) Promised() bool { return r.promised }

// KnownByCommit reports whether the build is one of the commits in the history.
func (r Rules) KnownByCommit() bool { return r.templates != "" }

// Unread reports whether the build may be newer than the history that was read, and so have changes that no rule knows.
func (r Rules) Unread() bool { return r.unread }

// Contradicted reports whether the version is of one promised release, and the commit of another.
func (r Rules) Contradicted() bool { return r.contradicted }

// ReadUntil returns the last day of upstream's history that was read.
func ReadUntil() string { return day(readUntil) }

func day(date string) string {
	before, _, _ := strings.Cut(date, "T")
	return before
}
