package oci

import (
	"encoding/json"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// Layout returns the store as an OCI layout, with each tag as a name.
func (s *Store) Layout() []Entry {
	index := v1.IndexManifest{SchemaVersion: 2}
	for _, manifest := range s.Manifests {
		for tag, digest := range s.Tags {
			if digest == manifest.Digest.String() {
				manifest.Annotations = map[string]string{"org.opencontainers.image.ref.name": tag}
			}
		}
		index.Manifests = append(index.Manifests, manifest)
	}
	entries := []Entry{
		{Name: "oci-layout", Text: `{"imageLayoutVersion": "1.0.0"}`},
		{Name: "index.json", Text: string(must(json.Marshal(index)))},
	}
	for digest, data := range s.Blobs {
		entries = append(entries, Entry{Name: "blobs/" + strings.Replace(digest, ":", "/", 1), Text: string(data)})
	}
	return entries
}

// MirrorV2 returns the store as oc-mirror v2 archives it: a registry's storage, tags first.
func (s *Store) MirrorV2() []Entry {
	const root = "docker/registry/v2/"
	var entries []Entry
	for tag, digest := range s.Tags {
		name := root + "repositories/" + mirrorRepository(tag) + "/_manifests/tags/" + tag + "/current/link"
		entries = append(entries, Entry{Name: name, Text: digest})
	}
	for digest, data := range s.Blobs {
		hex := strings.TrimPrefix(digest, "sha256:")
		name := root + "blobs/sha256/" + hex[:2] + "/" + hex + "/data"
		entries = append(entries, Entry{Name: name, Text: string(data)})
	}
	return append(entries, Entry{Name: "working-dir/index.json", Text: "no concern of ours"})
}

// MirrorV1 returns the store as oc-mirror v1 archives it: blobs in one folder, and tags as links.
func (s *Store) MirrorV1() []Entry {
	var entries []Entry
	isManifest := map[string]bool{}
	for tag, digest := range s.Tags {
		dir := "v2/" + mirrorRepository(tag) + "/manifests/"
		entries = append(entries, Entry{Name: dir + tag, Symlink: digest})
		if !isManifest[digest] {
			entries = append(entries, Entry{Name: dir + digest, Text: string(s.Blobs[digest])})
		}
		isManifest[digest] = true
	}
	for digest, data := range s.Blobs {
		if !isManifest[digest] {
			entries = append(entries, Entry{Name: "blobs/" + digest, Text: string(data)})
		}
	}
	return entries
}

func mirrorRepository(tag string) string {
	if strings.HasSuffix(tag, "-machine-config-operator") {
		return "openshift/release"
	}
	return "openshift/release-images"
}
