// Package builds tells which build of upstream a render stands for.
package builds

import (
	"cmp"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Of takes the commit from the first pool that names one. Any part may be empty.
func Of(result *render.Result) release.Build {
	build := release.Build{Version: result.Version, Date: result.Created}
	for i := range result.Pools {
		build.Commit = cmp.Or(build.Commit, merge.BuildOf(&result.Pools[i].Config).Commit)
	}
	return build
}
