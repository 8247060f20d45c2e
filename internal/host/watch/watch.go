// Package watch loads files again when they have changed. It looks only when it is asked, so whoever asks after a
// change is answered from the changed files, and an idle server does nothing.
package watch

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// restFactor keeps looking to a twentieth of the time, however many files there are.
const restFactor = 20

// Files are the files and folders behind one loaded value.
type Files struct {
	Paths []string
	// Load reads the files, and returns what puts the result to use. That is called only if no file changed meanwhile.
	Load func() (use func() error, err error)

	mutex     sync.Mutex
	loaded    string
	restUntil time.Time
}

// Refresh loads the files if they have changed since it last tried, and says whether the result is now in use.
// It returns each failure once.
func (f *Files) Refresh() (bool, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	start := time.Now()
	if start.Before(f.restUntil) {
		return false, nil
	}
	before := f.stamp()
	f.restUntil = start.Add(min(restFactor*time.Since(start), time.Second))
	if before == f.loaded {
		return false, nil
	}
	use, err := f.Load()
	if f.stamp() != before {
		return false, nil
	}
	f.loaded = before
	if err == nil {
		err = use()
	}
	return err == nil, err
}

// stamp describes each file without opening it. It follows links, since a mounted Secret changes by way of one.
// A pipe can be read only once, so it never counts as changed.
func (f *Files) stamp() string {
	var stamp strings.Builder
	for _, root := range f.Paths {
		if root == "" {
			continue // a flag that was not given, and not the working folder
		}
		target, _ := filepath.EvalSymlinks(root) // a path that leads nowhere is an empty line
		fmt.Fprintln(&stamp, target)
		_ = filepath.WalkDir(target, func(path string, _ fs.DirEntry, _ error) error { // Load reports faults
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				fmt.Fprintln(&stamp, path, info.Size(), info.Mode(), info.ModTime().UnixNano())
			}
			return nil
		})
	}
	return stamp.String()
}
