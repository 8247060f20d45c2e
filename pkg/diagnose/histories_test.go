package diagnose_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// The dumps are what upstream's real controllers left after each step of a history.
func TestDumpsOfRealControllers(t *testing.T) {
	for _, dump := range []struct {
		history       string
		step          int
		kinds, phrase string
	}{
		{"refused-change", 1, "unreconcilable", "MachineConfig 50-fips changes spec.fips"},
		{"refused-change", 3, "", "no fault in 2 pools, but could not see the Nodes"},
		{"kubelet-moves-or-fails", 2, "", "no fault in 2 pools, but could not see the Nodes"},
		{"kubelet-moves-or-fails", 4, "config-failed", "KubeletConfig bad: spec.kubeletConfig.clusterDNS"},
		{"kubelet-past-the-last-suffix", 3, "config-failed", "max number of supported kubelet config (10)"},
		{"upgrade-4.20-to-4.21", 1, "", "no fault in 2 pools, but could not see the Nodes"},
	} {
		t.Run(fmt.Sprint(dump.history, "/", dump.step), func(t *testing.T) {
			in := diagnose.Input{Stream: strings.NewReader(fixture.Dumps(dump.history)[dump.step]), StreamName: "dump"}
			expect(t, in, dump.kinds, dump.phrase)
		})
	}
}
