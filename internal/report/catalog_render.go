package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func renderCodes() []Entry {
	return []Entry{
		refusal(finding.CodeInvalidValue, "The API server or the renderer refuses a value."),
		refusal(finding.CodeNameConflict, "Two objects have one name, so the result depends on their order."),
		refusal(finding.CodeInvalidIgnition, "Ignition refuses the config."),
		refusal(finding.CodeInvalidAddons, "The add-ons file has an unknown or unsafe field or value."),
		fault(finding.CodeInvalidName, "The API server refuses the name or label."),
		fault(finding.CodeNoSelector, "A KubeletConfig or ContainerRuntimeConfig has no pool selector."),
		fault(finding.CodeEmptyConfig, "A ContainerRuntimeConfig sets nothing."),
		warning(finding.CodeNoPool, "A role label or a selector matches no pool."),
		warning(finding.CodePoolWithoutWorker, "A custom pool does not select the worker's MachineConfigs."),
		warning(finding.CodeCompetingConfigs, "Several configs set one thing, and they do not merge."),
		warning(finding.CodeIgnored, "The cluster ignores this object or value."),
		warning(finding.CodeChangesAfterInstall, "Another operator changes this input soon after install."),
		warning(finding.CodeRefusedChange, "The cluster refuses a change, so the pool keeps its current config."),
		warning(finding.CodeEditedDump, "A rendered name in the dump is not the hash of its spec."),
		warning(finding.CodeUpgradePath, "An update skips a minor release, or is a downgrade."),
		warning(finding.CodeIgnoredByEmbedded,
			"A setting has no effect, or cannot work, on a node that boots from the embedded templates."),
		note(finding.CodeLeftover, "An earlier release or edit left something that a new cluster would not have."),
		note(finding.CodeDegradedNodes, "A pool has degraded nodes."),
		note(finding.CodeEmbeddedTemplates, "The embedded templates were used, so names are not OpenShift's."),
		note(finding.CodeReusedConfigs,
			"No templates were given, so the cluster's generated MachineConfigs were reused."),
	}
}
