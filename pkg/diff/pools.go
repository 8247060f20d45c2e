package diff

import (
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/pairs"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Pools compares two pools whatever their names, as for a node that moves from one to the other.
// Neither may be nil. It fails only if a config is not valid Ignition.
func Pools(from, to *render.Pool, opts Options) ([]Change, error) {
	return comparePools(pairs.Pair{Name: to.Name, From: from, To: to}, opts)
}
