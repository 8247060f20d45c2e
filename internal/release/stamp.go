package release

import "strings"

// Unstamped is the version string of upstream's programs when they are built without one.
const Unstamped = "v0.0.0-was-not-built-properly"

// ParseStamp reads what a build of upstream's programs calls itself: a bare commit, a version string, or the
// line that their "version" command prints, which has both. What the text does not tell is empty.
//
// The version string is upstream's version.Raw, from "git describe" or the release's build system, such as
// "v4.20.0-202508142125.p2.g03a3677.assembly.stream.el9". It holds only the start of the commit.
func ParseStamp(text string) (version, commit string) {
	const wholeCommit = 40
	text = strings.TrimSpace(text)
	text = text[strings.LastIndexByte(text, ' ')+1:]
	dash := strings.LastIndexByte(text, '-')
	switch last := text[dash+1:]; {
	case isCommit(text):
		return "", text
	case strings.HasPrefix(text, Unstamped):
		return Unstamped, ""
	case len(last) == wholeCommit && isCommit(last):
		return text[:dash], last
	}
	if bare := strings.TrimSuffix(text, "-dirty"); isCommit(bare) {
		return text, bare
	}
	for part := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '.' || c == '-' }) {
		if digits, isMarked := strings.CutPrefix(part, "g"); isMarked && isCommit(digits) {
			commit = digits
		}
	}
	return text, commit
}
