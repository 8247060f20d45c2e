package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func inputCodes() []Entry {
	return []Entry{
		refusal(finding.CodeUnreadable, "A path cannot be read, or is a device, a link loop or a damaged archive."),
		refusal(finding.CodeSyntax, "A file is not valid YAML or JSON."),
		refusal(finding.CodeLimit, "The input is past a limit on size, depth or expansion."),
		refusal(finding.CodeMissingInput, "A required file, object or field is missing."),
		refusal(finding.CodeWrongType, "A field holds the wrong type, such as a string for a number."),
		refusal(finding.CodeNotAnObject, "A document is not a Kubernetes object, or is a List that was cut short."),
		refusal(finding.CodeButane, "Butane refuses a .bu file."),
		fault(finding.CodeUnknownKind, "The API group has no such kind."),
		fault(finding.CodeAPIVersion, "The kind is not served under this apiVersion."),
		fault(finding.CodeMissingSeparator, "Two objects have no `---` between them, so the cluster gets only one."),
		warning(finding.CodeUnknownField, "A field is unknown or has the wrong case, and is dropped."),
		warning(finding.CodeDuplicateKey, "A key appears twice, and the first value is lost."),
		warning(finding.CodeIncompleteInput, "Something that can change a rendered name is missing or was not read."),
		warning(finding.CodeButaneWarning, "Butane warns about a .bu file, or refuses one whose output is there."),
		warning(finding.CodeStaleOutput, "A MachineConfig is not what the .bu file of its name makes now."),
		note(finding.CodeSkippedFile, "A backup, an empty file, a template, a patch or a folder was skipped."),
		note(finding.CodeOutOfSight, "Another program makes MachineConfigs from an object, and those are not seen."),
		note(finding.CodeAssumed, "The input lacks a value, so a copy of it or a default was used."),
	}
}
