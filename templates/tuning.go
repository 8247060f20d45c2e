package templates

import (
	"io/fs"

	"github.com/bootstrap-render/bootstrap-render/internal/stage/tuning"
)

// TuningAssets are the scripts and config templates from which the Node Tuning Operator makes the MachineConfigs
// of workload partitioning and of PerformanceProfiles. Any number of renders may share them at the same time.
type TuningAssets tuning.Assets

// LoadTuningAssets reads a copy of /root/assets from the release's cluster-node-tuning-operator image into memory;
// fsys is not used again. The error is a finding.List, and the assets are then nil.
func LoadTuningAssets(fsys fs.FS) (*TuningAssets, error) {
	assets, err := tuning.LoadAssets(fsys)
	return (*TuningAssets)(assets), err
}
