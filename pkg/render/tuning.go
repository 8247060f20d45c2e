package render

import (
	"maps"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/tuning"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// withTuning adds what the Node Tuning Operator makes to the input.
func (s clusterModel) withTuning(opts Options, log *report.Log) clusterModel {
	s.tuned = tuning.Run(tuning.Sources{
		Input: s.in, Pools: s.pools, Gates: s.gates, Rules: s.rules, Assets: (*tuning.Assets)(opts.TuningAssets),
	}, log)
	s.in = s.tuned.Input
	return s
}

// addTuning marks each rendered config after which TuneD has the pool reboot again, and adds the rejected profiles.
func (r *Result) addTuning(tuned tuning.Output) {
	r.Rejected = slices.Concat(r.Rejected, tuned.Rejected)
	for name, digest := range tuned.Retuned {
		config := &r.Pool(name).Config
		annotations := map[string]string{}
		maps.Copy(annotations, config.Annotations)
		annotations[names.RetunedAnnotation] = digest
		config.Annotations = annotations
	}
}

// creditingProfile has a MachineConfig's files traced to the profile that it was made from, if that is known.
func creditingProfile(mc manifests.MachineConfig, profiles []manifests.PerformanceProfile) manifests.MachineConfig {
	for _, p := range profiles {
		if mc.Name == names.ProfilePrefix+p.Name {
			mc.Source = p.Source
		}
	}
	return mc
}
