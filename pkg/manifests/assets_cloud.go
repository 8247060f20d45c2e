package manifests

import (
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// warnOfCloudConfig reports a cloud config that the bootstrap node has yet to rewrite.
func (in *Input) warnOfCloudConfig(dir *read.InstallDir, log *report.Log) {
	if in.Infrastructure == nil || in.CloudConfig.Data == nil || dir.File(read.GeneratedCloudConfig).Exists() {
		return
	}
	if added := addedToCloudConfig(in.Infrastructure.Status.PlatformStatus, in.CloudConfig.Data); added != "" {
		log.Add(finding.CodeIncompleteInput, in.CloudConfig.From,
			"the bootstrap node adds "+added+" to this cloud config, which can change the names",
			"give a log bundle, or /opt/openshift of the bootstrap node, which have "+read.GeneratedCloudConfig)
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
