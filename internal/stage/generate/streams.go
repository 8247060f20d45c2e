package generate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// OSImage returns a pool's OS image before any MachineConfig overrides it: its
// stream's where streams are on, and otherwise the release's. A pool with no name gets the default.
//
// Upstream learns the streams from image labels in a registry. Here they come
// from the OSImageStream's status, which is where a cluster keeps the answer.
func (g *Generator) OSImage(pool *manifests.MachineConfigPool, fromRelease manifests.OSImage, hosted bool) manifests.OSImage {
	if !g.Rules.HasOSStreams() || !g.Gates["OSStreams"] || (hosted && g.Rules.RefinesOSStreams()) {
		return fromRelease
	}
	streams := ignition.Value(g.Input.OSImageStream)
	want, at := g.streamOf(pool, &streams)
	if len(streams.Status.AvailableStreams) == 0 {
		const remedy = "add the OSImageStream cluster with its status, from a cluster of this release"
		if want != "" {
			g.Log.Add(finding.CodeMissingInput, at, fmt.Sprintf("only a registry or an OSImageStream's status can say which images the stream %q has", want), remedy)
		} else {
			g.Log.Add(finding.CodeNeedsRegistry, g.Input.FeatureGate.At("spec.featureSet"),
				"with the gate OSStreams on, upstream asks a registry for the default OS stream; the payload's OS image is used instead", remedy)
		}
		return fromRelease
	}
	var known []string
	for _, stream := range streams.Status.AvailableStreams {
		if known = append(known, stream.Name); stream.Name == want || (want == "" && len(streams.Status.AvailableStreams) == 1) {
			return manifests.OSImage{Base: stream.OSImage, Extensions: stream.OSExtensionsImage}
		}
	}
	g.Log.Add(finding.CodeInvalidValue, at, fmt.Sprintf("there is no OS stream %q", want), suggest.Remedy(want, known))
	return fromRelease
}

func (g *Generator) streamOf(pool *manifests.MachineConfigPool, streams *manifests.OSImageStream) (string, finding.Place) {
	worker := slices.IndexFunc(g.Pools, func(p manifests.MachineConfigPool) bool { return p.Name == names.Worker })
	if pool.Spec.OSImageStream.Name == "" && pool.Name != "" && !names.IsBuiltIn(pool.Name) && g.Rules.RefinesOSStreams() && worker >= 0 {
		pool = &g.Pools[worker]
	}
	if name := pool.Spec.OSImageStream.Name; name != "" {
		return name, pool.At("spec.osImageStream.name")
	}
	return cmp.Or(streams.Spec.DefaultStream, streams.Status.DefaultStream), streams.At("spec.defaultStream")
}
