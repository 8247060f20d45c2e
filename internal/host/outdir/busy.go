package outdir

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// IsBusy reports whether a run is writing to the folder now.
func IsBusy(dir string) bool {
	lock := flock.New(filepath.Join(dir, filepath.FromSlash(lockPath)), flock.SetFlag(os.O_RDONLY))
	defer func() { _ = lock.Close() }() // it was only read
	isFree, err := lock.TryRLock()
	return err == nil && !isFree
}
