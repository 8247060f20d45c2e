package facts_test

import (
	"testing"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

func TestTheSecondStepLearnsTheCommitFromTheFirst(t *testing.T) {
	for stamp, want := range map[string]bool{
		"03a3677b2": true,
		"v4.20.0-202508142125.p2.g03a3677.assembly.stream.el9":             true,
		"machine-config-daemon-4.6.0-202006240615.p0-3000-g03a3677b-dirty": true,
		"v0.0.0-was-not-built-properly":                                    false,
	} {
		in := &manifests.Input{Payload: manifests.Payload{Version: "4.20.0"}}
		in.ControllerConfig = &manifests.ControllerConfig{}
		in.ControllerConfig.Annotations = map[string]string{names.VersionAnnotation: stamp}
		if got := facts.Rules(in).KnownByCommit(); got != want {
			t.Errorf("%s: got %t", stamp, got)
		}
	}
}
