package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func imageCodes() []Entry {
	return []Entry{
		refusal(finding.CodeImageUnavailable, "A registry or a mirror on disk cannot be reached, or withholds an image."),
		refusal(finding.CodeInvalidImage, "An image or its pull spec is malformed or damaged, or is no release."),
		warning(finding.CodeUnconfirmedTag, "A tag's registry is out of reach, so the cache or a mirror gave its digest."),
		warning(finding.CodeOtherRelease, "The install's assets were made for another release image."),
		warning(finding.CodeNameUnknown, "The assets lack certificates or the pull secret, so the names are not final."),
		note(finding.CodeNotCached, "The cache cannot be written, so the next run fetches again."),
	}
}
