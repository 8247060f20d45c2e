package facts

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	imagesObject  = "ConfigMap openshift-machine-config-operator/machine-config-operator-images"
	osImageObject = "ConfigMap openshift-machine-config-operator/machine-config-osimageurl"
)

func requireInControllerConfig(cc *manifests.ControllerConfig, log *report.Log) {
	infra := cc.Spec.Infra
	if infra == nil || infra.Status.PlatformStatus == nil || infra.Status.PlatformStatus.Type == "" {
		log.Add(finding.CodeMissingInput, cc.At("spec.infra.status.platformStatus.type"), "the platform is not set",
			"use the ControllerConfig that the first step, machine-config-operator bootstrap, wrote")
	}
}

// require reports what a ControllerConfig cannot be built without.
func require(in *manifests.Input, rules release.Rules, log *report.Log) {
	need := func(present bool, at finding.Place, object, field string) {
		if !present {
			at.Object, at.Field = cmp.Or(at.Object, object), strings.Trim(doc.Join(at.Field, field), ".")
			log.Add(finding.CodeMissingInput, at, "this is missing or empty", "add it to the input")
		}
	}
	p := &in.Payload
	need(in.Infrastructure != nil, finding.Place{}, "Infrastructure cluster", "")
	need(in.Network != nil, finding.Place{}, "Network cluster", "")
	need(in.DNS != nil, finding.Place{}, "DNS cluster", "")
	need(len(in.RootCA.Data) > 0, in.RootCA.From, "ConfigMap kube-system/root-ca", "")
	need(p.Images.MachineConfigOperator != "", p.Images.From, imagesObject, "machineConfigOperator")
	need(p.Images.Infra != "", p.Images.From, imagesObject, "infraImage")
	if p.OSImage.URL() == "" {
		need(in.Cluster == nil, p.OSImage.From, osImageObject, "baseOSContainerImage")
		log.Add(finding.CodeIncompleteInput, p.OSImage.From, "no OS image is named, though the cluster will name one",
			"give the payload, its image-references or its osimageurl ConfigMap")
	}
	if in.Infrastructure != nil && in.Infrastructure.Spec.CloudConfig.Name != "" {
		requireCloudConfig(in, rules, log)
	}
	if rules.PrintsRegistrySecret() && in.Cluster != nil {
		const message = "this build's templates include the image registry's pull secret, which is left empty here"
		log.Add(finding.CodeIncompleteInput, finding.Place{}, message,
			"for exact names, give no release and no templates, so that the cluster's own MachineConfigs are reused")
	}
}

func requireCloudConfig(in *manifests.Input, rules release.Rules, log *report.Log) {
	config, named := in.CloudConfig, in.Infrastructure.Spec.CloudConfig
	switch {
	case config.Data == nil && config.From.File == "":
		log.Add(finding.CodeMissingInput, in.Infrastructure.At("spec.cloudConfig.name"),
			"the cloud config that this names is not in the input", "add the ConfigMap")
	case len(config.Data) == 0 && in.Cluster == nil && rules.RefusesEmptyCloudConfig():
		message := fmt.Sprintf("the cloud config is empty, and release %s refuses that at install", rules.Name())
		remedy := fmt.Sprintf("put it under the key cloud.conf or %q", named.Key)
		log.Add(finding.CodeMissingInput, config.From, message, remedy)
	case config.Data == nil:
		message := fmt.Sprintf("there is no key cloud.conf or %q, so the cloud config is empty", named.Key)
		log.Add(finding.CodeIncompleteInput, config.From, message, "add the key")
	}
}
