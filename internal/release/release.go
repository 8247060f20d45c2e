// Package release maps a payload's version to the rules that it renders by.
package release

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Match is a release whose names are promised, and the commit of
// machine-config-operator that it was matched against.
type Match struct {
	minor  int
	Commit string
}

// Name returns the release as "4.20".
func (m Match) Name() string { return fmt.Sprintf("4.%d", m.minor) }

// Promised lists the matched releases, oldest first.
func Promised() []Match {
	return []Match{{18, "f313997e0"}, {20, "afed09939"}, {21, "db84d8368"}, {22, "9027c94cd"}}
}

// Names lists the matched releases as text.
func Names() []string {
	var names []string
	for _, m := range Promised() {
		names = append(names, m.Name())
	}
	return names
}

// Rules answers how one release renders. rules.go holds every difference.
type Rules struct {
	minor int
	major string
	okd   bool
	exact bool
}

// Default is the rules used where the input names no release.
func Default() Rules { return Rules{minor: 20, major: "4"} }

// For returns the rules of the promised release nearest to version; of two as
// near, the newer. Text that is not a version gives Default.
func For(version string) Rules {
	majorText, rest, _ := strings.Cut(strings.TrimPrefix(version, "v"), ".")
	minorText, _, _ := strings.Cut(rest, ".")
	major, errMajor := strconv.ParseInt(majorText, 10, 16)
	minor, errMinor := strconv.ParseInt(minorText, 10, 16)
	if errMajor != nil || errMinor != nil || major < 1 {
		return Default()
	}
	const minorsPerMajor = 1000
	want := int((major-4)*minorsPerMajor + minor)
	gap := func(m Match) int { return max(m.minor-want, want-m.minor) }
	newestFirst := Promised()
	slices.Reverse(newestFirst)
	best := slices.MinFunc(newestFirst, func(a, b Match) int { return gap(a) - gap(b) })
	return Rules{minor: best.minor, major: majorText, okd: strings.Contains(version, "okd"), exact: gap(best) == 0}
}

// Name returns the release whose rules these are, as "4.20".
func (r Rules) Name() string { return Match{minor: r.minor}.Name() }

// Major returns the major number of the version asked for.
func (r Rules) Major() string { return r.major }

// Promised reports whether the version asked for is of a matched release.
func (r Rules) Promised() bool { return r.exact }
