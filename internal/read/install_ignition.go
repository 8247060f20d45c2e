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
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

const (
	installRoot = "/opt/openshift"
	// releaseScript is where the installer writes the pull spec of the release that it installs.
	releaseScript = "/usr/local/bin/release-image.sh"

	remakeIgnition = "give bootstrap.ign as openshift-install create ignition-configs wrote it"
)

// configNames are those that openshift-install gives the bootstrap node's config.
func configNames() []string { return []string{"bootstrap.ign", "bootstrap-in-place-for-live-iso.ign"} }

// Ignition is a bootstrap node's config. It reports to the set that opened it.
type Ignition struct {
	Root *doc.Node

	set  *Set
	file Location
	// size is how much has been decoded.
	size int
}

// OpenIgnition reads a config, or the one in the installer's folder. It returns nil, and reports why, if it cannot.
func (s *Set) OpenIgnition(at Location) *Ignition {
	if info, err := at.stat(); err != nil || !info.IsDir() {
		return s.parseIgnition(at)
	}
	if config, isThere := configIn(at); isThere {
		return s.parseIgnition(config)
	}
	if at.Name == "." && isAgentFolder(at.FS) {
		s.refuseAgentInstall(at.Place())
	} else {
		s.Report(finding.CodeMissingInput, at.Place(), "this folder holds no bootstrap.ign", remakeIgnition)
	}
	return nil
}

func configIn(folder Location) (config Location, isThere bool) {
	for _, name := range configNames() {
		if config := folder.Join(name); config.Exists() {
			return config, true
		}
	}
	return Location{}, false
}

func (s *Set) parseIgnition(file Location) *Ignition {
	data, err := file.read()
	if err != nil {
		s.cannotRead(file.Place(), err)
		return nil
	}
	docs, syntax := doc.Parse(data)
	if syntax != nil {
		s.cannotRead(file.Place(), syntax)
		return nil
	}
	if len(docs) != 1 || docs[0].Root.Str("ignition", "version") == "" {
		s.Report(finding.CodeUnreadable, file.Place(), "this is not a folder, an archive or an Ignition config",
			remakeIgnition)
		return nil
	}
	return &Ignition{Root: &docs[0].Root, set: s, file: file}
}

// unpackIgnition returns the folder that bootstrap.ign writes, or reports why there is none.
func (s *Set) unpackIgnition(file Location) *InstallDir {
	config := s.parseIgnition(file)
	if config == nil || (!config.writesBelow(installRoot+"/manifests") && config.RefuseAgentInstall()) {
		return nil
	}
	return config.installDir()
}

func (c *Ignition) installDir() *InstallDir {
	files := c.unpack(installRoot, IsAsset)
	if files == nil {
		return nil
	}
	dir := &InstallDir{files: files, Expiry: c.Expiry()}
	if index := c.Index(releaseScript); index >= 0 {
		script, isDecoded := c.Content(index)
		if !isDecoded {
			return nil
		}
		dir.ReleaseImage = string(regexp.MustCompile(`[\w.:/\[\]-]+@sha256:[0-9a-f]{64}`).Find(script))
	}
	if !c.isWhole(dir) {
		return nil
	}
	return dir
}

