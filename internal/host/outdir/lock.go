package outdir

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
)

const (
	lockPath = layout.State + "/lock"
	tryEvery = 10 * time.Millisecond
)

// errLost means that the last holder removed the lock file, or the folder with it.
var errLost = errors.New("the lock file is gone")

// heldFolder is an output folder that no other run writes to. The system frees it if the process dies.
type heldFolder struct {
	// root refuses any path that a link would lead out of the folder.
	root *os.Root
	lock *flock.Flock
}

// hold makes the folder if need be, and waits its turn.
func hold(ctx context.Context, dir string, waiting func()) (*heldFolder, error) {
	announce := func() {}
	if waiting != nil {
		announce = sync.OnceFunc(waiting)
	}
	for {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return nil, err
		}
		root, err := os.OpenRoot(dir)
		if err != nil {
			return nil, err
		}
		held := &heldFolder{root, flock.New(filepath.Join(dir, filepath.FromSlash(lockPath)), flock.SetFlag(os.O_RDWR))}
		err = held.acquire(ctx, announce)
		if err == nil {
			return held, nil
		}
		_ = held.close() // the first error says more
		if !errors.Is(err, errLost) {
			return nil, err
		}
	}
}

func (h *heldFolder) acquire(ctx context.Context, announce func()) error {
	// The root makes the lock file, so that it cannot be a link to somewhere else.
	if err := h.root.MkdirAll(layout.State, 0o755); err != nil {
		return err
	}
	file, err := h.root.OpenFile(lockPath, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_ = file.Close() // nothing was written
	locked, err := h.lock.TryLock()
	if err == nil && !locked {
		announce()
		_, err = h.lock.TryLockContext(ctx, tryEvery)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return errLost
	}
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	ours, err := h.lock.Stat()
	if err != nil {
		return err
	}
	if current, err := h.root.Stat(lockPath); err != nil || !os.SameFile(ours, current) {
		return errLost
	}
	return nil
}

// release removes the lock file while it still holds it, so that nobody else can be holding that file.
func (h *heldFolder) release() error {
	_ = h.root.Remove(lockPath) // Windows keeps an open file, which does no harm
	return h.close()
}

func (h *heldFolder) close() error { return errors.Join(h.lock.Unlock(), h.root.Close()) }
