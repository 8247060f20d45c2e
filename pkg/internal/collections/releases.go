package collections

import (
	"cmp"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// IsOwnRelease asks for the version too: during an upgrade, a cluster names the new image while its controllers
// are still of the old one.
func IsOwnRelease(given, own *manifests.Payload) bool {
	isSameImage := given.Image != "" && given.Image == own.Image
	return given.Version == own.Version && (isSameImage || given.ControllerVersion == own.ControllerVersion)
}

// CompleteRelease adds to a cluster's own payload what only its release image has.
func CompleteRelease(own, given *manifests.Payload) {
	own.Tags, own.ImageLabels, own.Findings = given.Tags, given.ImageLabels, given.Findings
	own.FeatureGates, own.ImagePolicies = given.FeatureGates, given.ImagePolicies
	own.TuningVersion = given.TuningVersion
	own.ControllerVersion = cmp.Or(own.ControllerVersion, given.ControllerVersion)
	own.Images = cmp.Or(own.Images, given.Images)
}
