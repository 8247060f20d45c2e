package release

import "cmp"

// Step is the way from one version to another.
type Step uint8

// The steps.
const (
	// Supported is a later patch or the next minor release, or a step of which one end is no version.
	Supported Step = iota
	// Skips leaves out a minor release.
	Skips
	// Back is a downgrade.
	Back
)

// lastBeforeFive is the first minor release of 4 from which a cluster can go to 5.0.
const lastBeforeFive = 22

// StepOf classifies an upgrade.
func StepOf(fromVersion, toVersion string) Step {
	from, isFrom := parseVersion(fromVersion)
	to, isTo := parseVersion(toVersion)
	switch {
	case !isFrom || !isTo:
		return Supported
	case to.isBefore(from):
		return Back
	case to.major == from.major && to.minor <= from.minor+1:
		return Supported
	case to.major == from.major+1 && to.minor <= from.minor-lastBeforeFive:
		return Supported
	}
	return Skips
}

func (v version) isBefore(other version) bool {
	if order := cmp.Or(cmp.Compare(v.major, other.major), cmp.Compare(v.minor, other.minor)); order != 0 {
		return order < 0
	}
	return v.patch != noPatch && v.patch < other.patch
}
