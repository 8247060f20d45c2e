package release

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
)

// tuningHistory is written by tools/releasefacts. It is as history, for cluster-node-tuning-operator:
//
//	BRANCH DATE FINGERPRINT-OF-THE-ASSETS COMMIT [COMMIT OF ITS PULL REQUEST]...
//
//go:embed tuning_history.txt
var tuningHistory string

// tuningCuts has, by branch, the date of the last commit that the operator's branch shares with its main line.
var tuningCuts = map[string]string{
	"4.16": "2024-05-16T14:40:15Z", "4.17": "2024-08-08T15:03:30Z", "4.18": "2024-11-22T13:17:57Z",
	"4.19": "2025-04-24T18:35:56Z", "4.20": "2025-09-01T14:38:07Z", "4.21": "2025-12-09T13:28:17Z",
	"4.22": "2026-04-10T19:03:30Z", "5.0": "2026-08-13T10:48:58Z",
}

// quietDays is how long after upstream's last commit a payload may still be built with it.
const quietDays = 60

// Tuning answers how one build of the Node Tuning Operator renders.
type Tuning struct {
	// line has the operator's own cut.
	line Release
	date string
}

// Tunings returns the builds of the Node Tuning Operator that may be in a payload, the likeliest first.
// There is one if its commit is known. Otherwise the payload's date places it, or else upstream's build does.
func (r Rules) Tunings(operatorCommit, created string) []Tuning {
	if c, isKnown := findTuningCommit(operatorCommit); isKnown {
		return []Tuning{{Release{Branch: c.branch, cut: cmp.Or(tuningCuts[c.branch], c.date)}, c.date}}
	}
	line := r.release.tuningLine()
	likeliest, earliest, latest := r.tuningDates(created)
	builds := []Tuning{{line, likeliest}}
	for _, c := range tuningChanges {
		if c.date > earliest && c.date <= latest && line.has(c.branch, c.date) {
			builds = append(builds, Tuning{line, c.date}, Tuning{line, earliest})
		}
	}
	return slices.Clip(builds)
}

func (r Release) tuningLine() Release { return Release{Branch: r.Branch, cut: tuningCuts[r.Branch]} }

// tuningDates places an operator whose commit is not known.
func (r Rules) tuningDates(created string) (likeliest, earliest, latest string) {
	if built := inUTC(created); built >= r.earliest {
		return built, addDays(built, -buildLagDays), built
	}
	return r.date, r.earliest, addDays(r.latest, quietDays)
}

// TuningUnread reports whether a payload's Node Tuning Operator may be newer than the history that was read.
// That can be so while upstream's commit is known: a patch version need not rebuild both.
func (r Rules) TuningUnread(operatorCommit, created string) bool {
	if _, isKnown := findTuningCommit(operatorCommit); isKnown {
		return false
	}
	if built := inUTC(created); built != "" {
		return r.unread || built > readUntil
	}
	return r.unread || isCommit(operatorCommit)
}

// OwnsTuningAssets reports whether the assets with this fingerprint are those of a payload's Node Tuning Operator,
// or may be where its commit is not known.
func (r Rules) OwnsTuningAssets(fingerprint, operatorCommit, created string) bool {
	if c, isKnown := findTuningCommit(operatorCommit); isKnown {
		return c.templates == fingerprint
	}
	_, earliest, latest := r.tuningDates(created)
	return r.release.tuningLine().hadBetween(tuningHistory, fingerprint, addDays(earliest, -buildLagDays), latest)
}

// TuningAssetsOwners lists the releases whose branches have had the assets with this fingerprint.
// It is empty only if the operator never had them.
func TuningAssetsOwners(fingerprint string) (owners []string) {
	if !strings.Contains(tuningHistory, fingerprint) {
		return nil
	}
	for _, r := range releases {
		if line := r.tuningLine(); line.hadBetween(tuningHistory, fingerprint, line.cut, readUntil) {
			owners = append(owners, r.Name)
		}
	}
	if len(owners) == 0 {
		return []string{"the development branch"}
	}
	return owners
}

func findTuningCommit(hash string) (commit, bool) {
	if !isCommit(hash) {
		return commit{}, false
	}
	before, _, found := strings.Cut(tuningHistory, " "+hash[:min(len(hash), commitDigits)])
	line, _, _ := strings.Cut(tuningHistory[strings.LastIndexByte(before, '\n')+1:], "\n")
	return parseCommit(line), found
}

func (t Tuning) holds(rule string) bool { return t.line.holdsAt(t.date, rule, tuningChanges) }
