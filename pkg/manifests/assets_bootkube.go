package manifests

import (
	"path"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// This file has what the installer's bootkube.sh does to the assets before upstream's steps read them.
// The feature gates and the image policies that it takes from the payload are the render's to settle.

// generatedCloudConfig is what the cluster-config-operator makes of manifests/cloud-provider-config.yaml.
const generatedCloudConfig = "config-bootstrap/cloud-provider-config-generated.yaml"

func (d *installDir) hasRunBootkube() bool { return d.file("openshift-manifests.done").exists() }

// addAsBootkubeDoes adds the manifests that reach upstream. The script starts
// by copying openshift/ over manifests/, and its later steps edit the copies.
func (c *Collection) addAsBootkubeDoes(dir *installDir) {
	c.addFlat(dir.file("manifests"))
	if dir.file("openshift").exists() {
		c.addFlat(dir.file("openshift"))
	}
	if dir.hasRunBootkube() {
		c.dropCopied(dir)
	} else {
		c.dropOverwritten()
	}
	if dir.file(generatedCloudConfig).exists() {
		c.addFile(dir.files, generatedCloudConfig)
	}
}

// dropCopied drops the objects of each file in openshift/ that has its copy in manifests/.
func (c *Collection) dropCopied(dir *installDir) {
	c.documents = slices.DeleteFunc(c.documents, func(d document) bool {
		folder, name := path.Split(d.Source.File)
		return folder == "openshift/" && dir.file("manifests/"+name).exists()
	})
}

// dropOverwritten drops the objects in manifests/ that are lost when a file of the same name is copied over theirs.
func (c *Collection) dropOverwritten() {
	replacements := map[string][]identity{}
	for _, d := range c.documents {
		if folder, name := path.Split(d.Source.File); folder == "openshift/" {
			replacements["manifests/"+name] = append(replacements["manifests/"+name], d.identity())
		}
	}
	c.documents = slices.DeleteFunc(c.documents, func(d document) bool {
		others, isOverwritten := replacements[d.Source.File]
		if !isOverwritten || slices.Contains(others, d.identity()) {
			return false
		}
		message := "bootkube.sh copies openshift/" + path.Base(d.Source.File) + " over this file, so the object is lost"
		c.report(finding.CodeIgnored, d.At(""), message, "rename one of the two files")
		return true
	})
}

// warnOfCloudConfig reports a cloud config that the bootstrap node has yet to rewrite.
func (in *Input) warnOfCloudConfig(dir *installDir, log *report.Log) {
	if in.Infrastructure == nil || in.CloudConfig.Data == nil || dir.file(generatedCloudConfig).exists() {
		return
	}
	if added := addedToCloudConfig(in.Infrastructure.Status.PlatformStatus, in.CloudConfig.Data); added != "" {
		log.Add(finding.CodeIncompleteInput, in.CloudConfig.From,
			"the bootstrap node adds "+added+" to this cloud config, which can change the names",
			"give a log bundle, or /opt/openshift of the bootstrap node, which have "+generatedCloudConfig)
	}
}

// addedToCloudConfig returns "" where the cluster-config-operator copies the config as it is.
func addedToCloudConfig(platform *PlatformStatus, config []byte) string {
	switch {
	case platform == nil:
	case platform.Type == "AWS" && len(doc.Encode(platform).Each("aws", "serviceEndpoints")) > 0:
		return "the service endpoints"
	case platform.Type == "Azure":
		if root, err := doc.ParseOne(config); err == nil && root.Str("cloud") == "" {
			return "the cloud's name"
		}
	}
	return ""
}
