package disk

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/bootstrap-render/bootstrap-render/internal/host/registry/image"
)

// workingDir is oc-mirror's scratch space. Its copy of a release was converted, and has another digest.
const workingDir = "working-dir"

// file is a file in a folder or an archive.
type file struct {
	name string
	// read gives the content while the file is being listed, and open at any later time.
	read, open opener
}

// add records a file that is a blob, a tag or an index, and passes over any other.
func (s *Store) add(f file) error {
	s.entries++
	if s.entries > maxEntries {
		return fmt.Errorf("%s is past the limit of %d files", s.path, maxEntries)
	}
	parts := strings.Split(f.name, "/")
	if slices.Contains(parts, workingDir) {
		return nil
	}
	if digest, ok := blobDigest(f.name); ok {
		s.blobs[digest] = f.open
		return nil
	}
	switch {
	case path.Base(f.name) == "index.json" && len(parts) <= 2:
		return s.addIndex(f)
	case strings.Contains(f.name, "/_manifests/tags/") && strings.HasSuffix(f.name, "/current/link"):
		return s.addTagFile(f)
	}
	return nil
}

// blobDigest reads the digest in a blob's path:
//
//	blobs/sha256/HEX                             an OCI layout
//	docker/registry/v2/blobs/sha256/HE/HEX/data  oc-mirror v2
//	blobs/sha256:HEX                             oc-mirror v1
//	v2/REPOSITORY/manifests/sha256:HEX           oc-mirror v1, and oc, which writes sha256-HEX on Windows
func blobDigest(name string) (v1.Hash, bool) {
	hex := path.Base(strings.TrimSuffix(name, "/data"))
	for _, prefix := range []string{"sha256:", "sha256-"} {
		hex = strings.TrimPrefix(hex, prefix)
	}
	digest, err := v1.NewHash("sha256:" + hex)
	return digest, err == nil
}

func (f file) content() ([]byte, error) {
	body, err := f.read()
	if err != nil {
		return nil, err
	}
	defer func() { _ = body.Close() }() // it was only read
	return image.ReadDocument(body)
}

// addIndex reads an OCI layout's list of images.
func (s *Store) addIndex(f file) error {
	data, err := f.content()
	if err != nil {
		return err
	}
	var index v1.IndexManifest
	if err := json.Unmarshal(data, &index); err != nil {
		return fmt.Errorf("%s is no index of an OCI layout (%w)", f.name, err)
	}
	for _, m := range index.Manifests {
		name := cmp.Or(m.Annotations["org.opencontainers.image.ref.name"], m.Annotations["io.containerd.image.name"])
		s.Images = append(s.Images, Image{Name: name, Digest: m.Digest})
	}
	return nil
}

// addTagFile reads a tag of oc-mirror v2: repositories/REPOSITORY/_manifests/tags/TAG/current/link holds the digest.
func (s *Store) addTagFile(f file) error {
	data, err := f.content()
	if err != nil {
		return err
	}
	digest, err := v1.NewHash(strings.TrimSpace(string(data)))
	if err != nil {
		return fmt.Errorf("%s holds no digest", f.name)
	}
	repository, tag, _ := strings.Cut(strings.TrimSuffix(f.name, "/current/link"), "/_manifests/tags/")
	s.Images = append(s.Images, Image{Repository: repository, Name: tag, Digest: digest})
	return nil
}

// addLink reads a tag of oc-mirror v1 and oc: v2/REPOSITORY/manifests/TAG is a link to the manifest.
func (s *Store) addLink(name, target string) {
	dir := path.Dir(name)
	if digest, ok := blobDigest(target); ok && path.Base(dir) == "manifests" {
		s.Images = append(s.Images, Image{Repository: path.Dir(dir), Name: path.Base(name), Digest: digest})
	}
}
