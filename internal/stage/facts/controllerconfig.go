package facts

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts/platform"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	// EtcdAnnotation carries the etcd switch from the first bootstrap step to the second.
	EtcdAnnotation = "bootstrap-render/etcd-operator-enabled"
	// unstampedBuild is what upstream's controller calls itself when built without a version.
	unstampedBuild = "v0.0.0-was-not-built-properly"
)

// ControllerConfig builds the ControllerConfig of a settled input. It returns
// nil if something is missing or malformed.
func ControllerConfig(in *manifests.Input, rules release.Rules, log *report.Log) *manifests.ControllerConfig {
	var own report.Log
	defer func() { log.Append(own.Findings()...) }()
	cc := &manifests.ControllerConfig{Object: merge.Header("ControllerConfig", names.ControllerConfig)}
	if in.ControllerConfig != nil {
		*cc = *in.ControllerConfig
		requireInControllerConfig(cc, &own)
	} else if require(in, &own); !own.Refused() {
		cc.Annotations = map[string]string{names.VersionAnnotation: cmp.Or(in.Payload.ControllerVersion, unstampedBuild)}
		if in.Payload.Images.Etcd != "" && EtcdOperatorEnabled(in.Etcd) {
			cc.Annotations[EtcdAnnotation] = "true"
		}
		cc.Spec = newSpec(in, rules, &own)
	}
	if own.Refused() {
		return nil
	}
	// The first step may have seen only some of the bundles.
	trust := slices.Clone(cc.Spec.AdditionalTrustBundle)
	for _, bundle := range in.TrustBundles {
		if in.ControllerConfig == nil || !bytes.Contains(cc.Spec.AdditionalTrustBundle, bundle.Data) {
			trust = append(trust, bundle.Data...)
		}
	}
	cc.Spec.AdditionalTrustBundle = trust
	return cc
}

func requireInControllerConfig(cc *manifests.ControllerConfig, log *report.Log) {
	infra := cc.Spec.Infra
	if infra == nil || infra.Status.PlatformStatus == nil || infra.Status.PlatformStatus.Type == "" {
		log.Add(finding.CodeMissingInput, cc.At("spec.infra.status.platformStatus.type"), "the platform is not set", "use the ControllerConfig that the first step wrote")
	}
}

func require(in *manifests.Input, log *report.Log) {
	remedy := "add it to the input"
	if in.Cluster != nil {
		remedy = "add it to the dump, or leave out the templates to reuse the cluster's own MachineConfigs"
	}
	need := func(present bool, at finding.Place, object, field string) {
		if !present {
			at.Object, at.Field = cmp.Or(at.Object, object), strings.Trim(doc.Join(at.Field, field), ".")
			log.Add(finding.CodeMissingInput, at, "this is missing or empty", remedy)
		}
	}
	const images, os = "ConfigMap openshift-machine-config-operator/machine-config-operator-images", "ConfigMap openshift-machine-config-operator/machine-config-osimageurl"
	p := &in.Payload
	need(in.Infrastructure != nil, finding.Place{}, "Infrastructure cluster", "")
	need(in.Network != nil, finding.Place{}, "Network cluster", "")
	need(in.DNS != nil, finding.Place{}, "DNS cluster", "")
	need(len(in.RootCA.Data) > 0, in.RootCA.From, "ConfigMap kube-system/root-ca", "")
	need(p.Images.MachineConfigOperator != "", p.Images.From, images, "machineConfigOperator")
	need(p.Images.Infra != "", p.Images.From, images, "infraImage")
	if p.OSImage.Base+p.OSImage.Legacy == "" {
		if in.Cluster != nil {
			need(false, p.OSImage.From, os, "baseOSContainerImage")
		}
		log.Add(finding.CodeIncompleteInput, p.OSImage.From, "no OS image is named, though the cluster will name one", "give the payload, its image-references or its osimageurl ConfigMap")
	}
	if infra := in.Infrastructure; infra != nil && infra.Spec.CloudConfig.Name != "" && in.CloudConfig.Data == nil {
		if in.CloudConfig.From.File == "" {
			log.Add(finding.CodeMissingInput, infra.At("spec.cloudConfig.name"), "the cloud config that this names is not in the input", "add the ConfigMap")
		} else {
			log.Add(finding.CodeIncompleteInput, in.CloudConfig.From, fmt.Sprintf("there is no key cloud.conf or %q, so the cloud config is empty", infra.Spec.CloudConfig.Key), "add the key")
		}
	}
}

func newSpec(in *manifests.Input, rules release.Rules, log *report.Log) manifests.ControllerConfigSpec {
	infra, dns, p := withDefaults(*in.Infrastructure, log), *in.DNS, &in.Payload
	dns.APIVersion, dns.Kind = "config.openshift.io/v1", "DNS"
	spec := manifests.ControllerConfigSpec{
		Platform: strings.ToLower(infra.Status.PlatformStatus.Type), EtcdDiscoveryDomain: infra.Status.EtcdDiscoveryDomain,
		Infra: &infra, DNS: &dns,
		RootCAData: in.RootCA.Data, KubeAPIServerServingCAData: in.KubeCA.Data,
		CloudProviderConfig: string(in.CloudConfig.Data), CloudProviderCAData: in.CloudCA.Data,
		Images: images(in, rules, log), ReleaseImage: p.Image,
		BaseOSContainerImage: p.OSImage.Base, BaseOSExtensionsContainerImage: p.OSImage.Extensions,
	}
	if p.OSImage.Base == "" {
		spec.OSImageURL = p.OSImage.Legacy
	}
	if in.Proxy != nil && in.Proxy.Status != (manifests.ProxyStatus{}) {
		status := in.Proxy.Status
		spec.Proxy = &status
		for _, value := range doc.Encode(status).Items {
			oneLine(value.Text, in.Proxy.At("status."+value.Key), log)
		}
	}
	oneLine(dns.Spec.BaseDomain, dns.At("spec.baseDomain"), log)
	oneLine(infra.Status.APIServerInternalURL, infra.At("status.apiServerInternalURI"), log)
	addNetwork(&spec, in.Network, log)
	return spec
}

