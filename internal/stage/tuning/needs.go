package tuning

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// NeedsAssets reports whether the operator makes anything for an input.
func NeedsAssets(in *manifests.Input) bool {
	isProfile := func(o manifests.Object) bool { return o.Kind == "PerformanceProfile" }
	return slices.ContainsFunc(in.Foreign, isProfile) || ignition.Value(in.Infrastructure).Status.CPUPartitioning == "AllNodes"
}
