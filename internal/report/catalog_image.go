package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func imageCodes() []Entry {
	return []Entry{
		refusal(finding.CodeImageUnavailable, "An image cannot be read from its registry or from the disk."),
		refusal(finding.CodeInvalidImage, "An image or its pull spec is malformed or damaged, or is not a release."),
		warning(finding.CodeUnconfirmedTag, "A tag's registry cannot be reached, so the cache or a mirror was used."),
		warning(finding.CodeOtherRelease, "The install's assets were made for another release image."),
		warning(finding.CodeNameUnknown, "The assets lack certificates or the pull secret, so no name is final."),
		note(finding.CodeNotCached, "The cache cannot be written, so the next run fetches again."),
	}
}
