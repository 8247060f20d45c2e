package finding

// The codes of findings about the installer's files, and about injecting into them.
const (
	CodeNoCertificates     = "no-certificates"
	CodeExpiredCertificate = "expired-certificate"
	CodeAgentInstall       = "agent-install"
	CodeUnknownScript      = "unknown-script"
	CodeWrongBinary        = "wrong-binary"
	CodeInstallAtRisk      = "install-at-risk"
)
