package report

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func reviewCodes() []Entry {
	return []Entry{
		refusal(finding.CodeBuildFailed, "kustomize, or the command of `--build`, fails in a tree."),
		fault(finding.CodeUpdateBlocker, "Something in the cluster stops an update, or keeps it from a pool."),
	}
}
