package release

import "slices"

// Release is a release whose names are promised.
type Release struct {
	// Name is as "4.20".
	Name string
	// Commit is the newest of the release's commits that were read.
	Commit string
	// Branch is upstream's branch, without "release-".
	Branch string
	// cut is the date of the last commit that the branch shares with the main line.
	cut string
}

const (
	// mainLine is the branch from which each release's is cut.
	mainLine = "main"
	// readFrom and readUntil bound the part of upstream's history that was read.
	readFrom  = "2023-12-08T03:07:12Z"
	readUntil = "2026-08-21T23:59:59Z"
)

var releases = [...]Release{
	{"4.16", "7327bb235", "4.16", "2024-05-16T20:04:39Z"},
	{"4.17", "3bdd678e8", "4.17", "2024-08-09T04:59:46Z"},
	{"4.18", "f313997e0", "4.18", "2024-11-22T19:45:44Z"},
	{"4.19", "1a6905d98", "4.19", "2025-04-28T20:18:16Z"},
	{"4.20", "afed09939", "4.20", "2025-08-29T15:11:11Z"},
	{"4.21", "db84d8368", "4.21", "2025-12-11T22:54:30Z"},
	{"4.22", "9027c94cd", "4.22", "2026-04-10T02:07:57Z"},
	{"4.23", "d20efd9b9", "5.0", "2026-08-12T00:14:40Z"},
	{"5.0", "d20efd9b9", "5.0", "2026-08-12T00:14:40Z"},
}

// Promised lists the releases whose names are promised, oldest first.
func Promised() []Release { return slices.Clone(releases[:]) }

// Names lists the promised releases by name.
func Names() []string {
	var names []string
	for _, r := range releases {
		names = append(names, r.Name)
	}
	return names
}

// begun returns the date from which the main line was this release's.
func (r Release) begun() string {
	date := readFrom
	for _, earlier := range releases {
		if earlier.cut < r.cut {
			date = earlier.cut
		}
	}
	return date
}

// nearest returns the promised release that is nearest to v, and whether it is v's own.
func nearest(v version) (Release, bool) {
	best := releases[0]
	for _, r := range releases {
		own, _ := parseVersion(r.Name)
		if own.major == v.major && own.minor == v.minor {
			return r, true
		}
		if own.major < v.major || (own.major == v.major && own.minor < v.minor) {
			best = r
		}
	}
	return best, false
}
