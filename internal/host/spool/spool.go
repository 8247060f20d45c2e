// Package spool lets a pipe be read more than once.
package spool

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
)

// inMemory is how much a spool holds before it takes a file.
const inMemory = 1 << 20

// Spool keeps what has been read from a pipe. A long pipe goes to a temporary file that only its owner can read,
// and that has no name, so that nothing is left behind however the program ends.
type Spool struct {
	pipe io.Reader
	held []byte
	file *os.File
	size int64
	// lost is why the content could not be kept. That matters only to a second reader.
	lost error
}

// New returns a spool that has read nothing yet.
func New(pipe io.Reader) *Spool { return &Spool{pipe: pipe} }

// Open returns the content from its start. An earlier reader must no longer be used.
func (s *Spool) Open() (io.Reader, error) {
	if s.lost != nil {
		return nil, fmt.Errorf("it has to be read twice, and a temporary copy failed (set TMPDIR): %s", s.lost.Error())
	}
	var kept io.ReaderAt = bytes.NewReader(s.held)
	if s.file != nil {
		kept = s.file
	}
	const readSize = 256 << 10 // each read is a system call, and most are a write too
	content := io.MultiReader(io.NewSectionReader(kept, 0, s.size), io.TeeReader(s.pipe, (*keeper)(s)))
	return bufio.NewReaderSize(content, readSize), nil
}

type keeper Spool

// Write never fails, so that the first reader needs no disk.
func (k *keeper) Write(p []byte) (int, error) {
	k.size += int64(len(p))
	switch {
	case k.lost != nil:
	case k.size <= inMemory:
		k.held = append(k.held, p...)
	default:
		k.lost = k.spill(p)
	}
	return len(p), nil
}

func (k *keeper) spill(p []byte) (err error) {
	if k.file == nil {
		if k.file, err = createNameless(); err != nil {
			return err
		}
		p, k.held = append(k.held, p...), nil
	}
	_, err = k.file.Write(p)
	return err
}

// createNameless goes through os.Root, whose files Windows too can remove while they are open.
func createNameless() (*os.File, error) {
	dir, err := os.OpenRoot(os.TempDir())
	if err != nil {
		return nil, err
	}
	name := "bootstrap-render-" + rand.Text()
	file, err := dir.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, errors.Join(err, dir.Close())
	}
	return file, errors.Join(dir.Remove(name), dir.Close())
}
