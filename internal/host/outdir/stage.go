package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
)

const (
	// stagePrefix also starts the names that earlier releases staged under.
	stagePrefix = "staging-"
	stageDir    = layout.State + "/" + stagePrefix + "files"

	// What stageDir holds.
	stagedTree    = "tree"
	interimLedger = "interim"
	finalLedger   = "final"
)

// openStage also clears away what a killed run left.
func (w *writer) openStage() error {
	entries, err := fs.ReadDir(w.root.FS(), layout.State)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), stagePrefix) {
			continue
		}
		if err := w.root.RemoveAll(path.Join(layout.State, entry.Name())); err != nil {
			return err
		}
	}
	return w.root.Mkdir(stageDir, 0o700)
}

// staged returns a path in the stage. The stage is new and ours, so no link can lead out of it.
func (w *writer) staged(name string) string {
	return filepath.Join(w.root.Name(), filepath.FromSlash(path.Join(stageDir, name)))
}

func (w *writer) stageFiles(files []layout.File) error {
	var dirs []string
	for _, f := range files {
		for dir := path.Dir(f.Path); dir != "."; dir = path.Dir(dir) {
			dirs = append(dirs, dir)
		}
	}
	slices.Sort(dirs) // a folder sorts before what it holds
	dirs = slices.Compact(dirs)
	for _, dir := range dirs {
		if err := os.Mkdir(w.staged(dir), 0o755); err != nil {
			return err
		}
	}
	errs := make([]error, len(files))
	parallel.Each(len(files), func(i int) { errs[i] = w.stageFile(files[i]) })
	for i, err := range errs {
		var pathErr *fs.PathError
		if errors.As(err, &pathErr) {
			return fmt.Errorf("%s: %w", strings.TrimPrefix(files[i].Path, stagedTree+"/"), pathErr.Err)
		}
	}
	for _, dir := range dirs {
		if err := w.flushFolder(path.Join(stageDir, dir)); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) stageFile(f layout.File) error {
	file, err := os.OpenFile(w.staged(f.Path), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, modeOf(f))
	if err != nil {
		return err
	}
	_, err = file.Write(f.Data)
	if err == nil && w.flush {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// rename moves something out of the stage. In a flush, it is on the device before the next one moves.
func (w *writer) rename(staged, name string) error {
	w.step()
	if err := w.root.Rename(path.Join(stageDir, staged), name); err != nil {
		return err
	}
	return w.flushFolder(path.Dir(name))
}

func (w *writer) flushFolder(name string) error {
	if !w.flush || runtime.GOOS == "windows" { // Windows cannot flush a folder
		return nil
	}
	dir, err := w.root.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
