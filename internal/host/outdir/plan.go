package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
)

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

func modeOf(f layout.File) fs.FileMode {
	if f.Secret {
		return 0o600
	}
	return 0o644
}

// plan returns the files that differ from what is there, and the renames that
// put them in place. A folder that does not exist yet is moved whole.
func (w *writer) plan(files []layout.File) (changed []layout.File, moves []string, err error) {
	planned := map[string]bool{}
	inOrder := slices.SortedStableFunc(slices.Values(files), func(a, b layout.File) int {
		return poolsLast(a.Path, b.Path)
	})
	for _, f := range inOrder {
		move, err := w.firstMissing(f.Path)
		if err != nil {
			return nil, nil, err
		}
		if move == f.Path {
			info, err := w.root.Lstat(f.Path)
			if err == nil && info.IsDir() {
				return nil, nil, fmt.Errorf("%s is a folder, where a file must go", f.Path)
			}
			if err == nil && w.isCurrent(f, info) {
				continue
			}
		}
		changed = append(changed, f)
		if !planned[move] {
			planned[move] = true
			moves = append(moves, move)
		}
	}
	return changed, moves, nil
}

// isCurrent reports whether a file can stay as it is. None can in a flush: the run that wrote it may not have flushed.
func (w *writer) isCurrent(f layout.File, there fs.FileInfo) bool {
	if w.flush || there.Mode() != modeOf(f) || there.Size() != int64(len(f.Data)) {
		return false
	}
	old, err := w.root.ReadFile(f.Path)
	return err == nil && bytes.Equal(old, f.Data)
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
