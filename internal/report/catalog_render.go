package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func renderCodes() []Entry {
	return []Entry{
		refusal(finding.CodeInvalidValue, "The API server or the renderer refuses a value."),
		refusal(finding.CodeNameConflict, "Two objects claim one name, and the cluster has no one answer."),
		refusal(finding.CodeInvalidIgnition, "Ignition refuses the config."),
		refusal(finding.CodeInvalidAddons, "The add-ons file has an unknown or unsafe field or value."),
		fault(finding.CodeInvalidName, "The API server refuses the name or label."),
		fault(finding.CodeNoSelector, "A kubelet or runtime config has no pool selector."),
		fault(finding.CodeEmptyConfig, "A runtime config sets nothing."),
		warning(finding.CodeNoPool, "A role label or a selector matches no pool."),
		warning(finding.CodePoolWithoutWorker, "A custom pool leaves out the worker configs."),
		warning(finding.CodeCompetingConfigs, "Several configs set one thing, and they do not merge."),
		warning(finding.CodeIgnored, "The cluster takes no notice of this object or value."),
		warning(finding.CodeChangesAfterInstall, "Another operator changes this input soon after install."),
		warning(finding.CodeRefusedChange, "The cluster does not render a pool anew, and the pool keeps its name."),
		warning(finding.CodeEditedDump, "A rendered name in the dump is not the hash of its spec."),
		warning(finding.CodeUpgradePath, "An upgrade skips a minor release, or goes back."),
		warning(finding.CodeIgnoredByEmbedded, "A setting has no effect on a node that boots from the embedded templates."),
		note(finding.CodeLeftover, "The cluster's past makes it differ from a new one with the same objects."),
		note(finding.CodeDegradedNodes, "A pool has degraded nodes."),
		note(finding.CodeEmbeddedTemplates, "The embedded templates were used."),
		note(finding.CodeReusedConfigs, "The cluster's own generated MachineConfigs were used."),
	}
}
