// Package cache keeps files under keys that name their content, such as digests.
//
// An entry is one file, renamed into place. A kill leaves at most a temporary
// file, and two runs at once write the same bytes, so no lock is needed.
package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// format is the folder for this layout, so that a later one can share the cache.
	format = "v1"

	temporaryPrefix = ".partial-"
	abandonedAfter  = time.Hour
)

// Cache is a folder of entries. It is not safe for concurrent use, but any number may share a folder.
type Cache struct {
	dir    string
	staged []entry
}

type entry struct {
	key  string
	data []byte
}

// New returns the cache in dir. If dir is empty, the cache holds and keeps nothing.
func New(dir string) *Cache {
	if dir == "" {
		return &Cache{}
	}
	return &Cache{dir: filepath.Join(dir, format)}
}

// Open opens an entry. The caller checks its content, since a disk can damage it.
func (c *Cache) Open(key string) (*os.File, error) {
	if c.dir == "" {
		return nil, fs.ErrNotExist
	}
	return os.Open(filepath.Join(c.dir, key))
}

// Read returns an entry's content, or nil.
func (c *Cache) Read(key string) []byte {
	if c.dir == "" {
		return nil
	}
	data, _ := os.ReadFile(filepath.Join(c.dir, key)) // what cannot be read is fetched again
	return data
}

// Stage holds an entry until Commit, so that work which fails leaves the cache as it was.
func (c *Cache) Stage(key string, data []byte) {
	if c.dir != "" {
		c.staged = append(c.staged, entry{key, data})
	}
}

// Commit writes the staged entries, in order.
func (c *Cache) Commit() error {
	if len(c.staged) == 0 {
		return nil
	}
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	c.removeAbandoned()
	for _, e := range c.staged {
		if err := c.write(e); err != nil {
			return err
		}
	}
	c.staged = nil
	return nil
}

func (c *Cache) write(e entry) error {
	file, err := os.CreateTemp(c.dir, temporaryPrefix)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone already if the rename worked
	_, err = file.Write(e.data)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), filepath.Join(c.dir, e.key))
}

// removeAbandoned removes what killed runs left. A young temporary file may be a live run's.
func (c *Cache) removeAbandoned() {
	entries, _ := os.ReadDir(c.dir) // the write that follows reports a bad folder
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), temporaryPrefix) {
			continue
		}
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(c.dir, e.Name())) // another run may have been quicker
		}
	}
}
