package main

import (
	"encoding/json"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

func TestDiagnoseInEachFormat(t *testing.T) {
	bundle := fixture.Path("examples", "log-bundle")
	call("diagnose", bundle).want(t, exitDiffers, "+HTTP_PROXY=http://proxy.example.com:8080")
	call("diagnose", bundle, "-o", "markdown").want(t, exitDiffers, "```diff\n@@", "```bash\noc edit proxy")
	var report diagnose.Report
	err := json.Unmarshal([]byte(call("diagnose", bundle, "-o", "json").want(t, exitDiffers).stdout), &report)
	if err != nil || len(report.Troubles) != 1 || report.Troubles[0].Differences[0].Input != "Proxy cluster" {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestDiagnoseTakesAPipe(t *testing.T) {
	const pipeline = "tar cz log-bundle | bootstrap-render diagnose - | sed -n 1p || test $? = 1"
	got := script(t, fixture.Path("examples"), pipeline)
	if got != "1 fault\n" {
		t.Errorf("got %q", got)
	}
}

func TestDiagnoseExitStatuses(t *testing.T) {
	call("diagnose", fixture.Path("examples", "must-gather")).want(t, exitDone,
		"no fault in 2 pools, but could not see the Nodes")
	call("diagnose").want(t, exitBadInput, "give a log bundle")
	call("diagnose", "no-such-bundle").want(t, exitBadInput, "no-such-bundle")
}
