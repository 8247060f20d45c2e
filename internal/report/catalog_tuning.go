package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func tuningCodes() []Entry {
	return []Entry{
		fault(finding.CodeInvalidProfile, "The Node Tuning Operator refuses a PerformanceProfile."),
		fault(finding.CodeUnfitProfile, "A PerformanceProfile does not fit the CPUs of the nodes that it selects."),
		warning(finding.CodeKernelArgumentsPending, "TuneD will set new kernel arguments; the final name is unknown."),
		note(finding.CodeRebootAfterInstall, "Nodes reboot once more after the install, for kernel arguments."),
	}
}
