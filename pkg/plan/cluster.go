package plan

import (
	"cmp"
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/reconcilable"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/internal/builds"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/pkg/render"
)

// cluster is what decides how nodes take a change: the running release, its gates and its settings.
type cluster struct {
	version string
	rules   release.Rules
	// gates and wantedGates are each side's, or else the other's. They are nil where neither side knows them.
	gates, wantedGates map[string]bool
	// settings and wantedSettings are each side's own. Either may be nil.
	settings, wantedSettings *manifests.MachineConfiguration
}

func clusterOf(from, to *render.Result) cluster {
	running := from
	if from.Version == "" {
		running = to
	}
	build := builds.Of(running)
	return cluster{
		version: build.Version, rules: release.Of(build),
		gates: firstKnown(from.Gates, to.Gates), wantedGates: firstKnown(to.Gates, from.Gates),
		settings: from.MachineConfiguration, wantedSettings: to.MachineConfiguration,
	}
}

func firstKnown(first, second map[string]bool) map[string]bool {
	if len(first) > 0 {
		return first
	}
	return second
}

// isOn takes a gate that is not listed as the release has it: not there yet, or there for good.
func isOn(gates map[string]bool, name string, byDefault bool) bool {
	if on, listed := gates[name]; listed {
		return on
	}
	return byDefault
}

func (c *cluster) readsPolicies() bool {
	return isOn(c.gates, "NodeDisruptionPolicy", c.rules.HasDisruptionPolicies())
}

func (c *cluster) pinsImages() bool {
	byDefault := c.rules.PinsImages()
	return isOn(c.gates, "PinnedImages", byDefault) && isOn(c.gates, "MachineConfigNodes", byDefault)
}

// storageOverrides lists the storage sections that may change, for new nodes alone.
func (c *cluster) storageOverrides() []string {
	const gate = "IrreconcilableMachineConfig"
	gates := map[string]bool{gate: isOn(c.wantedGates, gate, c.rules.AllowsStorageOverrides())}
	return reconcilable.Overrides(cmp.Or(c.wantedSettings, c.settings), gates)
}

func (c *cluster) reportAssumptions(log *report.Log) {
	const remedy = "give a must-gather, or an output folder of render or sync"
	assume := func(format string, version string) {
		log.Add(finding.CodeAssumed, finding.Place{}, fmt.Sprintf(format, version), remedy)
	}
	switch {
	case c.version == "":
		assume("neither side names a release, so the plan follows the defaults of %s", c.rules.Name())
	case !c.rules.Promised():
		message := fmt.Sprintf("version %q is not a supported release, so the plan follows the rules of %s",
			c.version, c.rules.Name())
		log.Add(finding.CodeUnpromisedRelease, finding.Place{}, message,
			"try the change on one node first, since the cost may differ")
	case len(c.gates) == 0:
		assume("neither side lists the feature gates, so the plan follows the defaults of %s", c.rules.Name())
	}
}
