package manifests

import (
	"bytes"
	"io/fs"
	"path"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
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

func bundledInstallDir(bundle Location) *installDir {
	top := Location{bundle.FS, path.Join(bundle.Name, bundledAssets)}
	files, _ := fs.Sub(top.FS, top.Name) // a name that Glob returned is valid
	dir := &installDir{files: namedFS{FS: files, name: top.String(), filesDir: filesDirOf(top.FS)}, bundle: bundle}
	dir.releaseImage = dir.renderedReleaseImage()
	return dir
}

// isFromBundle also knows a bundle's folder of assets that was given by itself.
func (d *installDir) isFromBundle() bool { return d.bundle.FS != nil || d.hasRunBootkube() }

// renderedReleaseImage returns the release image that bootkube.sh gave to upstream's first step, if that has run.
func (d *installDir) renderedReleaseImage() string {
	file := d.file("mco-bootstrap/bootstrap/manifests/machineconfigcontroller-controllerconfig.yaml")
	data, err := file.read(new(bytes.Buffer))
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

// recoverPullSecret makes up for the gather script, which removes each Secret, and each file
// with "secret" or "kubeconfig" in its name. It leaves the copies in MachineConfigs.
func (d *installDir) recoverPullSecret(log *report.Log) Blob {
	const (
		stripped = "a log bundle lacks the pull secret, and any manifest with secret or kubeconfig in its file's name; "
		remedy   = "give the install's bootstrap.ign as --assets"
	)
	for _, file := range d.bundledMachineConfigs() {
		if secret := pullSecretIn(file); secret.Data != nil {
			message := stripped + "the pull secret is taken from " + names.PullSecretPath + " here"
			log.Add(finding.CodeIncompleteInput, secret.From, message, remedy+", to be sure of the names")
			return secret
		}
	}
	at := d.file("manifests").place()
	log.Add(finding.CodeNameUnknown, at, stripped+"an empty one stands in, so the names are not the cluster's", remedy)
	return Blob{[]byte(`{"auths":{}}`), at}
}

// bundledMachineConfigs lists the files that hold MachineConfigs: what nodes booted from, then what the cluster has.
func (d *installDir) bundledMachineConfigs() []Location {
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

// pullSecretIn returns no blob if the file has none. A gather from a failed install often leaves an error there.
func pullSecretIn(file Location) Blob {
	var c Collection
	c.Add(file)
	objects, _ := c.Objects()
	releases := release.Names()
	newest := release.For(releases[len(releases)-1]) // it reads the specs of all the others
	for _, mc := range objects.MachineConfigs {
		config, _ := ignition.Read(mc.Spec.Config, newest)
		if data, ok := ignition.FileData(config, names.PullSecretPath); ok {
			return Blob{data, mc.At("spec.config")}
		}
	}
	return Blob{}
}
