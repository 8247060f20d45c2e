package spool_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/host/spool"
)

func readAll(s *spool.Spool) ([]byte, error) {
	content, err := s.Open()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(content)
}

func TestEachReaderGetsAllAndNoFileIsLeft(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	for _, size := range []int{10, 300_000} {
		want := bytes.Repeat([]byte("0123456789"), size)
		s := spool.New(bytes.NewBuffer(want))
		first, _ := s.Open()
		_, _ = io.CopyN(io.Discard, first, int64(len(want)/2)) // the next reader shows a failure
		for range 2 {
			if got, err := readAll(s); err != nil || !bytes.Equal(got, want) {
				t.Errorf("got %d of %d bytes, %v", len(got), len(want), err)
			}
		}
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("%s can be seen", left[0].Name())
		}
	}
}

func TestOnlyASecondReaderNeedsTheDisk(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	s := spool.New(bytes.NewBuffer(make([]byte, 2<<20)))
	if got, err := readAll(s); err != nil || len(got) != 2<<20 {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
	if _, err := readAll(s); err == nil || !strings.Contains(err.Error(), "TMPDIR") {
		t.Errorf("got %v", err)
	}
}
