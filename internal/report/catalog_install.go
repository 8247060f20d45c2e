package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func installCodes() []Entry {
	return []Entry{
		note(finding.CodeNoCertificates, "The installer's certificates are not made yet, and no name depends on them."),
		note(finding.CodeExpiredCertificate, "A certificate in bootstrap.ign has expired; `inject` warns of it."),
		refusal(finding.CodeAgentInstall, "An agent-based install's names cannot be known before it runs."),
		refusal(finding.CodeUnknownScript, "The Ignition config has no bootkube.sh with a machine-config step."),
		refusal(finding.CodeWrongBinary, "The binary to inject does not run on the bootstrap node."),
		warning(finding.CodeInstallAtRisk, "Something that `inject` was asked for may not work on the bootstrap node."),
	}
}
