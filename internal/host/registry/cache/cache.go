// Package cache keeps files under keys that name their content, such as digests.
//
// An entry is one file, renamed into place. A kill leaves at most a temporary file,
// and two runs at once each write a whole one, so no lock is needed. The file
// starts with a checksum, so what a power cut or a disk has damaged counts as absent.
package cache

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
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
	staged []pending
}

type pending struct {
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

// Entry is an entry that is open, and whose checksum is right.
type Entry struct {
	*io.SectionReader
	io.Closer
}

// Open returns nil if there is no such entry, or if it is damaged.
func (c *Cache) Open(key string) *Entry {
	if c.dir == "" {
		return nil
	}
	file, err := os.Open(filepath.Join(c.dir, key))
	if err != nil {
		return nil
	}
	size, isSound := check(file)
	if !isSound {
		_ = file.Close() // it was only read
		return nil
	}
	return &Entry{io.NewSectionReader(file, crc32.Size, size), file}
}

// check reads a whole file, and returns the size of what follows its checksum.
func check(file io.Reader) (size int64, isSound bool) {
	var stated uint32
	if binary.Read(file, binary.BigEndian, &stated) != nil {
		return 0, false
	}
	sum := crc32.NewIEEE()
	size, err := io.Copy(sum, file)
	return size, err == nil && sum.Sum32() == stated
}

// Read returns an entry's content, or nil.
func (c *Cache) Read(key string) []byte {
	entry := c.Open(key)
	if entry == nil {
		return nil
	}
	data, err := io.ReadAll(entry)
	if errors.Join(err, entry.Close()) != nil {
		return nil
	}
	return data
}

// Stage holds an entry until Commit, so that work which fails leaves the cache as it was.
func (c *Cache) Stage(key string, data []byte) {
	if c.dir != "" {
		c.staged = append(c.staged, pending{key, data})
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

func (c *Cache) write(e pending) error {
	file, err := os.CreateTemp(c.dir, temporaryPrefix)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone already if the rename worked
	sumErr := binary.Write(file, binary.BigEndian, crc32.ChecksumIEEE(e.data))
	_, err = file.Write(e.data)
	if err := errors.Join(sumErr, err, file.Close()); err != nil {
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
