package osimage

import (
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	streamLabel = "io.openshift.os.streamclass"
	// builtByAnnotation has the commit of the controller that wrote an OSImageStream's status.
	builtByAnnotation = "machineconfiguration.openshift.io/release-image-version"
)

// ImagesToInspect lists the images whose labels a render of the input reads from Payload.ImageLabels.
// It is empty where they cannot matter. The input need not be settled.
func ImagesToInspect(in *manifests.Input) []string {
	var reportedByRender report.Log
	gates := facts.Gates(facts.Settle(in, &reportedByRender))
	if !gates[gate] || !facts.Rules(in).HasOSStreams() || hasCurrentStatus(in) {
		return nil
	}
	var images []string
	for _, c := range slices.Concat(pairOf(in.Payload.OSImage, ""), taggedCandidates(in.Payload.Tags)) {
		images = append(images, c.image)
	}
	slices.Sort(images)
	return slices.Compact(images)
}

// hasCurrentStatus is false for a status that another release wrote, as before an upgrade.
func hasCurrentStatus(in *manifests.Input) bool {
	object := optional.Value(in.OSImageStream)
	builtBy, commit := object.Annotations[builtByAnnotation], in.Payload.ControllerVersion
	isCurrent := builtBy == "" || commit == "" || builtBy == commit
	return len(object.Status.AvailableStreams) > 0 && isCurrent
}

// catalog prefers the labels, which upstream reads, to the status, where a cluster keeps its reading.
func (s Sources) catalog() catalog {
	discovered := s.discover()
	if discovered.guessed && hasCurrentStatus(s.Input) {
		return catalog{streams: s.Input.OSImageStream.Status.AvailableStreams}
	}
	return discovered
}

// discover pairs the release's OS image and then the payload's tags. A later stream replaces one of its name.
func (s Sources) discover() catalog {
	payload := s.Input.Payload
	found := catalog{guessed: len(payload.ImageLabels) == 0}
	byName := map[string]manifests.OSStream{}
	// The release's own OS image is the one that version 4 has by default.
	own := pairOf(s.Release, s.Rules.DefaultOSStream("4.0"))
	for _, candidates := range [][]candidate{own, taggedCandidates(payload.Tags)} {
		for i, c := range candidates {
			labels, inspected := payload.ImageLabels[c.image]
			if inspected {
				candidates[i].role = roleOf(labels, s.Rules)
			}
			found.guessed = found.guessed || !inspected
		}
		maps.Copy(byName, pair(candidates))
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		found.streams = append(found.streams, byName[name])
	}
	return found
}

// candidate is an image that may belong to a stream.
type candidate struct {
	image string
	role  role
}

// role is an image's part in a stream. The zero value is none.
type role struct {
	stream       string
	isExtensions bool
}

func pairOf(image manifests.OSImage, stream string) []candidate {
	both := []candidate{{image.Base, role{stream, false}}, {image.Extensions, role{stream, true}}}
	return slices.DeleteFunc(both, func(c candidate) bool { return c.image == "" })
}

// taggedCandidates returns the payload's CoreOS images, each with the role that its tag suggests.
func taggedCandidates(tags map[string]string) []candidate {
	var candidates []candidate
	for _, tag := range slices.Sorted(maps.Keys(tags)) {
		isOurs := strings.HasPrefix(tag, "rhel") || strings.HasPrefix(tag, "stream")
		if isOurs && strings.Contains(tag, "-coreos") {
			candidates = append(candidates, candidate{tags[tag], guessRole(tag)})
		}
	}
	return candidates
}

func guessRole(tag string) role {
	base, isExtensions := strings.CutSuffix(tag, "-extensions")
	switch major, isNumbered := strings.CutPrefix(base, "rhel-coreos-"); {
	case isNumbered:
		return role{"rhel-" + major, isExtensions}
	case base == "rhel-coreos":
		return role{"rhel-9", isExtensions}
	case base == "stream-coreos":
		return role{"centos-10", isExtensions}
	}
	return role{}
}

func roleOf(labels map[string]string, rules release.Rules) role {
	stream, bootc := labels[streamLabel], labels["containers.bootc"]
	switch {
	case !rules.TellsOSImagesByBootc():
		return role{stream, labels["ostree.linux"] == ""}
	case bootc == "1" || strings.EqualFold(bootc, "true"):
		return role{stream, false}
	case strings.EqualFold(labels["io.openshift.os.extensions"], "true"):
		return role{stream, true}
	}
	return role{}
}

// pair returns the streams that have both images. Of two images in one role, the later wins.
func pair(candidates []candidate) map[string]manifests.OSStream {
	streams := map[string]manifests.OSStream{}
	for _, c := range candidates {
		stream := streams[c.role.stream]
		stream.Name = c.role.stream
		if c.role.isExtensions {
			stream.OSExtensionsImage = c.image
		} else {
			stream.OSImage = c.image
		}
		streams[stream.Name] = stream
	}
	maps.DeleteFunc(streams, func(name string, stream manifests.OSStream) bool {
		return name == "" || stream.OSImage == "" || stream.OSExtensionsImage == ""
	})
	return streams
}
