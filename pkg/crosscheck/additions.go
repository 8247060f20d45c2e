package crosscheck

import (
	"path"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/tuning"
	"github.com/bootstrap-render/bootstrap-render/internal/upstream"
)

// addAddons gives the programs the add-ons' MachineConfigs, as an install does.
func (c *check) addAddons(install *upstream.Install) {
	for _, file := range c.ours.BootstrapFiles {
		if path.Dir(file.Path) != layout.Manifests {
			continue
		}
		if object, err := doc.ParseOne(file.Data); err == nil && object.Str("kind") == "MachineConfig" {
			install.Put(object)
		}
	}
}

// addTuning gives them what the Node Tuning Operator's step adds to the manifests before they run.
// The operator's own program does that step, if it is there and can be expected to agree with us.
func (c *check) addTuning(install *upstream.Install) {
	from := tuning.Sources{
		Input: c.in, Gates: c.ours.Gates, Rules: facts.Rules(c.in), Assets: (*tuning.Assets)(c.opts.TuningAssets),
	}
	for _, pool := range c.ours.Pools {
		from.Pools = append(from.Pools, pool.Object)
	}
	tuned := tuning.Run(from, new(report.Log)) // the render has said the same
	made := slices.Concat(
		added(c.in.MachineConfigs, tuned.Input.MachineConfigs), added(c.in.KubeletConfigs, tuned.Input.KubeletConfigs))
	if len(made) > 0 && !tuned.DiffersFromCommand && c.programs.HasTuning() {
		c.programs.RunsTuning = true
		return
	}
	for _, object := range made {
		install.Put(object)
	}
	c.isTuned = len(made) > 0
}

// added returns the objects that are new or changed.
func added[T any](before, after []T) []*doc.Node {
	isHeld := map[string]bool{}
	for _, object := range before {
		isHeld[string(doc.Encode(object).JSON())] = true
	}
	var objects []*doc.Node
	for _, object := range after {
		if encoded := doc.Encode(object); !isHeld[string(encoded.JSON())] {
			objects = append(objects, encoded)
		}
	}
	return objects
}
