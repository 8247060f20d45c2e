package finding

// The codes about what a MachineConfig does to a node. docs/findings.md says what each means.
const (
	CodeAppend           = "append"
	CodeFileSource       = "file-source"
	CodeCompression      = "compression"
	CodeHashMismatch     = "hash-mismatch"
	CodeDecimalMode      = "decimal-mode"
	CodePathClash        = "path-clash"
	CodeUnknownExtension = "unknown-extension"
	CodeTooBig           = "too-big"
	CodeOddMode          = "odd-mode"
	CodeOddContent       = "odd-content"
	CodeFirstBootOnly    = "first-boot-only"
	CodeOverridden       = "overridden"
)
