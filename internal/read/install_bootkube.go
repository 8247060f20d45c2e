package read

import (
	"path"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// This file has what the installer's bootkube.sh does to the assets before upstream's steps read them.
// The feature gates and the image policies that it takes from the payload are the render's to settle.

// GeneratedCloudConfig is what the cluster-config-operator makes of manifests/cloud-provider-config.yaml.
const GeneratedCloudConfig = "config-bootstrap/cloud-provider-config-generated.yaml"

// copiedMark is there once the script has copied openshift/ over manifests/.
const copiedMark = "openshift-manifests.done"

func (d *InstallDir) hasRunBootkube() bool { return d.File(copiedMark).Exists() }

// AddAsBootkubeDoes adds the manifests that reach upstream. The script starts
// by copying openshift/ over manifests/, and its later steps edit the copies.
func (s *Set) AddAsBootkubeDoes(dir *InstallDir) {
	s.AddFlat(dir.File("manifests"))
	if dir.File("openshift").Exists() {
		s.AddFlat(dir.File("openshift"))
	}
	if dir.hasRunBootkube() {
		s.dropCopied(dir)
	} else {
		s.dropOverwritten()
	}
	if generated := dir.File(GeneratedCloudConfig); HoldsCloudConfig(generated) {
		s.AddFile(generated)
	}
}

// HoldsCloudConfig knows that the cluster-config-operator writes its file for an install with no cloud config too.
// That one has a name and no kind, and upstream does not read it.
func HoldsCloudConfig(file Location) bool {
	if !isRegular(file) { // a pipe can be read only once
		return file.Exists()
	}
	data, _ := file.read() // whoever adds the file reports what is wrong with it
	root, _ := doc.ParseOne(data)
	return root.Str("kind") != "" || root.Str("metadata", "name") != "kube-cloud-config"
}

// dropCopied drops the objects of each file in openshift/ that has its copy in manifests/.
func (s *Set) dropCopied(dir *InstallDir) {
	s.Documents = slices.DeleteFunc(s.Documents, func(d Document) bool {
		folder, name := path.Split(d.File)
		return folder == "openshift/" && dir.File("manifests/"+name).Exists()
	})
}

// dropOverwritten drops the objects in manifests/ that are lost when a file of the same name is copied over theirs.
func (s *Set) dropOverwritten() {
	replacements := map[string][]Identity{}
	for _, d := range s.Documents {
		if folder, name := path.Split(d.File); folder == "openshift/" {
			replacements["manifests/"+name] = append(replacements["manifests/"+name], d.Identity())
		}
	}
	s.Documents = slices.DeleteFunc(s.Documents, func(d Document) bool {
		others, isOverwritten := replacements[d.File]
		if !isOverwritten || slices.Contains(others, d.Identity()) {
			return false
		}
		message := "bootkube.sh copies openshift/" + path.Base(d.File) + " over this file, so the object is lost"
		s.Report(finding.CodeIgnored, d.At(""), message, "rename one of the two files")
		return true
	})
}
