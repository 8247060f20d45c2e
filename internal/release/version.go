package release

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// version is a payload's version, such as 4.20.8, 4.18.0-ec.3 or 4.20.0-0.nightly-2025-08-14-101010.
type version struct {
	major, minor int
	// patch is noPatch where only a release is named.
	patch int
	// suffix is what follows the first hyphen.
	suffix string
}

const noPatch = -1

// CheckVersion returns an error unless text is a version, of whatever release.
func CheckVersion(text string) error {
	if _, ok := parseVersion(text); !ok {
		return fmt.Errorf("%.40q is not a version such as 4.20.8 or 4.20", text)
	}
	return nil
}

func parseVersion(text string) (version, bool) {
	text, _, _ = strings.Cut(strings.TrimPrefix(text, "v"), "+")
	dotted, suffix, _ := strings.Cut(text, "-")
	parts := strings.Split(dotted, ".")
	numbers := [3]int{2: noPatch}
	if len(parts) < 2 || len(parts) > len(numbers) {
		return version{}, false
	}
	for i, part := range parts {
		number, err := strconv.ParseUint(part, 10, 12)
		if err != nil {
			return version{}, false
		}
		numbers[i] = int(number)
	}
	return version{numbers[0], numbers[1], numbers[2], suffix}, true
}

// built returns the date that a nightly or CI build has at the end of its version, or "".
func (v version) built() string {
	const stamp = "2006-01-02-150405"
	built, err := time.Parse(stamp, v.suffix[max(0, len(v.suffix)-len(stamp)):])
	if err != nil {
		return ""
	}
	return built.Format(time.RFC3339)
}

// isFromBranch reports whether the version is a release or a release candidate, which the main line never gives.
func (v version) isFromBranch() bool { return v.suffix == "" || strings.HasPrefix(v.suffix, "rc.") }

// candidate returns the number of an engineering candidate. All but the last few are built from the main line.
func (v version) candidate() (int, bool) {
	_, digits, isCandidate := strings.Cut(v.suffix, "ec.")
	number, err := strconv.ParseUint(digits, 10, 8)
	return int(number), isCandidate && err == nil
}

// inUTC returns an RFC 3339 date in the form that the table has, which sorts as text, or "".
func inUTC(date string) string {
	parsed, err := time.Parse(time.RFC3339, date)
	if err != nil || parsed.IsZero() {
		return ""
	}
	return parsed.UTC().Format(time.RFC3339)
}

func addDays(date string, days int) string {
	parsed, _ := time.Parse(time.RFC3339, date) // it is from a table, or from inUTC
	return parsed.AddDate(0, 0, days).Format(time.RFC3339)
}
