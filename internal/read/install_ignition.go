package read

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	installRoot = "/opt/openshift"
	// releaseScript is where the installer writes the pull spec of the release that it installs.
	releaseScript = "/usr/local/bin/release-image.sh"

	remakeIgnition = "give bootstrap.ign as openshift-install create ignition-configs wrote it"
)

// bootstrapConfig is a bootstrap.ign that is being unpacked.
type bootstrapConfig struct {
	*Set
	file Location
	root *doc.Node
	// size is how much has been decoded.
	size int
}

// unpackIgnition returns the folder that bootstrap.ign writes, or reports why there is none.
func (s *Set) unpackIgnition(file Location) *InstallDir {
	b := bootstrapConfig{Set: s, file: file}
	if !b.parse() {
		return nil
	}
	files := fstest.MapFS{}
	dir := &InstallDir{files: namedFS{FS: files, name: file.String() + installRoot, filesDir: s.FilesDir}}
	for i, entry := range b.root.Each("storage", "files") {
		nodePath := path.Clean(entry.Str("path"))
		name, isAsset := assetName(nodePath)
		if !isAsset && nodePath != releaseScript {
			continue
		}
		data, ok := b.content(&entry, doc.Index("storage.files", i))
		switch {
		case !ok:
			return nil
		case isAsset:
			files[name] = &fstest.MapFile{Data: data}
		default:
			dir.ReleaseImage = string(regexp.MustCompile(`[\w.:/\[\]-]+@sha256:[0-9a-f]{64}`).Find(data))
		}
	}
	if !b.isWhole(dir) {
		return nil
	}
	return dir
}

func (b *bootstrapConfig) at(field string) finding.Place {
	return finding.Place{File: b.file.String(), Line: b.root.LineOf(field), Field: field}
}

func (b *bootstrapConfig) parse() bool {
	data, err := b.file.read()
	if err != nil {
		b.cannotRead(b.file.Place(), err)
		return false
	}
	docs, syntax := doc.Parse(data)
	if syntax != nil {
		b.cannotRead(b.file.Place(), syntax)
		return false
	}
	if len(docs) != 1 || docs[0].Root.Str("ignition", "version") == "" {
		b.Report(finding.CodeUnreadable, b.file.Place(), "this is not a folder, an archive or an Ignition config",
			"give bootstrap.ign, a log bundle, or the installer's folder")
		return false
	}
	b.root = &docs[0].Root
	return true
}

// assetName returns a path's name in the installer's folder, if a render reads it. Private keys are never decoded.
func assetName(nodePath string) (string, bool) {
	nodePath = strings.TrimPrefix(nodePath, "/var") // /opt is a link to /var/opt
	name, found := strings.CutPrefix(nodePath, installRoot+"/")
	top, _, _ := strings.Cut(name, "/")
	isRead := top == "manifests" || top == "openshift" ||
		slices.Contains([]string{RootCAFile, KubeCAFile, CloudCAFile, GeneratedCloudConfig}, name)
	return name, found && isRead && fs.ValidPath(name)
}

// content returns a file's contents, and then each part that is appended to it.
func (b *bootstrapConfig) content(entry *doc.Node, field string) ([]byte, bool) {
	data, ok := b.decode(entry.Get("contents"), field+".contents")
	for i, part := range entry.Each("append") {
		if !ok {
			break
		}
		var more []byte
		more, ok = b.decode(&part, doc.Index(field+".append", i))
		data = append(data, more...)
	}
	return data, ok
}

func (b *bootstrapConfig) decode(resource *doc.Node, field string) ([]byte, bool) {
	source, compression := resource.Str("source"), resource.Str("compression")
	if source == "" {
		return nil, true
	}
	data, err := ignition.Decode(types.Resource{Source: &source, Compression: &compression})
	b.size += len(data)
	at := b.at(field + ".source")
	switch {
	case errors.Is(err, ignition.ErrTooBig):
		b.Report(finding.CodeLimit, at, err.Error(), remakeIgnition)
	case b.size > doc.MaxTotal:
		message := fmt.Sprintf("with this file the config expands past the limit of %d MiB", doc.MaxTotal>>20)
		b.Report(finding.CodeLimit, at, message, remakeIgnition)
	case err != nil:
		b.Report(finding.CodeUnreadable, at, err.Error(), remakeIgnition)
	default:
		return data, true
	}
	return nil, false
}

// isWhole reports whether the config holds the manifests itself, and warns if it may get more from elsewhere.
func (b *bootstrapConfig) isWhole(dir *InstallDir) bool {
	merges := len(b.root.Each("ignition", "config", "merge")) > 0
	isReplaced := b.root.Str("ignition", "config", "replace", "source") != ""
	hasManifests := dir.File("manifests").Exists()
	switch {
	case isReplaced || (merges && !hasManifests):
		b.Report(finding.CodeMissingInput, b.at("ignition.config"),
			"this config only points to another, as master.ign and worker.ign do", remakeIgnition)
	case !hasManifests:
		b.Report(finding.CodeMissingInput, b.at("storage.files"),
			"this config writes nothing to "+installRoot+"/manifests", remakeIgnition)
	case merges:
		b.Report(finding.CodeIncompleteInput, b.at("ignition.config.merge"),
			"the configs that this one merges are not read, and may add manifests", remakeIgnition)
	}
	return hasManifests && !isReplaced
}
