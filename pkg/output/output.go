// Package output writes a render's files to a folder, as the command does.
//
// After a full disk or a kill each file is whole, and no pool points at a
// MachineConfig that is missing. Other people's files in the folder are kept.
package output

import (
	"cmp"
	"context"
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/host/outdir"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// Options are the settings of [Write]. The zero value is usable.
type Options struct {
	// Owner keeps apart the writers that share a folder: each removes only its own stale files.
	// It is lower-case letters, digits and "-". Empty means "render", as the command of that name.
	Owner string
	// Flush puts each file on the device before a pool points at it, so that the folder survives a power cut.
	Flush bool
	// Waiting, if set, is called once if another writer holds the folder.
	Waiting func()
}

// Write puts the files under dir, with mode 0600 for those that can hold a secret. It removes
// the files that the same owner wrote earlier and does not now, unless they have been edited.
//
// It waits for any other writer of the folder. The context can stop it until the first file is
// in place, and it then leaves the folder as it was.
func Write(ctx context.Context, dir string, files []render.File, opts Options) error {
	opts.Owner = cmp.Or(opts.Owner, "render")
	if !names.IsDNSLabel(opts.Owner) {
		return fmt.Errorf(`the owner %q is not up to 63 lower-case letters, digits and "-"`, opts.Owner)
	}
	list := make([]layout.File, len(files))
	for i, f := range files {
		list[i] = layout.File(f)
	}
	return outdir.Write(ctx, dir, list, outdir.Options(opts))
}
