package finding

// The codes about release images, and about the forms of an install's assets. docs/findings.md says what each means.
const (
	CodeImageUnavailable = "image-unavailable"
	CodeInvalidImage     = "invalid-image"
	CodeUnconfirmedTag   = "unconfirmed-tag"
	CodeOtherRelease     = "other-release"
	CodeNotCached        = "not-cached"
	CodeNameUnknown      = "name-unknown"
)
