// Package private tells the files whose authors have kept them from others. No pattern knows every secret,
// so their text is shown only when asked for.
package private

import (
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/contents"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// IsFile reports whether others cannot read a pool's file, and a user's MachineConfig may have written it.
func IsFile(pool *render.Pool, entry *contents.Entry) bool {
	if entry.OthersCanRead() {
		return false
	}
	isUsers := func(w render.Writer) bool {
		return names.FamilyOf(w.MachineConfig, pool.Name) == names.NotGenerated &&
			names.FamilyOf(w.MachineConfig, names.Worker) == names.NotGenerated
	}
	for _, origin := range pool.Origins {
		if origin.Kind == entry.Kind && origin.Name == entry.Name {
			return len(origin.Writers) == 0 || slices.ContainsFunc(origin.Writers, isUsers)
		}
	}
	return true
}
