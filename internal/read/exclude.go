package read

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

func (s *Set) checkExclude() {
	for _, glob := range s.Exclude {
		if _, err := path.Match(glob, ""); err != nil || glob == "" {
			message := fmt.Sprintf("%q is not a valid glob of paths to exclude", glob)
			s.Report(finding.CodeUnreadable, finding.Place{}, message, `write one such as "charts" or "*.tmpl.yaml"`)
		}
	}
}

// excludes reports whether a glob matches a run of elements in a path below a folder. The run may
// start in the folder's own path, but the folders above it do not exclude all that it holds.
func (s *Set) excludes(folder, name string) bool {
	if len(s.Exclude) == 0 {
		return false
	}
	all := elementsOf(filepath.Join(folder, name))
	earliestEnd := len(elementsOf(folder))
	for _, glob := range s.Exclude {
		globs := elementsOf(glob)
		for start := range all {
			for end := max(earliestEnd, start+1); end <= len(all); end++ {
				if globsMatch(globs, all[start:end]) {
					return true
				}
			}
		}
	}
	return false
}

func elementsOf(name string) []string {
	elements := strings.Split(path.Clean(filepath.ToSlash(name)), "/")
	return slices.DeleteFunc(elements, func(element string) bool { return element == "" || element == "." })
}

// globsMatch pairs each glob with an element, and "**" with any number of them.
func globsMatch(globs, elements []string) bool {
	switch {
	case len(globs) == 0:
		return len(elements) == 0
	case globs[0] == "**":
		return globsMatch(globs[1:], elements) || (len(elements) > 0 && globsMatch(globs, elements[1:]))
	case len(elements) == 0:
		return false
	}
	isMatch, _ := path.Match(globs[0], elements[0]) // checkExclude reports a bad glob
	return isMatch && globsMatch(globs[1:], elements[1:])
}
