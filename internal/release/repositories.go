package release

// Repositories returns those in which the release image is published, and the images that it names.
func (r Rules) Repositories() (release, content string) {
	if r.IsOKD() {
		return "quay.io/okd/scos-release", "quay.io/okd/scos-content"
	}
	return "quay.io/openshift-release-dev/ocp-release", "quay.io/openshift-release-dev/ocp-v4.0-art-dev"
}
