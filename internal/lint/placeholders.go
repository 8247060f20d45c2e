package lint

import (
	"strings"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// unlessPlaceholder returns an error's code, or a warning's if the value at fault holds a pattern such as $size or
// {{ .size }}, which another tool may yet fill in.
func unlessPlaceholder(code, value string) string {
	if strings.Contains(value, "$") || strings.Contains(value, "{{") {
		return finding.CodeOddContent
	}
	return code
}
