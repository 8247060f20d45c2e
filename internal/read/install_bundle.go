package read

import (
	"io/fs"
	"path"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
)

// bundledAssets is where the installer's gather script copies /opt/openshift.
const bundledAssets = "rendered-assets/openshift"

// findBundles returns the tops of the log bundles that are least deep. A single node's is within another.
func findBundles(files fs.FS) []Location {
	const landmark = bundledAssets + "/manifests"
	var bundles []Location
	for _, parents := range []string{"", "*/", "*/*/"} {
		matches, _ := fs.Glob(files, parents+landmark) // the pattern is valid
		for _, match := range matches {
			bundles = append(bundles, Location{files, path.Clean(strings.TrimSuffix(match, landmark))})
		}
		if len(bundles) > 0 {
			break
		}
	}
	return bundles
}

func bundledInstallDir(bundle Location) *InstallDir {
	top := Location{bundle.FS, path.Join(bundle.Name, bundledAssets)}
	files, _ := fs.Sub(top.FS, top.Name) // a name that Glob returned is valid
	dir := &InstallDir{files: namedFS{FS: files, name: top.String(), filesDir: filesDirOf(top.FS)}, bundle: bundle}
	dir.ReleaseImage = dir.renderedReleaseImage()
	return dir
}

// IsFromBundle also knows a bundle's folder of assets that was given by itself.
func (d *InstallDir) IsFromBundle() bool { return d.bundle.FS != nil || d.hasRunBootkube() }

// renderedReleaseImage returns the release image that bootkube.sh gave to upstream's first step, if that has run.
func (d *InstallDir) renderedReleaseImage() string {
	file := d.File("mco-bootstrap/bootstrap/manifests/machineconfigcontroller-controllerconfig.yaml")
	data, err := file.read()
	if err != nil {
		return ""
	}
	root, err := doc.ParseOne(data)
	if err != nil {
		return ""
	}
	if image := root.Str("spec", "releaseImage"); strings.Contains(image, "@") {
		return image
	}
	return ""
}

// BundledMachineConfigs lists the files that hold MachineConfigs: what nodes booted from, then what the cluster has.
func (d *InstallDir) BundledMachineConfigs() []Location {
	if d.bundle.FS == nil {
		return nil
	}
	var files []Location
	for _, pattern := range []string{
		"bootstrap/mcs/mcs-machine-config-content.json",
		"control-plane/*/mcs/mcs-machine-config-content.json",
		"resources/machineconfigs.json",
	} {
		matches, _ := fs.Glob(d.bundle.FS, path.Join(d.bundle.Name, pattern)) // a bad pattern matches nothing
		for _, match := range matches {
			files = append(files, Location{d.bundle.FS, match})
		}
	}
	return files
}
