package release_test

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
)

func TestStepOf(t *testing.T) {
	for _, c := range []struct {
		from, to string
		want     release.Step
	}{
		{"4.20.3", "4.20.9", release.Supported},
		{"4.20.3", "4.21.0-rc.1", release.Supported},
		{"4.20.3", "4.20", release.Supported},
		{"4.22.3", "5.0.1", release.Supported},
		{"", "4.20.1", release.Supported},
		{"4.18.3", "4.20.1", release.Skips},
		{"4.21.3", "5.0.1", release.Skips},
		{"4.20.10", "4.20.9", release.Back},
		{"5.0.1", "4.22.9", release.Back},
	} {
		if got := release.StepOf(c.from, c.to); got != c.want {
			t.Errorf("from %s to %s is %d, want %d", c.from, c.to, got, c.want)
		}
	}
}
