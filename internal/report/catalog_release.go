package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func releaseCodes() []Entry {
	return []Entry{
		refusal(finding.CodeTemplate, "A template does not parse or run, or gives an invalid file or unit."),
		refusal(finding.CodeUnsupported, "The input needs content that only upstream's binary holds."),
		warning(finding.CodeImageMismatch, "The payload names two different images for one thing."),
		warning(finding.CodeUnpromisedRelease, "Names are not promised for this release."),
		warning(finding.CodeNeedsRegistry, "Upstream asks a registry here, and the input lacks the answer."),
	}
}
