package manifests

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"testing/fstest"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Assets returns the assets at a path, for [ReadAssets] and [Read]. It is [Dir],
// except that the path may also be bootstrap.ign itself, or a pipe that carries it.
func Assets(path string) fs.FS { return openFolder(path, isNoJournal, asRoot) }

// isNoJournal leaves out the bulk of a log bundle.
func isNoJournal(name string) bool { return isNoLog(name) && path.Ext(name) != ".gz" }

// asRoot returns a file system whose root is a file with the given content.
func asRoot(content io.Reader) (fs.FS, error) {
	data, err := readAll(content, new(bytes.Buffer))
	return fstest.MapFS{".": {Data: data}}, err
}

// installDir is the installer's folder, which is /opt/openshift on the bootstrap node.
type installDir struct {
	files fs.FS
	// bundle is the top of the log bundle that the folder is in, if any.
	bundle Location
	// releaseImage is the pull spec by digest, if the assets name one.
	releaseImage string
}

func (d *installDir) file(name string) Location { return Location{d.files, name} }

// findInstallDir returns nil, and reports why, if the assets are in none of the forms that we know.
func (c *Collection) findInstallDir(assets fs.FS) *installDir {
	root := Location{assets, "."}
	if assets != nil && isRegular(root) {
		return c.unpackIgnition(root)
	}
	c.list(root)
	if len(c.Findings) > 0 {
		return nil
	}
	dir := &installDir{files: assets}
	if dir.file("manifests").exists() {
		dir.releaseImage = dir.renderedReleaseImage()
		return dir
	}
	// openshift-install create ignition-configs consumes the manifests.
	if config := dir.file("bootstrap.ign"); config.exists() {
		return c.unpackIgnition(config)
	}
	switch bundles := findBundles(assets); len(bundles) {
	case 0:
		c.report(finding.CodeMissingInput, dir.file("manifests").place(), "this folder is missing",
			"give bootstrap.ign, a log bundle, or the folder that openshift-install create manifests wrote to")
	case 1:
		return bundledInstallDir(bundles[0])
	default:
		message := "this holds several log bundles, such as " + bundles[0].Name + " and " + bundles[1].Name
		c.report(finding.CodeMissingInput, root.place(), message, "give the folder of one")
	}
	return nil
}

func isRegular(file Location) bool {
	info, err := fs.Stat(file.FS, file.Name)
	return err == nil && info.Mode().IsRegular()
}
