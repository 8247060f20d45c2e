package watch_test

import (
	"os"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/host/watch"
)

func TestAnEmptyPathIsNotTheWorkingFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	files := watch.Files{Paths: []string{"", t.TempDir()}, Load: func() (func() error, error) {
		return func() error { return nil }, os.WriteFile("unrelated.log", nil, 0o600)
	}}
	if loaded, err := files.Refresh(); !loaded || err != nil {
		t.Errorf("loaded is %t, with %v", loaded, err)
	}
}
