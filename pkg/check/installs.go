package check

import (
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// forInstalls words the findings in an install's manifests as they hold at install, and notes expired certificates.
func forInstalls(c *manifests.Collection, findings finding.List, now time.Time) finding.List {
	for _, install := range hidden.In(c).Installs {
		for i, f := range findings {
			if strings.HasPrefix(f.File, install.Prefix) {
				findings[i] = lint.AtInstall(f)
			}
		}
		findings = append(findings, install.Expiry.Findings(now)...)
	}
	return findings
}
