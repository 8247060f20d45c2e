package report

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// HasCode reports whether any of the findings has one of the codes.
func HasCode(found finding.List, codes ...string) bool {
	return slices.ContainsFunc(found, func(f finding.Finding) bool { return slices.Contains(codes, f.Code) })
}
