package lint

import (
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Roles reports the users' MachineConfigs that no pool selects.
func Roles(users []*merge.Fragment, known []manifests.MachineConfigPool, log *report.Log) {
	var roles []string
	for _, pool := range known {
		roles = append(roles, pool.Name)
	}
	isUnselected := pools.Unselected(known)
	for _, f := range users {
		role := f.Role()
		if names.IsRendered(f.Name, role) || !isUnselected(f.MachineConfig) {
			continue
		}
		if role == "" {
			const remedy = "add the label " + manifests.RoleLabel + ": worker, or master"
			message := "it has no labels, so no pool selects it and it has no effect"
			if len(f.Labels) > 0 {
				labels := pools.SpellSelector(&manifests.Selector{MatchLabels: f.Labels})
				message = "no pool selects its labels, " + labels + ", so it has no effect"
			}
			log.Add(finding.CodeNoPool, f.At("metadata.labels"), message, remedy)
			continue
		}
		message := fmt.Sprintf("no known pool selects the role %q, and without one it has no effect", role)
		remedy := "add a MachineConfigPool that selects it"
		if near, ok := suggest.Close(role, roles); ok && near != role {
			remedy = fmt.Sprintf("did you mean %q?", near)
		}
		log.Add(finding.CodeNoPool, f.At("metadata.labels."+manifests.RoleLabel), message, remedy)
	}
}

// GeneratedName reports a user's MachineConfig that has the name of a generated one.
func GeneratedName(f *merge.Fragment, source string, log *report.Log) {
	const message = "the cluster generates a MachineConfig of this name from %s, and the two would overwrite each other"
	log.Add(finding.CodeNameConflict, f.At("metadata.name"), fmt.Sprintf(message, source), "rename this one")
}
