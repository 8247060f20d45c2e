package containers

import (
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/imagename"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/crio"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/registries"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// These forward to their new packages until their callers have moved.
var (
	IsPullSpec      = imagename.IsPullSpec
	WithoutTag      = imagename.WithoutTag
	NeedsDrain      = registries.NeedsDrain
	ValidateRuntime = crio.Validate
)

func UlimitsFile() types.File { return crio.Defaults("worker", release.For("4.20"))[0].File }

func HasStores(s *manifests.RuntimeSettings) bool {
	return s != nil && len(s.AdditionalLayerStores)+len(s.AdditionalImageStores)+len(s.AdditionalArtifactStores) > 0
}

func RuntimeFiles(settings *manifests.RuntimeSettings, withStores bool, originals Originals) ([]types.File, error) {
	var config manifests.ContainerRuntimeConfig
	config.Spec.ContainerRuntimeConfig = settings
	return crio.Files(&config, map[string]bool{"AdditionalStorageConfig": withStores}, release.For("4.22"), originals, new(report.Log))
}
