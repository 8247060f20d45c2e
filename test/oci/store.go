// Package oci builds container images for tests, serves them on loopback, and lays them out on disk.
// It shares no code with the product's readers.
package oci

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// Store holds images.
type Store struct {
	// Blobs has the manifests, configs and layers, by digest.
	Blobs map[string][]byte
	// Manifests are in the order of building, so that each follows those that it names.
	Manifests []v1.Descriptor
	// Tags has the digest of each tag.
	Tags map[string]string
}

// NewStore returns an empty store.
func NewStore() *Store { return &Store{Blobs: map[string][]byte{}, Tags: map[string]string{}} }

// Digest returns the digest of data.
func Digest(data []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(data)) }

func (s *Store) add(kind types.MediaType, data []byte) v1.Descriptor {
	s.Blobs[Digest(data)] = data
	return v1.Descriptor{MediaType: kind, Size: int64(len(data)), Digest: must(v1.NewHash(Digest(data)))}
}

func (s *Store) addManifest(kind types.MediaType, data []byte) string {
	s.Manifests = append(s.Manifests, s.add(kind, data))
	return Digest(data)
}

// Image stores an image whose layers are given from the bottom up, and returns its digest.
func (s *Store) Image(config v1.ConfigFile, layers ...[]byte) string {
	manifest := v1.Manifest{SchemaVersion: 2, MediaType: types.OCIManifestSchema1, Layers: []v1.Descriptor{}}
	manifest.Config = s.add(types.OCIConfigJSON, must(json.Marshal(config)))
	for _, layer := range layers {
		manifest.Layers = append(manifest.Layers, s.add(types.OCILayer, layer))
	}
	return s.addManifest(manifest.MediaType, must(json.Marshal(manifest)))
}

// List stores a manifest list of the images that are given by architecture, and returns its digest.
func (s *Store) List(images map[string]string) string {
	list := v1.IndexManifest{SchemaVersion: 2, MediaType: types.OCIImageIndex}
	for _, arch := range slices.Sorted(maps.Keys(images)) {
		member := s.add(types.OCIManifestSchema1, s.Blobs[images[arch]])
		member.Platform = &v1.Platform{OS: "linux", Architecture: arch}
		list.Manifests = append(list.Manifests, member)
	}
	return s.addManifest(list.MediaType, must(json.Marshal(list)))
}

// Labelled returns a config with labels.
func Labelled(labels map[string]string) v1.ConfigFile {
	return v1.ConfigFile{Config: v1.Config{Labels: labels}}
}

// BaseLayer is a lowest layer, which holds nothing that a render needs.
func BaseLayer() []byte { return Gzip(Entry{Name: "etc/os-release", Text: "ID=example\n"}) }

// TemplatesLayer is the layer of the operator's image that holds the probe templates.
func TemplatesLayer() []byte {
	return Gzip(Tree("etc/mcc/templates/", fixture.Load(fixture.ProbeTemplates()))...)
}

// Operator stores an operator's image with the probe templates, and returns its digest.
func (s *Store) Operator() string { return s.Image(v1.ConfigFile{}, BaseLayer(), TemplatesLayer()) }

// Payload returns a release's payload with its images moved to a host, and with new digests for the given tags.
func Payload(release, host string, digests map[string]string) fixture.Files {
	files := fixture.Load(fixture.PayloadDir(release))
	replacements := []string{"quay.example.com", host}
	var references struct {
		Spec struct {
			Tags []struct {
				Name string
				From struct{ Name string }
			}
		}
	}
	check(json.Unmarshal(files["image-references"].Data, &references))
	for _, tag := range references.Spec.Tags {
		if _, old, _ := strings.Cut(tag.From.Name, "@"); digests[tag.Name] != "" {
			replacements = append(replacements, old, digests[tag.Name])
		}
	}
	for _, file := range files {
		file.Data = []byte(strings.NewReplacer(replacements...).Replace(string(file.Data)))
	}
	return files
}

// Release stores a release image as oc adm release new builds one, and returns its digest.
func (s *Store) Release(payload fixture.Files, arch string) string {
	config := Labelled(map[string]string{"io.openshift.release": "a version"})
	config.Architecture = arch
	return s.Image(config, BaseLayer(), Gzip(Tree("release-manifests/", payload)...))
}
