// Package outdir writes an output folder so that no failure loses anything.
//
// Files are staged beside their places and renamed into them, the pools last,
// so after a full disk or a kill each file is whole and no pool points at a
// MachineConfig that is missing. One run at a time holds a folder.
package outdir

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
)

// Options are the settings of a write.
type Options struct {
	// Owner names the writer. Each owner's stale files are its own to remove.
	Owner string
	// Flush extends the promise from the process to the machine's power.
	Flush bool
	// Waiting, if set, is called once if another run holds the folder.
	Waiting func()
}

// Write puts the files under dir, and removes those that an earlier run of the
// same owner wrote and this one does not, unless they have been edited since.
// The context can stop it until the first file is in place; after that it finishes.
func Write(ctx context.Context, dir string, files []layout.File, opts Options) error {
	return write(ctx, dir, files, opts, func() {})
}

// write calls step before each change that a reader could see; tests stop there.
func write(ctx context.Context, dir string, files []layout.File, opts Options, step func()) error {
	if err := checkPaths(dir, files); err != nil {
		return err
	}
	_, statErr := os.Stat(dir)
	held, err := hold(ctx, dir, opts.Waiting)
	if err != nil {
		return err
	}
	w := writer{
		root:       held.root,
		ledgerPath: path.Join(layout.State, opts.Owner+"-files.json"),
		flush:      opts.Flush,
		step:       step,
		isThere:    map[string]bool{},
	}
	err = w.run(ctx, files)
	err = errors.Join(err, w.root.RemoveAll(stageDir), held.release())
	if err != nil {
		// Each of these goes only if it is empty.
		_ = os.Remove(filepath.Join(dir, layout.State))
		if statErr != nil {
			_ = os.Remove(dir)
		}
	}
	return err
}

func checkPaths(dir string, files []layout.File) error {
	if dir == "" {
		return errors.New("no output folder is named")
	}
	seen := map[string]bool{}
	for _, f := range files {
		if !fs.ValidPath(f.Path) || !filepath.IsLocal(f.Path) {
			return fmt.Errorf("the path %q is not inside the output folder", f.Path)
		}
		if seen[f.Path] {
			return fmt.Errorf("two files have the path %q", f.Path)
		}
		seen[f.Path] = true
	}
	return nil
}

type writer struct {
	root       *os.Root
	ledgerPath string
	flush      bool
	step       func()
	isThere    map[string]bool
}

func (w *writer) run(ctx context.Context, files []layout.File) error {
	if err := w.openStage(); err != nil {
		return err
	}
	before, err := w.readLedger()
	if err != nil {
		return err
	}
	changed, moves, err := w.plan(files)
	if err != nil {
		return err
	}
	// The ledgers are staged with the files, so that a full disk stops the run before it changes anything.
	after := ledgerOf(files)
	staged := []layout.File{after.file(finalLedger)}
	if len(before) > 0 {
		staged = append(staged, before.with(after).file(interimLedger))
	}
	for _, f := range changed {
		f.Path = path.Join(stagedTree, f.Path)
		staged = append(staged, f)
	}
	if err := w.stageFiles(staged); err != nil {
		return err
	}
	if err := context.Cause(ctx); err != nil {
		return err
	}
	if len(before) == 0 {
		return w.publish(finalLedger, moves)
	}
	if err := w.publish(interimLedger, moves); err != nil {
		return err
	}
	if err := w.removeStale(before.without(after)); err != nil {
		return err
	}
	return w.rename(finalLedger, w.ledgerPath)
}

// publish puts a staged ledger in place, and then the files that it lists.
func (w *writer) publish(ledger string, moves []string) error {
	if err := w.rename(ledger, w.ledgerPath); err != nil {
		return err
	}
	for _, name := range moves {
		if err := w.rename(path.Join(stagedTree, name), name); err != nil {
			return err
		}
	}
	return nil
}
