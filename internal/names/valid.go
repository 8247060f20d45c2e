package names

import "strings"

const (
	maxLabel     = 63
	maxSubdomain = 253
)

// word reports whether s is letters and digits, with the given marks inside.
func word(s, marks string, upper bool) bool {
	for i := range len(s) {
		c := s[i]
		alphanumeric := ('a' <= c && c <= 'z') || ('0' <= c && c <= '9') || (upper && 'A' <= c && c <= 'Z')
		if !alphanumeric && (i == 0 || i == len(s)-1 || strings.IndexByte(marks, c) < 0) {
			return false
		}
	}
	return s != ""
}

// IsDNSLabel reports whether s can name a container or a namespace.
func IsDNSLabel(s string) bool { return len(s) <= maxLabel && word(s, "-", false) }

// IsObjectName reports whether the API server takes s as an object's name.
func IsObjectName(s string) bool {
	for part := range strings.SplitSeq(s, ".") {
		if !word(part, "-", false) {
			return false
		}
	}
	return len(s) <= maxSubdomain
}

// IsLabelValue reports whether the API server takes s as a label's value.
func IsLabelValue(s string) bool { return s == "" || (len(s) <= maxLabel && word(s, "-_.", true)) }

// IsLabelKey reports whether the API server takes s as a label's key.
func IsLabelKey(s string) bool {
	if prefix, name, ok := strings.Cut(s, "/"); ok {
		return IsObjectName(prefix) && name != "" && IsLabelValue(name)
	}
	return s != "" && IsLabelValue(s)
}

// IsFileName reports whether s is safe as one element of a path, on any system.
func IsFileName(s string) bool {
	unsafe := func(r rune) bool { return r < ' ' || r == 0x7f || r == '/' || r == '\\' }
	return s != "" && s != "." && s != ".." && len(s) <= maxSubdomain && !strings.ContainsFunc(s, unsafe)
}
