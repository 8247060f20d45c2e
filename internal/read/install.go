package read

import (
	"io/fs"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// The certificates in the installer's folder that a render reads.
const (
	RootCAFile  = "tls/root-ca.crt"
	KubeCAFile  = "tls/kube-apiserver-complete-client-ca-bundle.crt"
	CloudCAFile = "tls/cloud-ca-cert.pem"
)

// InstallDir is the installer's folder, which is /opt/openshift on the bootstrap node.
type InstallDir struct {
	files fs.FS
	// bundle is the top of the log bundle that the folder is in, if any.
	bundle Location
	// ReleaseImage is the pull spec by digest, if the assets name one.
	ReleaseImage string
	// Expiry is set if the folder is from an Ignition config.
	Expiry Expiry
}

// File returns a path in the folder.
func (d *InstallDir) File(name string) Location { return Location{d.files, name} }

// FindInstallDir returns nil, and reports why, if the assets are in none of the forms that we know.
func (s *Set) FindInstallDir(assets fs.FS) *InstallDir {
	root := Location{assets, "."}
	s.FilesDir = filesDirOf(assets)
	if assets != nil && isRegular(root) {
		return s.unpackIgnition(root)
	}
	if isAgentImage(root.String()) {
		s.refuseAgentInstall(root.Place())
		return nil
	}
	s.List(root)
	if len(s.Findings) > 0 {
		return nil
	}
	dir := &InstallDir{files: assets}
	if dir.File("manifests").Exists() {
		dir.ReleaseImage = dir.renderedReleaseImage()
		return dir
	}
	// openshift-install create ignition-configs consumes the manifests.
	if config, isThere := configIn(root); isThere {
		return s.unpackIgnition(config)
	}
	if isAgentFolder(assets) {
		s.refuseAgentInstall(root.Place())
		return nil
	}
	switch bundles := findBundles(assets); len(bundles) {
	case 0:
		s.Report(finding.CodeMissingInput, dir.File("manifests").Place(), "this folder is missing",
			"give bootstrap.ign, a log bundle, or the folder that openshift-install create manifests wrote to")
	case 1:
		return bundledInstallDir(bundles[0])
	default:
		message := "this holds several log bundles, such as " + bundles[0].Name + " and " + bundles[1].Name
		s.Report(finding.CodeMissingInput, root.Place(), message, "give the folder of one")
	}
	return nil
}

// Bytes reads a whole file as it is. The data is nil if that failed, and the failure is reported.
func (s *Set) Bytes(file Location) Blob {
	data, err := file.read()
	if err != nil {
		s.cannotRead(file.Place(), err)
	}
	return Blob{data, file.Place()}
}

func isRegular(file Location) bool {
	info, err := fs.Stat(file.FS, file.Name)
	return err == nil && info.Mode().IsRegular()
}
