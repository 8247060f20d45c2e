package finding

// Codes for the review of a change.
const (
	CodeBuildFailed   = "build-failed"
	CodeUpdateBlocker = "update-blocker"
)