// unpack returns the wanted files that the config writes below a folder, or nil if one cannot be decoded.
func (c *Ignition) unpack(folder string, isWanted func(name string) bool) fs.FS {
	files := fstest.MapFS{}
	for i, entry := range c.Root.Each("storage", "files") {
		name, isBelow := strings.CutPrefix(usualPath(entry.Str("path")), folder+"/")
		if !isBelow || !isWanted(name) {
			continue
		}
		data, isDecoded := c.Content(i)
		if !isDecoded {
			return nil
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	return namedFS{FS: files, name: c.file.String() + folder, filesDir: c.set.FilesDir}
}

// At returns the place of a field, or with none that of the file.
func (c *Ignition) At(field string) finding.Place {
	if field == "" {
		return c.file.Place()
	}
	return finding.Place{File: c.file.String(), Line: c.Root.LineOf(field), Field: field}
}

// Index returns where a path is among the config's files, or -1.
func (c *Ignition) Index(nodePath string) int {
	isIt := func(entry doc.Node) bool { return usualPath(entry.Str("path")) == nodePath }
	return slices.IndexFunc(c.Root.Each("storage", "files"), isIt)
}

func (c *Ignition) writesBelow(folder string) bool {
	isBelow := func(entry doc.Node) bool { return strings.HasPrefix(usualPath(entry.Str("path")), folder+"/") }
	return slices.ContainsFunc(c.Root.Each("storage", "files"), isBelow)
}

// usualPath knows that /opt and /usr/local are links into /var on a node.
func usualPath(nodePath string) string {
	nodePath = path.Clean(nodePath)
	if below, isLinked := strings.CutPrefix(nodePath, "/var/usrlocal/"); isLinked {
		return "/usr/local/" + below
	}
	if below, isLinked := strings.CutPrefix(nodePath, "/var/opt/"); isLinked {
		return "/opt/" + below
	}
	return nodePath
}

// IsAsset reports whether a render reads a path in the installer's folder. Private keys are never decoded.
func IsAsset(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return top == "manifests" || top == "openshift" ||
		slices.Contains([]string{RootCAFile, KubeCAFile, CloudCAFile, GeneratedCloudConfig}, name)
}

// Content returns the contents of the file at an index, and then each part that is appended to it.
func (c *Ignition) Content(index int) ([]byte, bool) {
	entry, field := &c.Root.Each("storage", "files")[index], doc.Index("storage.files", index)
	data, ok := c.decode(entry.Get("contents"), field+".contents")
	for i, part := range entry.Each("append") {
		if !ok {
			break
		}
		var more []byte
		more, ok = c.decode(&part, doc.Index(field+".append", i))
		data = append(data, more...)
	}
	return data, ok
}

func (c *Ignition) decode(resource *doc.Node, field string) ([]byte, bool) {
	if resource.Str("source") == "" {
		return nil, true
	}
	data, err := ignition.Decode(resourceOf(resource))
	c.size += len(data)
	at := c.At(field + ".source")
	switch {
	case errors.Is(err, ignition.ErrTooBig):
		c.set.Report(finding.CodeLimit, at, err.Error(), remakeIgnition)
	case c.size > doc.MaxTotal:
		message := fmt.Sprintf("with this file the config expands past the limit of %d MiB", doc.MaxTotal>>20)
		c.set.Report(finding.CodeLimit, at, message, remakeIgnition)
	case err != nil:
		c.set.Report(finding.CodeUnreadable, at, err.Error(), remakeIgnition)
	default:
		return data, true
	}
	return nil, false
}

func resourceOf(written *doc.Node) types.Resource {
	return types.Resource{
		Source: optional.Of(written.Str("source")), Compression: optional.Of(written.Str("compression")),
	}
}

// isWhole reports whether the config holds the manifests itself, and warns if it may get more from elsewhere.
func (c *Ignition) isWhole(dir *InstallDir) bool {
	merges := len(c.Root.Each("ignition", "config", "merge")) > 0
	isReplaced := c.Root.Str("ignition", "config", "replace", "source") != ""
	hasManifests := dir.File("manifests").Exists()
	switch {
	case isReplaced || (merges && !hasManifests):
		c.set.Report(finding.CodeMissingInput, c.At("ignition.config"),
			"this config only points to another, as master.ign and worker.ign do", remakeIgnition)
	case !hasManifests:
		c.set.Report(finding.CodeMissingInput, c.At("storage.files"),
			"this config writes nothing to "+installRoot+"/manifests", remakeIgnition)
	case merges:
		c.set.Report(finding.CodeIncompleteInput, c.At("ignition.config.merge"),
			"the configs that this one merges are not read, and may add manifests", remakeIgnition)
	}
	return hasManifests && !isReplaced
}
