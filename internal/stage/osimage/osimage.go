// Package osimage chooses each pool's OS image before any MachineConfig overrides it:
// its stream's where the release has OS streams, and otherwise the payload's.
package osimage

import (
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	gate            = "OSStreams"
	poolStreamField = "spec.osImageStream.name"
	streamsRemedy   = "give --release, or add the OSImageStream cluster with its status, from a cluster of this release"
)

// Sources is what the choice depends on.
type Sources struct {
	// Input has the payload's defaults applied.
	Input *manifests.Input
	// Release is the OS image that the payload or the ControllerConfig names.
	Release manifests.OSImage
	Pools   []manifests.MachineConfigPool
	Gates   map[string]bool
	Hosted  bool
	Rules   release.Rules
}

// Images is the choice.
type Images struct {
	// Default is the image of a pool that names no stream.
	Default manifests.OSImage

	streams map[string]manifests.OSStream
	labels  map[string]map[string]string
	rules   release.Rules
}

// Of returns a pool's image.
func (i Images) Of(pool string) manifests.OSImage {
	if stream, ok := i.streams[pool]; ok {
		return imageOf(stream)
	}
	return i.Default
}

func imageOf(stream manifests.OSStream) manifests.OSImage {
	return manifests.OSImage{Base: stream.OSImage, Extensions: stream.OSExtensionsImage}
}

// Choose reports a stream that does not exist, and a choice that rests on a guess.
func Choose(s Sources, log *report.Log) Images {
	images := Images{Default: s.Release, labels: s.Input.Payload.ImageLabels, rules: s.Rules}
	if !s.hasStreams() {
		return images
	}
	available := s.catalog()
	if available.guessed {
		const message = "the Machine Config Operator reads the OS streams from image labels in a registry; " +
			"here they are guessed from the payload's tags"
		log.Add(finding.CodeNeedsRegistry, s.Input.FeatureGate.At("spec.featureSet"), message, streamsRemedy)
	}
	byDefault, found := s.defaultStream(available, log)
	if found {
		images.Default = imageOf(byDefault)
	}
	images.streams = map[string]manifests.OSStream{}
	for i := range s.Pools {
		stream, ok := byDefault, found
		if chooser := s.chooserFor(&s.Pools[i]); chooser != nil {
			stream, ok = available.need(chooser.Spec.OSImageStream.Name, chooser.At(poolStreamField), log)
		}
		if ok {
			images.streams[s.Pools[i].Name] = stream
		}
	}
	return images
}

func (s Sources) hasStreams() bool {
	return s.Gates[gate] && s.Rules.HasOSStreams() && (!s.Hosted || !s.Rules.HostedClustersLackOSStreams())
}

// chooserFor returns the pool that names this pool's stream, or nil if it has the default.
func (s Sources) chooserFor(pool *manifests.MachineConfigPool) *manifests.MachineConfigPool {
	if pool.Spec.OSImageStream.Name != "" {
		return pool
	}
	worker := slices.IndexFunc(s.Pools, func(p manifests.MachineConfigPool) bool { return p.Name == names.Worker })
	if worker < 0 || names.IsBuiltIn(pool.Name) || !s.Rules.InheritsWorkerOSStream() {
		return nil
	}
	return s.chooserFor(&s.Pools[worker])
}

// catalog is the streams that there are.
type catalog struct {
	streams []manifests.OSStream
	// guessed is set if neither labels nor a status said so.
	guessed bool
}

func (c catalog) find(name string) (manifests.OSStream, bool) {
	for _, stream := range c.streams {
		if stream.Name == name {
			return stream, true
		}
	}
	return manifests.OSStream{}, false
}

// need is find for a stream that must exist.
func (c catalog) need(name string, at finding.Place, log *report.Log) (manifests.OSStream, bool) {
	stream, ok := c.find(name)
	switch {
	case ok:
	case c.guessed:
		const message = "only a registry or an OSImageStream's status can say which images the stream %q has"
		log.Add(finding.CodeMissingInput, at, fmt.Sprintf(message, name), streamsRemedy)
	default:
		message := fmt.Sprintf("there is no OS stream %q", name)
		log.Add(finding.CodeInvalidValue, at, message, suggest.Remedy(name, c.names()))
	}
	return stream, ok
}

func (c catalog) names() []string {
	var list []string
	for _, stream := range c.streams {
		list = append(list, stream.Name)
	}
	return list
}
