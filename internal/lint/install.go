package lint

import (
	"strings"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// AtInstall returns a finding as it holds for an install's manifests. Every node boots from those, so a section
// that works only at first boot does its job. A user other than core still blocks later changes of SSH keys.
func AtInstall(f finding.Finding) finding.Finding {
	if f.Code == finding.CodeFirstBootOnly && !strings.Contains(f.Field, "passwd.users") {
		f.Severity = finding.Note
		f.Message, f.Remedy = "this applies at each node's first boot only", "do not change it after the install"
	}
	return f
}
