package kernelargs_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/format/kernelargs"
)

func TestSplit(t *testing.T) {
	got := kernelargs.Split(" a\tb=\"c d\"e \n", "", `f="open g`, "h")
	if want := []string{"a", `b="c d"e`, `f="open g`, "h"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// FuzzSplit holds that nothing but spaces is lost.
func FuzzSplit(f *testing.F) {
	f.Add(`a b="c d"`)
	f.Fuzz(func(t *testing.T, line string) {
		unspaced := strings.NewReplacer(" ", "", "\t", "", "\n", "", "\f", "", "\r", "").Replace
		if got := kernelargs.Split(line); unspaced(strings.Join(got, "")) != unspaced(line) {
			t.Errorf("%q gives %q", line, got)
		}
	})
}
