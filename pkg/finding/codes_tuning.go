package finding

// The codes about the Node Tuning Operator. docs/findings.md says what each means.
const (
	CodeInvalidProfile         = "invalid-profile"
	CodeUnfitProfile           = "unfit-profile"
	CodeKernelArgumentsPending = "kernel-arguments-pending"
	CodeRebootAfterInstall     = "reboot-after-install"
)
