package crio

import (
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
)

// Default is a MachineConfig that keeps one of CRI-O's defaults through the upgrade that changes it.
type Default struct {
	Name string
	// Marker names the ConfigMap by which a cluster knows that it has made this MachineConfig once.
	Marker string
	File   types.File
}

const (
	runcMarker    = "crio-default-container-runtime"
	ulimitsMarker = "crio-default-ulimits"
)

// Defaults returns those that a release gives a pool.
func Defaults(pool string, rules release.Rules) []Default {
	if pool != names.Master && pool != names.Worker {
		return nil
	}
	var defaults []Default
	if rules.PinsRunc() {
		file := dropinFile(defaultRuntimeDropin, runtimeTable{DefaultRuntime: runc})
		defaults = append(defaults, Default{"00-override-" + pool + "-generated-" + runcMarker, runcMarker, file})
	}
	if rules.PinsRuncInOwnDropin() {
		file := dropinFile("01-mc-defaultContainerRuntimeRunc", runtimeTable{DefaultRuntime: runc})
		defaults = append(defaults, Default{"99-" + pool + "-generated-" + runcMarker, runcMarker, file})
	}
	if rules.PinsUlimits() {
		file := dropinFile("01-ctrcfg-defaultUlimits", runtimeTable{DefaultUlimits: []string{"nofile=1048576"}})
		defaults = append(defaults, Default{names.Ulimits(pool), ulimitsMarker, file})
	}
	return defaults
}
