package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func inputCodes() []Entry {
	return []Entry{
		refusal(finding.CodeUnreadable, "A path cannot be read, or is a pipe, a device or a link loop."),
		refusal(finding.CodeSyntax, "A file is not valid YAML or JSON."),
		refusal(finding.CodeLimit, "The input is past a limit on size, depth or expansion."),
		refusal(finding.CodeMissingInput, "A required file, object or field is absent."),
		refusal(finding.CodeWrongType, "A field holds the wrong type, such as a string for a number."),
		refusal(finding.CodeNotAnObject, "A document is not a Kubernetes object; a Butane file, for example."),
		fault(finding.CodeUnknownKind, "The API group has no such kind."),
		fault(finding.CodeAPIVersion, "The kind is not served under this apiVersion."),
		warning(finding.CodeUnknownField, "A field is unknown or miscased, and is dropped."),
		warning(finding.CodeDuplicateKey, "A key appears twice, and the first value is lost."),
		warning(finding.CodeIncompleteInput, "Something that can change a name is absent or could not be read."),
		note(finding.CodeSkippedFile, "An editor backup, an empty file or a folder was passed over."),
		note(finding.CodeAssumed, "A value came from a fallback."),
	}
}
