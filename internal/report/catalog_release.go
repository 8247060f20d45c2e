package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func releaseCodes() []Entry {
	return []Entry{
		refusal(finding.CodeTemplate, "A template does not parse or run, or gives an invalid file or unit."),
		refusal(finding.CodeUnsupported, "The input needs content that only upstream's binary holds."),
		warning(finding.CodeImageMismatch, "The payload names two different images for one thing."),
		warning(finding.CodeUnpromisedRelease, "Names are not promised for this release."),
		warning(finding.CodeUnsettledBuild, "The result depends on a change of upstream's that the build may lack."),
		warning(finding.CodeUnreadBuild, "The build may be newer than the part of upstream's history that was read."),
		warning(finding.CodeWrongTemplates, "The templates are those of another release or build than the payload."),
		note(finding.CodeUnknownTemplates, "The templates are not those of any known build."),
		warning(finding.CodeNeedsRegistry, "Upstream asks a registry here, and the input lacks the answer."),
	}
}
