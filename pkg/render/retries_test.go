package render_test

import (
	"slices"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// The retry came between the last two dumps, and nothing in a dump says when it will.
func TestBothNamesAreGivenWhileARetryIsPending(t *testing.T) {
	const name, pending = "failed-config-retried", 3
	steps, dumps := fixture.Histories()[name].Steps, fixture.Dumps(name)
	until, then := fixture.Listed(dumps[pending]).RenderedNames(), fixture.Listed(dumps[pending+1]).RenderedNames()
	if slices.Equal(until, then) {
		t.Fatal("the retry has changed no name")
	}
	for _, opts := range []render.Options{probe(), {}} {
		for i, dump := range dumps {
			want := fixture.Listed(dump).RenderedNames()
			asItIs := mustRender(t, fromDump(dump), opts)
			wantNames(t, "as it is", asItIs, want)
			if hasCode(asItIs.Findings, finding.CodeRetryPending) != (i == pending) {
				t.Errorf("dump %d gives:\n%v", i, asItIs.Findings)
			}
			if i == 0 {
				continue
			}
			foreseen := mustRender(t, after(t, dumps[i-1], changeOf(steps[i-1])), opts)
			if i < pending {
				wantNames(t, "foreseen", foreseen, want)
				continue
			}
			for pool := range until {
				wantFinding(t, foreseen.Findings, "[retry-pending]", "has "+until[pool], "then "+then[pool])
			}
		}
	}
}

func TestAStoppedOperatorIsReported(t *testing.T) {
	dumps := fixture.Dumps("bundle-without-certificate")
	for i, dump := range dumps {
		found := mustRender(t, fromDump(dump), probe()).Findings
		if isStopped := i > 0 && i < len(dumps)-1; hasCode(found, finding.CodeOperatorStopped) != isStopped {
			t.Errorf("dump %d gives:\n%v", i, found)
		}
	}
	updated := mustRender(t, after(t, dumps[1], change{upgrade: []string{"4.21"}}), probe())
	wantFinding(t, updated.Findings, "[operator-stopped]", "the update will not reach the nodes")
}