// oneLine refuses a value that would break out of the line that a template prints it on.
func oneLine(value string, at finding.Place, log *report.Log) {
	if strings.ContainsFunc(value, unicode.IsControl) {
		log.Add(finding.CodeInvalidValue, at, "the value holds a line end or a control character", "write it on one line")
	}
}

// withDefaults fills in what the API server and the operator would.
func withDefaults(infra manifests.Infrastructure, log *report.Log) manifests.Infrastructure {
	infra.APIVersion, infra.Kind = "config.openshift.io/v1", "Infrastructure"
	status := &infra.Status
	if status.PlatformStatus == nil {
		status.PlatformStatus = &manifests.PlatformStatus{Type: status.Platform}
	}
	if status.PlatformStatus.Type == "" {
		status.PlatformStatus = &manifests.PlatformStatus{Type: "None"}
	}
	status.ControlPlaneTopology = cmp.Or(status.ControlPlaneTopology, platform.HighlyAvailable)
	known := func(field, value string, valid []string) {
		if !slices.Contains(valid, value) {
			log.Add(finding.CodeIgnored, infra.At(field), fmt.Sprintf("the API server refuses %q; it is rendered as a plain cluster", value), suggest.Remedy(value, valid))
		}
	}
	known("status.platformStatus.type", status.PlatformStatus.Type, platform.Types())
	known("status.controlPlaneTopology", status.ControlPlaneTopology,
		[]string{platform.HighlyAvailable, platform.WithArbiter, platform.TwoNode, platform.SingleNode, platform.Hosted})
	return infra
}

func images(in *manifests.Input, rules release.Rules, log *report.Log) map[string]string {
	given := in.Payload.Images
	if !EtcdOperatorEnabled(in.Etcd) {
		given.ClusterEtcdOperator = ""
	}
	byKey, images := doc.Encode(given), map[string]string{}
	for key, templateKey := range names.TemplateImageKeys() {
		image := byKey.Str(key)
		oneLine(image, given.From, log)
		switch key {
		case "etcd", "kubeClientAgentImage", "clusterEtcdOperatorImage":
			if image == "" {
				continue
			}
		case "dockerRegistryImage":
			if !rules.HasInternalRegistry() {
				continue
			}
		}
		images[templateKey] = image
	}
	return images
}

func addNetwork(spec *manifests.ControllerConfigSpec, network *manifests.Network, log *report.Log) {
	switch status := network.Status; {
	case status.NetworkType == "":
		spec.NetworkType = network.Spec.NetworkType
	case status.Migration == nil:
		spec.NetworkType = status.NetworkType
	default:
		if spec.NetworkType = status.Migration.NetworkType; status.Migration.MTU != nil {
			spec.Network = &manifests.NetworkInfo{MTUMigration: status.Migration.MTU}
		}
	}
	oneLine(spec.NetworkType, network.At("spec.networkType"), log)
	const field, example = "spec.serviceNetwork", "give a CIDR such as 172.30.0.0/16"
	if len(network.Spec.ServiceNetwork) == 0 {
		log.Add(finding.CodeMissingInput, network.At(field), "there is no service network", example)
	}
	for i, cidr := range network.Spec.ServiceNetwork {
		prefix, err := netip.ParsePrefix(cidr)
		dns := prefix.Masked().Addr()
		for range 10 { // the cluster's DNS service has the tenth address
			dns = dns.Next()
		}
		family := "IPv4"
		if prefix.Addr().Is6() {
			family = "IPv6"
		}
		switch {
		case err != nil || (i == 0 && !prefix.Contains(dns)):
			log.Add(finding.CodeInvalidValue, network.At(doc.Index(field, i)), "this is not a CIDR with room for ten addresses", example)
		case i == 0:
			spec.ClusterDNSIP, spec.IPFamilies = dns.String(), family
		case spec.IPFamilies == "IPv4" && family == "IPv6":
			spec.IPFamilies = "DualStack"
		case spec.IPFamilies == "IPv6" && family == "IPv4":
			spec.IPFamilies = "DualStackIPv6Primary"
		}
	}
}

// PullSecret returns the pull secret as compact JSON.
func PullSecret(secret manifests.Blob, log *report.Log) string {
	at := secret.From
	at.Object = cmp.Or(at.Object, "Secret openshift-config/pull-secret")
	var compact bytes.Buffer
	if len(secret.Data) == 0 {
		log.Add(finding.CodeMissingInput, at, "the pull secret is missing or empty", "add it under the key .dockerconfigjson")
	} else if json.Compact(&compact, secret.Data) != nil {
		log.Add(finding.CodeInvalidValue, at, "the pull secret is not valid JSON", "paste it again, whole, and with no byte-order mark")
	}
	return compact.String()
}
