package merge

import (
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// BuildOf returns the build of upstream that a rendered config names as its maker. Any part may be empty.
func BuildOf(config *manifests.MachineConfig) release.Build {
	return release.Build{
		Version: config.Annotations[names.ReleaseVersionAnnotation],
		Commit:  config.Annotations[names.ControllerVersionAnnotation],
	}
}
