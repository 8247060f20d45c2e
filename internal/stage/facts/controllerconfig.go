package facts

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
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

// EtcdAnnotation carries the etcd switch from the first bootstrap step to the second.
const EtcdAnnotation = "bootstrap-render/etcd-operator-enabled"

// ControllerConfig builds the ControllerConfig of a settled input. It returns
// nil if something is missing or malformed.
func ControllerConfig(in *manifests.Input, rules release.Rules, log *report.Log) *manifests.ControllerConfig {
	own := log.Part()
	cc := &manifests.ControllerConfig{Object: merge.Header("ControllerConfig", names.ControllerConfig)}
	if in.ControllerConfig != nil {
		*cc = *in.ControllerConfig
		requireInControllerConfig(cc, own)
	} else {
		require(in, rules, own)
		if !own.Refused() {
			cc.Annotations = annotations(in, rules)
			cc.Spec = newSpec(in, rules, own)
		}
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

// annotations tells the second bootstrap step what it cannot read in the spec.
func annotations(in *manifests.Input, rules release.Rules) map[string]string {
	p := &in.Payload
	annotations := map[string]string{names.VersionAnnotation: versionString(in)}
	if p.ControllerVersion != "" && in.Cluster == nil {
		annotations[commitAnnotation] = p.ControllerVersion
	}
	if p.Images.Etcd != "" && EtcdOperatorEnabled(in.Etcd) {
		annotations[EtcdAnnotation] = "true"
	}
	if p.Created != "" && !rules.KnownByCommit() {
		annotations[createdAnnotation] = p.Created
	}
	return annotations
}

func newSpec(in *manifests.Input, rules release.Rules, log *report.Log) manifests.ControllerConfigSpec {
	infra, dns, p := withDefaults(*in.Infrastructure, log), *in.DNS, &in.Payload
	dns.APIVersion, dns.Kind = "config.openshift.io/v1", "DNS"
	spec := manifests.ControllerConfigSpec{
		Platform:            strings.ToLower(infra.Status.PlatformStatus.Type),
		EtcdDiscoveryDomain: infra.Status.EtcdDiscoveryDomain,
		Infra:               &infra, DNS: &dns,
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
		log.Add(finding.CodeInvalidValue, at, "the value holds a line end or a control character",
			"write it on one line")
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
			message := fmt.Sprintf("the API server refuses %q; it is rendered as a plain cluster", value)
			log.Add(finding.CodeIgnored, infra.At(field), message, suggest.Remedy(value, valid))
		}
	}
	known("status.platformStatus.type", status.PlatformStatus.Type, platform.Types())
	known("status.controlPlaneTopology", status.ControlPlaneTopology, []string{
		platform.HighlyAvailable, platform.WithArbiter, platform.TwoNode, platform.SingleNode, platform.Hosted,
	})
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
			if !rules.HasRegistryImage() {
				continue
			}
		}
		images[templateKey] = image
	}
	return images
}

// PullSecret returns the pull secret as compact JSON.
func PullSecret(secret manifests.Blob, log *report.Log) string {
	at := secret.From
	at.Object = cmp.Or(at.Object, "Secret openshift-config/pull-secret")
	var compact bytes.Buffer
	if len(secret.Data) == 0 {
		log.Add(finding.CodeMissingInput, at, "the pull secret is missing or empty",
			"add it under the key .dockerconfigjson")
	} else if json.Compact(&compact, secret.Data) != nil {
		log.Add(finding.CodeInvalidValue, at, "the pull secret is not valid JSON",
			"paste it again, whole, and with no byte-order mark")
	}
	return compact.String()
}
