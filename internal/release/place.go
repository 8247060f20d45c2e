package release

const (
	// buildLagDays is how long after its last commit a payload may be built and named.
	buildLagDays = 7
	// pullRequestDays is how far a pull request may be behind its branch when it is merged.
	pullRequestDays = 30

	// These are the usual pace of releases. They only make a guess likelier, and settle nothing.
	daysPerCandidate    = 21
	daysFromCutToFirst  = 42
	daysPerPatchVersion = 10
)

func (r *Rules) placeAt(date string) { r.date, r.earliest, r.latest = date, date, date }

// placeByCommit believes the commit over the version, which only chooses between releases that share a branch.
func (r *Rules) placeByCommit(c commit) {
	own, isPromised := c.release()
	if own.Branch != r.release.Branch || !r.promised {
		named, _ := parseVersion(own.Name)
		r.release, r.major = own, named.major
	}
	r.promised = isPromised
	r.placeAt(c.date)
	if c.isInPullRequest {
		r.earliest = addDays(c.date, -pullRequestDays)
	} else {
		r.templates = c.templates
	}
}

func (r *Rules) placeByDate(date string) {
	r.placeAt(date)
	r.earliest = addDays(date, -buildLagDays)
	r.unread = date > readUntil
}

func (r *Rules) placeByVersion(v version) {
	cut := r.release.cut
	number, isCandidate := v.candidate()
	switch {
	case isCandidate:
		r.earliest, r.latest = r.release.begun(), cut
		r.date = min(addDays(r.earliest, (number+1)*daysPerCandidate), cut)
	case v.patch == noPatch:
		r.date, r.earliest, r.latest = readUntil, cut, readUntil
	default:
		r.earliest, r.latest = cut, readUntil
		r.date = min(addDays(cut, daysFromCutToFirst+v.patch*daysPerPatchVersion), readUntil)
	}
}
