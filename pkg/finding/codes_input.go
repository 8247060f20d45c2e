package finding

// The codes about reading files and objects. docs/findings.md says what each means.
const (
	CodeUnreadable       = "unreadable"
	CodeSyntax           = "syntax"
	CodeLimit            = "limit"
	CodeMissingInput     = "missing-input"
	CodeWrongType        = "wrong-type"
	CodeNotAnObject      = "not-an-object"
	CodeUnknownKind      = "unknown-kind"
	CodeAPIVersion       = "api-version"
	CodeUnknownField     = "unknown-field"
	CodeDuplicateKey     = "duplicate-key"
	CodeIncompleteInput  = "incomplete-input"
	CodeSkippedFile      = "skipped-file"
	CodeAssumed          = "assumed"
	CodeOutOfSight       = "out-of-sight"
	CodeButane           = "butane"
	CodeButaneWarning    = "butane-warning"
	CodeMissingSeparator = "missing-separator"
	CodeStaleOutput      = "stale-output"
)
