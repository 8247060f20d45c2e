// Package generate makes the MachineConfigs that upstream's controllers derive from the templates' and from the
// config objects: all at once for an install, and for a cluster from what it remembers and what happens to it.
package generate

import (
	"fmt"
	"maps"
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Generator holds what the controllers read.
type Generator struct {
	// Input has the payload's defaults applied.
	Input *manifests.Input
	Pools []manifests.MachineConfigPool
	Gates map[string]bool
	Rules release.Rules
	// Base has each role's template MachineConfigs.
	Base map[string][]*merge.Fragment
	// Templated are the MachineConfigs that the templates put in the cluster.
	Templated []*merge.Fragment
	// Stamp is the version that the controllers put on what they make.
	Stamp string
}

// BaseRole returns the role whose templates a pool starts from.
func BaseRole(pool string, rules release.Rules) string {
	if pool == names.Master || (pool == names.Arbiter && rules.HasArbiter()) {
		return pool
	}
	return names.Worker
}

// originals gives the files of a pool as its templates wrote them.
func (g Generator) originals(pool string) func(path string) ([]byte, error) {
	role := BaseRole(pool, g.Rules)
	return func(path string) ([]byte, error) {
		for _, f := range g.Base[role] {
			if data, ok := ignition.FileData(f.Config, path); ok {
				return data, nil
			}
		}
		return nil, fmt.Errorf("the templates of role %s write no %s", role, path)
	}
}

func (g Generator) hasPool(name string) bool {
	return slices.ContainsFunc(g.Pools, func(pool manifests.MachineConfigPool) bool { return pool.Name == name })
}

// stamped returns a copy of a MachineConfig that bears the controllers' version.
func (g Generator) stamped(f *merge.Fragment) *merge.Fragment {
	out := *f
	out.Annotations = map[string]string{}
	maps.Copy(out.Annotations, f.Annotations)
	out.Annotations[names.ControllerVersionAnnotation] = g.Stamp
	return &out
}

func stampOf(f *merge.Fragment) string { return f.Annotations[names.ControllerVersionAnnotation] }

func fragment(name, pool string, from manifests.Object, files ...types.File) *merge.Fragment {
	return merge.Generate(name, pool, merge.WithFiles(files...), merge.SourceOf(from, "spec"))
}

func reportError(err error, at finding.Place, log *report.Log) {
	if err != nil {
		log.Add(finding.CodeInvalidValue, at, err.Error(), "correct the object, or use the release's own templates")
	}
}
