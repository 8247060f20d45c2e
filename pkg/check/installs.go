package check

import (
	"slices"
	"strings"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/hidden"
	"github.com/bootstrap-render/bootstrap-render/internal/lint"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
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

// installedRelease returns the release of the installers that wrote the input, or "" unless it is one that we know.
func installedRelease(c *manifests.Collection) string {
	store := hidden.In(c)
	var named []string
	for _, d := range store.Documents {
		if len(store.Installs) > 0 && d.Kind == names.KindConfigMap && d.Name == "openshift-install-manifests" {
			named = append(named, strings.TrimPrefix(d.Root.Str("data", "version"), "v"))
		}
	}
	for _, known := range release.Names() {
		isOther := func(version string) bool { return !strings.HasPrefix(version+".", known+".") }
		if len(named) > 0 && !slices.ContainsFunc(named, isOther) {
			return known
		}
	}
	return ""
}
