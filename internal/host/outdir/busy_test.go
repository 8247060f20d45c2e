package outdir

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
)

func TestAFolderIsBusyOnlyWhileItIsWritten(t *testing.T) {
	dir := t.TempDir()
	var during []bool
	look := func() { during = append(during, IsBusy(dir)) }
	err := write(t.Context(), dir, []layout.File{{Path: "a"}}, Options{}, look)
	if err != nil || len(during) == 0 || !during[0] || IsBusy(dir) {
		t.Errorf("busy during the write: %v, and after it: %t; %v", during, IsBusy(dir), err)
	}
}
