package diff

import (
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// profileBehind returns the PerformanceProfile from which a pool has a file or unit, or "".
func profileBehind(pool *render.Pool, change Change) string {
	isIt := func(o render.Origin) bool { return o.Kind == change.Kind && o.Name == change.Name }
	i := slices.IndexFunc(pool.Origins, isIt)
	if i < 0 || len(pool.Origins[i].Writers) == 0 {
		return ""
	}
	last := pool.Origins[i].Writers[len(pool.Origins[i].Writers)-1]
	// The kubelet's config comes through another MachineConfig, which is traced to the same line of the profile.
	isOfKubelet := strings.Contains(last.MachineConfig, "-generated-kubelet")
	for _, origin := range pool.Origins {
		for _, writer := range origin.Writers {
			profile, isOfProfile := strings.CutPrefix(writer.MachineConfig, names.ProfilePrefix)
			isSameLine := last.Line > 0 && writer.File == last.File && writer.Line == last.Line
			if isOfProfile && (writer == last || (isSameLine && isOfKubelet)) {
				return profile
			}
		}
	}
	return ""
}
