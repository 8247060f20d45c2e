package finding

// The codes about a release and its templates. docs/findings.md says what each means.
const (
	CodeTemplate          = "template"
	CodeUnsupported       = "unsupported"
	CodeImageMismatch     = "image-mismatch"
	CodeUnpromisedRelease = "unpromised-release"
	CodeUnsettledBuild    = "unsettled-build"
	CodeUnreadBuild       = "unread-build"
	CodeWrongTemplates    = "wrong-templates"
	CodeUnknownTemplates  = "unknown-templates"
	CodeNeedsRegistry     = "needs-registry"

	CodeConfirmed          = "confirmed"
	CodeBootstrapDisagrees = "bootstrap-disagrees"
	CodeWrongPrograms      = "wrong-programs"
	CodeOperatorStopped    = "operator-stopped"
	CodeRetryPending       = "retry-pending"
)
