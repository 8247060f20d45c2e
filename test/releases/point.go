// Package releases describes the builds of upstream at which names were recorded. Its test renders them all, and
// tools/record adds one. Like package fixture, it panics if the checkout is broken.
package releases

import (
	"cmp"
	"maps"

	"sigs.k8s.io/yaml"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
	"github.com/bootstrap-render/bootstrap-render/templates"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// Point is the build.yaml of a folder in testdata/releases/points. The README there describes it.
type Point struct {
	Release        string            `json:"release"`
	Commit         string            `json:"commit"`
	DisabledGates  []string          `json:"disabledGates,omitempty"`
	EarlyTemplates bool              `json:"earlyTemplates,omitempty"`
	OSImages       bool              `json:"osImages,omitempty"`
	ServedAs       map[string]string `json:"servedAs,omitempty"`
}

// OSImage is an entry of os-images.yaml.
type OSImage struct {
	Tag    string            `json:"tag"`
	Image  string            `json:"image"`
	Labels map[string]string `json:"labels"`
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decode[T any](path ...string) T {
	var value T
	text := fixture.Text(append([]string{"testdata", "releases"}, path...)...)
	err := yaml.UnmarshalStrict([]byte(text), &value)
	return must(value, err)
}

// ReadPoint reads the point of a folder.
func ReadPoint(folder string) Point { return decode[Point]("points", folder, "build.yaml") }

// OSImages returns the images that stand in for a payload's.
func OSImages() []OSImage { return decode[[]OSImage]("os-images.yaml") }

// Folder is the point's name below points/.
func (p Point) Folder() string { return p.Release + "-" + p.Commit[:9] }

// Templates returns the probe templates, as the build can expand them.
func (p Point) Templates() *templates.Set {
	files := fixture.Load(fixture.ProbeTemplates())
	if p.EarlyTemplates {
		maps.Copy(files, fixture.Load(fixture.Path("testdata", "releases", "early-templates")))
	}
	return must(templates.Load(files))
}

// Payload returns the release's, as if it had been built from the point's commit.
func (p Point) Payload() manifests.Payload {
	payload := *must(manifests.ReadPayload(fixture.Load(fixture.PayloadDir(p.Release))))
	payload.Image, payload.ControllerVersion = fixture.ReleaseImage, p.Commit
	for _, set := range payload.FeatureGates {
		gates := &set.Status.FeatureGates[0]
		for _, name := range p.DisabledGates {
			gates.Disabled = append(gates.Disabled, manifests.Reference{Name: name})
		}
	}
	if !p.OSImages {
		return payload
	}
	payload.ImageLabels = map[string]map[string]string{}
	for _, image := range OSImages() {
		pullSpec := cmp.Or(p.ServedAs[image.Tag], image.Image)
		payload.Tags[image.Tag] = pullSpec
		payload.ImageLabels[pullSpec] = image.Labels
	}
	payload.OSImage.Base = payload.Tags["rhel-coreos"]
	payload.OSImage.Extensions = payload.Tags["rhel-coreos-extensions"]
	return payload
}
