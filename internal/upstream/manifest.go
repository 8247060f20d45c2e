package upstream

import (
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// manifest is a file, and the objects in it.
type manifest struct {
	data    []byte
	objects []doc.Node
}

func parseManifest(data []byte) manifest {
	m := manifest{data: data}
	documents, _ := doc.Parse(data) // the programs judge the bytes for themselves
	for _, d := range documents {
		m.objects = append(m.objects, d.Root)
	}
	return m
}

// manifestOf writes compact JSON, which upstream passes on as an API server would.
func manifestOf(objects ...doc.Node) manifest {
	m := manifest{objects: objects}
	for _, object := range objects {
		m.data = append(append(m.data, object.JSON()...), '\n')
	}
	return m
}

func (i *Install) manifestFiles() fstest.MapFS {
	files := fstest.MapFS{}
	for name, m := range i.manifests {
		if len(m.data) > 0 {
			files[name] = &fstest.MapFile{Data: m.data}
		}
	}
	return files
}

func sameObject(object *doc.Node) func(doc.Node) bool {
	kind, name := object.Str("kind"), object.Str("metadata", "name")
	return func(other doc.Node) bool { return other.Str("kind") == kind && other.Str("metadata", "name") == name }
}

func isList(object doc.Node) bool {
	return strings.HasSuffix(object.Str("kind"), "List") && object.Get("items") != nil
}

// unlisted returns the objects with each List replaced by its items.
func unlisted(objects []doc.Node) []doc.Node {
	var flat []doc.Node
	for _, object := range objects {
		if isList(object) {
			flat = append(flat, unlisted(object.Each("items"))...)
		} else {
			flat = append(flat, object)
		}
	}
	return flat
}

// store is a ConfigMap or a Secret of openshift-config.
type store[T string | []byte] struct {
	manifests.Object
	Type string       `json:"type,omitempty"`
	Data map[string]T `json:"data"`
}

func configObject(kind, name string) manifests.Object {
	metadata := manifests.Metadata{Name: name, Namespace: names.ConfigNamespace}
	return manifests.Object{APIVersion: "v1", Kind: kind, Metadata: metadata}
}

func pullSecret(data []byte) *doc.Node {
	return doc.Encode(store[[]byte]{
		Object: configObject(names.KindSecret, "pull-secret"),
		Type:   "kubernetes.io/dockerconfigjson", Data: map[string][]byte{".dockerconfigjson": data},
	})
}

type imageStream struct {
	manifests.Object
	Spec struct {
		Tags []imageTag `json:"tags"`
	} `json:"spec"`
}

type imageTag struct {
	Name        string              `json:"name"`
	Annotations map[string]string   `json:"annotations,omitempty"`
	From        manifests.Reference `json:"from"`
}

// imageReferences writes the payload's file anew, since a release image's is not kept.
func imageReferences(payload *manifests.Payload) *doc.Node {
	var stream imageStream
	stream.APIVersion, stream.Kind = "image.openshift.io/v1", "ImageStream"
	stream.Name, stream.CreationTimestamp = payload.Version, payload.Created
	for _, name := range slices.Sorted(maps.Keys(payload.Tags)) {
		tag := imageTag{Name: name, From: manifests.Reference{Kind: "DockerImage", Name: payload.Tags[name]}}
		if name == Operator {
			tag.Annotations = map[string]string{"io.openshift.build.commit.id": payload.ControllerVersion}
		}
		stream.Spec.Tags = append(stream.Spec.Tags, tag)
	}
	return doc.Encode(stream)
}
