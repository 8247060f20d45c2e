package templates_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/stage/templates"
)

func TestLoadRefusesANilFileSystem(t *testing.T) {
	set, err := templates.Load(nil)
	if set != nil || err == nil || !strings.Contains(err.Error(), "no folder of templates") {
		t.Errorf("got %v, %v", set, err)
	}
}
