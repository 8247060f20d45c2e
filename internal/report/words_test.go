package report_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
)

func TestInWords(t *testing.T) {
	for list, want := range map[string]string{
		"": "", "a": "a", "a b": "a and b", "a b c": "a, b and c", "a b c d": "a, b and 2 more",
	} {
		if got := report.InWords(strings.Fields(list), 3); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
