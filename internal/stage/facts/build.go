package facts

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// These annotations carry the payload's date and upstream's commit from the first bootstrap step to the second.
const (
	createdAnnotation = "bootstrap-render/payload-created"
	commitAnnotation  = "bootstrap-render/controller-commit"
)

// Rules returns the rules of the build that an input is for.
// The second bootstrap step has no payload, and learns of the build from the first step's ControllerConfig.
func Rules(in *manifests.Input) release.Rules {
	build := release.Build{Version: in.Payload.Version, Commit: Commit(in), Date: in.Payload.Created}
	if cc := in.ControllerConfig; cc != nil {
		build.Date = cmp.Or(build.Date, cc.Annotations[createdAnnotation])
	}
	return release.Of(build)
}

// Commit returns the commit of upstream's controller, or "". Upstream's first step hands on only its start.
func Commit(in *manifests.Input) string {
	cc := in.ControllerConfig
	if cc == nil {
		return in.Payload.ControllerVersion
	}
	_, stamped := release.ParseStamp(cc.Annotations[names.VersionAnnotation])
	return cmp.Or(in.Payload.ControllerVersion, cc.Annotations[commitAnnotation], stamped)
}

// versionString returns what upstream's controller compares a ControllerConfig's generated-by-version with.
// No payload records it.
func versionString(in *manifests.Input) string {
	var stored string
	if cluster := in.Cluster; cluster != nil && !cluster.Upgrade && cluster.ControllerConfig != nil {
		stored = cluster.ControllerConfig.Annotations[names.VersionAnnotation]
	}
	return cmp.Or(in.Payload.ControllerBuild, stored, release.Unstamped)
}

// CheckBuild reports a version that is not valid, is not promised, or is not that of its commit.
func CheckBuild(payload *manifests.Payload, rules release.Rules, log *report.Log) {
	at := finding.Place{File: payload.Images.From.File}
	badVersion := release.CheckVersion(payload.Version)
	switch {
	case payload.Version != "" && badVersion != nil:
		log.Add(finding.CodeInvalidValue, at, badVersion.Error(), "give the payload's version")
	case !rules.Promised():
		message := fmt.Sprintf("version %q is not among the supported releases (%s), so it is rendered as %s would be",
			payload.Version, strings.Join(release.Names(), ", "), rules.Name())
		if payload.Version == "" {
			message = "the input names no release, so it is rendered as " + rules.Name() + " would be"
		}
		log.Add(finding.CodeUnpromisedRelease, at, message, "do not count on the names matching a cluster's")
	case rules.Contradicted():
		message := fmt.Sprintf("the version is %s, but its Machine Config Operator is a build of %s, "+
			"and is rendered as that", payload.Version, rules.Name())
		log.Add(finding.CodeUnsettledBuild, at, message, "take the version and the operator's commit from one release")
	}
}
