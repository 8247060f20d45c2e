// Package outdir writes an output folder so that no failure loses anything.
//
// Files are staged beside their places and renamed into them, the pools last,
// so after a full disk or a kill each file is whole and no pool points at a
// MachineConfig that is missing. Nothing is flushed to the device: the promise
// covers the process, not the machine's power.
package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

const stagePrefix = "staging-"

// Write puts the files under dir, and removes those that an earlier run of the
// same owner wrote and this one does not, unless they have been edited since.
func Write(dir, owner string, files []render.File) error {
	return write(dir, owner, files, func() {})
}

// write calls step before each change that a reader could see; tests stop there.
func write(dir, owner string, files []render.File, step func()) (err error) {
	for _, f := range files {
		if !fs.ValidPath(f.Path) || !filepath.IsLocal(f.Path) {
			return fmt.Errorf("the path %q is not inside the output folder", f.Path)
		}
	}
	_, statErr := os.Stat(dir)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	// A root refuses any path that a link would lead out of the folder.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	w := writer{root: root, ledgerPath: path.Join(layout.State, owner+"-files.json"), step: step, isThere: map[string]bool{}}
	err = w.run(files)
	if w.stage != "" {
		err = errors.Join(err, root.RemoveAll(w.stage))
	}
	if err != nil {
		_ = root.Remove(layout.State) // only if it is empty
	}
	if err = errors.Join(err, root.Close()); err != nil && statErr != nil {
		_ = os.Remove(dir) // likewise
	}
	return err
}

type writer struct {
	root              *os.Root
	stage, ledgerPath string
	step              func()
	isThere           map[string]bool
}

// poolsLast orders paths so that whatever a pool points at comes before it.
func poolsLast(a, b string) int {
	rank := func(name string) int {
		if path.Base(path.Dir(name)) == layout.Pools {
			return 1
		}
		return 0
	}
	return rank(a) - rank(b)
}

func (w *writer) run(files []render.File) error {
	if err := w.openStage(); err != nil {
		return err
	}
	before, err := w.readLedger()
	if err != nil {
		return err
	}
	after := ledgerOf(files)
	changed, moves, err := w.plan(files)
	if err != nil {
		return err
	}
	if err := w.stageFiles(changed); err != nil {
		return err
	}
	// Both ledgers are staged now, so that a full disk stops the run before it changes anything.
	stale := before.without(after)
	interim := len(before) > 0
	if err := w.stageLedger("final", after); err != nil {
		return err
	}
	first := "final"
	if interim {
		if first, err = "interim", w.stageLedger("interim", before.with(after)); err != nil {
			return err
		}
	}
	if err := w.rename(first, w.ledgerPath); err != nil {
		return err
	}
	for _, name := range moves {
		if err := w.rename(path.Join("tree", name), name); err != nil {
			return err
		}
	}
	if err := w.removeStale(stale); err != nil || !interim {
		return err
	}
	return w.rename("final", w.ledgerPath)
}

// openStage also clears away what a killed run left.
func (w *writer) openStage() error {
	if err := w.root.MkdirAll(layout.State, 0o755); err != nil {
		return err
	}
	entries, err := fs.ReadDir(w.root.FS(), layout.State)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stagePrefix) {
			err = errors.Join(err, w.root.RemoveAll(path.Join(layout.State, entry.Name())))
		}
	}
	if err != nil {
		return err
	}
	stage, err := os.MkdirTemp(filepath.Join(w.root.Name(), layout.State), stagePrefix)
	if err == nil {
		w.stage = path.Join(layout.State, filepath.Base(stage))
	}
	return err
}

func modeOf(f render.File) fs.FileMode {
	if f.Secret {
		return 0o600
	}
	return 0o644
}

// plan returns the files that differ from what is there, and the renames that
// put them in place. A folder that does not exist yet is moved whole.
func (w *writer) plan(files []render.File) (changed []render.File, moves []string, err error) {
	planned := map[string]bool{}
	for _, f := range slices.SortedStableFunc(slices.Values(files), func(a, b render.File) int { return poolsLast(a.Path, b.Path) }) {
		move, err := w.firstMissing(f.Path)
		if err != nil {
			return nil, nil, err
		}
		if move == f.Path {
			info, err := w.root.Lstat(f.Path)
			if err == nil && info.IsDir() {
				return nil, nil, fmt.Errorf("%s is a folder, where a file must go", f.Path)
			}
			if err == nil && info.Mode() == modeOf(f) && info.Size() == int64(len(f.Data)) {
				if old, err := w.root.ReadFile(f.Path); err == nil && bytes.Equal(old, f.Data) {
					continue
				}
			}
		}
		if changed = append(changed, f); !planned[move] {
			planned[move], moves = true, append(moves, move)
		}
	}
	return changed, moves, nil
}

// firstMissing returns the outermost folder of a file that does not exist, or else the file.
func (w *writer) firstMissing(name string) (string, error) {
	for end := range len(name) {
		if name[end] != '/' {
			continue
		}
		dir := name[:end]
		if _, known := w.isThere[dir]; !known {
			info, err := w.root.Stat(dir)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return "", err
			}
			if _, linkErr := w.root.Lstat(dir); linkErr == nil && (err != nil || !info.IsDir()) {
				return "", fmt.Errorf("%s is not a folder", dir)
			}
			w.isThere[dir] = err == nil
		}
		if !w.isThere[dir] {
			return dir, nil
		}
	}
	return name, nil
}

func (w *writer) staged(name string) string {
	return filepath.Join(w.root.Name(), filepath.FromSlash(path.Join(w.stage, name)))
}

func (w *writer) stageFiles(files []render.File) error {
	made := map[string]bool{}
	for _, f := range files {
		if dir := path.Join("tree", path.Dir(f.Path)); !made[dir] {
			made[dir] = true
			if err := os.MkdirAll(w.staged(dir), 0o755); err != nil {
				return err
			}
		}
	}
	errs := make([]error, len(files))
	parallel.Each(len(files), func(i int) {
		errs[i] = os.WriteFile(w.staged(path.Join("tree", files[i].Path)), files[i].Data, modeOf(files[i]))
	})
	for i, err := range errs {
		if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
			return fmt.Errorf("%s: %w", files[i].Path, pathErr.Err)
		}
	}
	return nil
}

func (w *writer) rename(staged, name string) error {
	w.step()
	return w.root.Rename(path.Join(w.stage, staged), name)
}
