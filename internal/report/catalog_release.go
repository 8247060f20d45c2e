package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func releaseCodes() []Entry {
	return []Entry{
		refusal(finding.CodeTemplate, "A template does not parse or run, or gives an invalid file or unit."),
		refusal(finding.CodeUnsupported, "The input needs files that only the release's own controller has."),
		warning(finding.CodeImageMismatch, "The release names two different images for one component."),
		warning(finding.CodeUnpromisedRelease, "The release is not supported, so the names may differ."),
		warning(finding.CodeUnsettledBuild,
			"The input does not say which build it is for, and the names depend on that."),
		warning(finding.CodeUnreadBuild, "The build may be newer than this version of bootstrap-render."),
		warning(finding.CodeWrongTemplates,
			"The templates or tuning assets are those of another release or build than the payload."),
		note(finding.CodeUnknownTemplates, "The templates or tuning assets are not those of any known build."),
		warning(finding.CodeNeedsRegistry,
			"The Machine Config Operator asks a registry, and the input lacks the answer."),
		note(finding.CodeConfirmed, "The build's own programs, or its cluster's MachineConfigs, confirm the names."),
		warning(finding.CodeBootstrapDisagrees,
			"The stock installer would render a name that its own cluster does not."),
		warning(finding.CodeWrongPrograms, "The programs of a cross-check are of another build than the release."),
		warning(finding.CodeOperatorStopped, "A CA bundle stops the Machine Config Operator from passing on changes."),
		warning(finding.CodeRetryPending, "A pool's name depends on when the controller next tries a failed config."),
	}
}
