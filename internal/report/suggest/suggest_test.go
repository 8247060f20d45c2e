package suggest_test

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
)

func TestRemedy(t *testing.T) {
	pools := []string{"worker", "master"}
	for word, want := range map[string]string{
		"wroker": `did you mean "worker"?`, "MASTER": `did you mean "master"?`, "workers": `did you mean "worker"?`,
		"mars": `use one of: master, worker`,
	} {
		if got := suggest.Remedy(word, pools); got != want {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
	if got := suggest.Remedy("a", nil); got != "remove it" {
		t.Errorf("with no valid name: %s", got)
	}
}
