package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func imageCodes() []Entry {
	return []Entry{
		refusal(finding.CodeImageUnavailable, "A registry or a copy on disk is out of reach, or withholds an image."),
		refusal(finding.CodeInvalidImage, "An image or its pull spec is malformed or damaged, or is no release."),
		warning(finding.CodeUnconfirmedTag, "A tag's registry is out of reach, so the cache or a mirror answered."),
		warning(finding.CodeOtherRelease, "The install's assets were made for another release image."),
		warning(finding.CodeNameUnknown, "The assets lack certificates or the pull secret, so no name is final."),
		note(finding.CodeNotCached, "The cache cannot be written, so the next run fetches again."),
	}
}
