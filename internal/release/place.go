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

// placeByCommit believes the commit over the version, which only chooses between the releases that share the commit.
func (r *Rules) placeByCommit(c commit, isVersion bool) {
	own, isPromised := c.release()
	isShared := r.release.has(c.branch, c.date) && c.date >= r.release.begun()
	if !isVersion || !isShared {
		r.release = own
		r.contradicted = isVersion && r.promised
		r.promised = r.promised && isPromised
	}
	if !isVersion {
		named, _ := parseVersion(own.Name)
		r.major = named.major
	}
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
	r.earliest, r.latest = r.release.opening(v), readUntil
	number, isCandidate := v.candidate()
	switch {
	case isCandidate:
		r.date = min(addDays(r.earliest, (number+1)*daysPerCandidate), cut)
		r.latest = min(addDays(cut, daysFromCutToFirst), readUntil)
	case v.patch == noPatch:
		r.date = readUntil
	default:
		estimate := addDays(cut, daysFromCutToFirst+v.patch*daysPerPatchVersion)
		r.date = min(estimate, readUntil)
		r.unread = estimate > readUntil
	}
}

// opening returns the date before which no build of the release has such a version.
func (r Release) opening(v version) string {
	if v.isFromBranch() {
		return r.cut
	}
	return r.begun()
}
