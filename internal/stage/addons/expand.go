package addons

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// maxPolicyRules is the most files, or units, that the API server takes in a node disruption policy.
const maxPolicyRules = 50

// Output is what the add-ons give.
type Output struct {
	// MachineConfigs count as a user's from here on.
	MachineConfigs []manifests.MachineConfig
	// Configuration is the input's MachineConfiguration, with the rules that let the add-ons change without a reboot.
	// It is nil if there is neither.
	Configuration *manifests.MachineConfiguration
	// Files are the manifests that the cluster must hold, and the bootstrap host's unit.
	Files []layout.File

	// withPods has the names of the MachineConfigs that write a system container's pods, and at is where those are.
	withPods map[string]bool
	at       finding.Place
}

// Expand checks the input's add-ons, if it has any, and builds them.
// split is set when the control plane is highly available.
func Expand(in *manifests.Input, pools []manifests.MachineConfigPool, split bool, log *report.Log) Output {
	none := Output{Configuration: in.MachineConfiguration}
	if in.Addons == nil {
		return none
	}
	context := Context{Pools: pools, Tags: map[string]string{}}
	maps.Copy(context.Tags, in.Payload.Tags)
	own := log.Part()
	Validate(in.Addons, context, own)
	if own.Refused() {
		return none
	}
	at := in.Addons.At("systemContainers")
	made, err := build(in.Addons, context, split)
	if err != nil {
		log.Add(finding.CodeInvalidAddons, at, err.Error(), "remove the character")
		return none
	}
	joined := made.joinPolicy(in.MachineConfiguration)
	paths := len(optional.Value(joined).Spec.NodeDisruptionPolicy.Files)
	if len(made.policy.Files) > 0 && paths > maxPolicyRules {
		message := fmt.Sprintf("the node disruption policy would list %d files, one for each pod and each of "+
			"your own rules, and the API server accepts at most %d",
			paths, maxPolicyRules)
		log.Add(finding.CodeInvalidAddons, at, message, "use fewer system containers, components or rules")
	}
	files := made.files(in.Addons, joined)
	if files.Err != nil {
		log.Add(finding.CodeInvalidValue, finding.Place{}, files.Err.Error(), "remove the character from the input")
	}
	return Output{made.machineConfigs, joined, files.List, made.withPods, at}
}

// WarnOfRival reports an install's own MachineConfiguration, which competes with the one among the Files.
func (o Output) WarnOfRival(own *manifests.MachineConfiguration, log *report.Log) {
	if own != nil && !objects.SameContent(own, o.Configuration) {
		log.Add(finding.CodeCompetingConfigs, own.At("spec"),
			"the output's "+policyFile+" is this object with the add-ons' rules added, "+
				"and the cluster will create only one of the two",
			"replace this file with that one, or a change to the add-ons may reboot the nodes")
	}
}

// CheckPods keeps a system container from replacing a static pod of the release.
func (o Output) CheckPods(m *merge.Merged, log *report.Log) {
	if len(o.withPods) == 0 {
		return
	}
	writesPods := func(f *merge.Fragment) bool { return o.withPods[f.Name] }
	for item, writers := range m.Writers {
		if writers[0].Generated && slices.ContainsFunc(writers, writesPods) {
			message := fmt.Sprintf("a system container's pod would replace the static pod %s of the MachineConfig %s",
				item.Name, writers[0].Name)
			log.Add(finding.CodeInvalidAddons, o.at, message, "rename the system container")
		}
	}
}
