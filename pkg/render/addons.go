package render

import (
	"fmt"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/addons"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/platform"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// maxPolicyRules is the most files, or units, that the API server takes in a node disruption policy.
const maxPolicyRules = 50

// expandAddons returns the add-ons' MachineConfigs, which from here on count as a user's.
func (r *run) expandAddons() []manifests.MachineConfig {
	a := r.in.Addons
	if a == nil {
		return nil
	}
	context := addons.Context{Pools: r.pools, Tags: r.in.Payload.Tags}
	if context.Tags == nil {
		context.Tags = map[string]string{}
	}
	var own report.Log
	addons.Validate(a, context, &own)
	if r.log.Append(own.Findings()...); own.Refused() {
		return nil
	}
	out, err := addons.Build(a, context, strings.HasPrefix(r.topology(), platform.HighlyAvailable))
	if err != nil {
		r.log.Add(finding.CodeInvalidAddons, a.At("systemContainers"), err.Error(), "remove the character")
		return nil
	}
	given := r.in.MachineConfiguration
	joined := out.Configuration(given)
	r.result.MachineConfiguration = joined
	if joined != given {
		if n := len(joined.Spec.NodeDisruptionPolicy.Files); n > maxPolicyRules {
			r.log.Add(finding.CodeInvalidAddons, a.At("systemContainers"), fmt.Sprintf("the node disruption policy needs %d paths, and the API server takes %d", n, maxPolicyRules), "use fewer pods")
		}
		if given != nil && r.in.Cluster == nil && !objects.SameContent(given, joined) {
			r.log.Add(finding.CodeCompetingConfigs, given.At("spec"), "manifests/99-node-disruption-policy.yaml is this object with the add-ons' rules added, and the cluster creates only one",
				"replace this file with that one")
		}
	}
	out.Write(&r.files, a, joined)
	return out.MachineConfigs
}
