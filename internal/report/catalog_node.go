package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func nodeCodes() []Entry {
	return []Entry{
		fault(finding.CodeAppend, "A file uses append, which a running node refuses."),
		fault(finding.CodeFileSource, "A file's source is not a data URL."),
		fault(finding.CodeCompression, "Content is marked as gzip but is not."),
		fault(finding.CodeHashMismatch, "Content does not match its verification hash."),
		fault(finding.CodeDecimalMode, "An octal mode is written as a decimal number."),
		fault(finding.CodePathClash, "Merged MachineConfigs put two things on one path."),
		fault(finding.CodeUnknownExtension, "The release has no such extension."),
		fault(finding.CodeTooBig, "A MachineConfig is over 1.5 MiB and will not fit etcd."),
		warning(finding.CodeOddMode, "A mode is valid but probably not what was meant."),
		warning(finding.CodeOddContent, "A file, unit or config is valid but probably not what was meant."),
		warning(finding.CodeFirstBootOnly, "An Ignition section works at first boot only."),
		warning(finding.CodeOverridden, "Later MachineConfigs override all that this one sets."),
	}
}
