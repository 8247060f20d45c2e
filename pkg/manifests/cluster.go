package manifests

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/ignition"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Cluster takes the collection as a running cluster's objects, and builds the
// input that its controllers render from. If upgrade is not nil, it stands in
// for the cluster's own release.
//
// Where a dump lacks a ConfigMap or has the pull secret blanked, the copy in the
// ControllerConfig or in a MachineConfig is used, with a note.
func (c *Collection) Cluster(upgrade *Payload) (*Input, error) {
	var log report.Log
	in := &Input{Objects: c.decodeAll(&log), Cluster: &Cluster{Changed: c.changed, Upgrade: upgrade != nil}}
	in.sortMachineConfigs()
	if upgrade != nil {
		in.Payload = *upgrade
	} else {
		in.takeClusterPayload(c, &log)
	}
	if version := in.ClusterVersion; version != nil && in.Payload.Image == "" {
		in.Payload.Image = version.Status.Desired.Image
	}
	in.TrustBundles = c.trustBundles(in.Proxy, &log)
	in.takeCloudConfig(c, &log)
	in.takeClusterCAs(c, &log)
	in.takeClusterPullSecret(c, &log)
	if d := c.find("ControllerConfig", "", names.ControllerConfig); d != nil {
		if stored := decode[ControllerConfig](d, &log); stored != nil {
			in.Cluster.ControllerConfig = stored
			in.fillFrom(stored, c, &log)
		}
	}
	return in.finish(c, &log)
}

// sortMachineConfigs parts the controllers' MachineConfigs from the users'.
func (in *Input) sortMachineConfigs() {
	var users []MachineConfig
	for _, mc := range in.MachineConfigs {
		_, stamped := mc.Annotations[names.ControllerVersionAnnotation]
		switch {
		case names.IsRendered(mc.Name, mc.Labels[RoleLabel]):
			in.Cluster.Rendered = append(in.Cluster.Rendered, mc)
		case stamped || names.FamilyOf(mc.Name, mc.Labels[RoleLabel]) != names.NotGenerated:
			in.Cluster.Generated = append(in.Cluster.Generated, mc)
		default:
			users = append(users, mc)
		}
	}
	in.MachineConfigs = users
}

func (in *Input) takeClusterPayload(c *Collection, log *report.Log) {
	p := &in.Payload
	imagesVersion := p.takeImages(c.configMap(operatorNamespace, imagesName, log).imagesJSON(log), log)
	p.Version = cmp.Or(imagesVersion, p.takeOSImage(c.configMap(operatorNamespace, osImageName, log), log))
	if in.ClusterVersion != nil {
		p.Version = cmp.Or(p.Version, in.ClusterVersion.Status.Desired.Version)
	}
	for _, mc := range slices.Concat(in.Cluster.Generated, in.Cluster.Rendered) {
		p.ControllerVersion = cmp.Or(p.ControllerVersion, mc.Annotations[names.ControllerVersionAnnotation])
		if slices.ContainsFunc(in.Pools, func(pool MachineConfigPool) bool { return pool.Spec.Configuration.Name == mc.Name }) {
			p.Version = cmp.Or(p.Version, mc.Annotations[names.ReleaseVersionAnnotation])
		}
	}
}

func (in *Input) takeClusterCAs(c *Collection, log *report.Log) {
	if release.For(in.Payload.Version).ReadsServerCA() {
		in.RootCA = c.configMap(operatorNamespace, "machine-config-server-ca", log).bundle(bundleKey)
	}
	if in.RootCA.Data == nil {
		in.RootCA = c.configMap(systemNamespace, "root-ca", log).bundle("ca.crt")
	}
	// The kube-system/bootstrap ConfigMap marks the end of the install.
	if c.find("ConfigMap", systemNamespace, "bootstrap") != nil {
		in.KubeCA = c.configMap(managedNamespace, "kube-apiserver-client-ca", log).bundle(bundleKey)
	}
	if in.KubeCA.Data == nil {
		in.KubeCA = c.configMap(configNamespace, "initial-kube-apiserver-server-ca", log).bundle(bundleKey)
	}
}

func (in *Input) takeClusterPullSecret(c *Collection, log *report.Log) {
	s := one[secret](c, identity{"", "Secret", configNamespace, "pull-secret"}, log)
	if s != nil && !isBlanked(s.Data[pullSecretKey]) {
		in.PullSecret = s.dockerConfig(log)
		return
	}
	// The newest rendered config is the likeliest to be current.
	rendered := slices.SortedStableFunc(slices.Values(in.Cluster.Rendered), func(a, b MachineConfig) int {
		return strings.Compare(b.CreationTimestamp, a.CreationTimestamp)
	})
	for _, mc := range slices.Concat(in.Cluster.Generated, rendered) {
		config, _ := ignition.Parse(mc.Spec.Config, true) // a broken config is reported when it is merged
		if data, ok := ignition.FileData(config, names.PullSecretPath); ok {
			in.PullSecret = Blob{data, mc.At("spec.config")}
			log.Add(finding.CodeAssumed, in.PullSecret.From, "the dump has no readable pull secret, so it is taken from "+names.PullSecretPath+" here",
				"add the Secret openshift-config/pull-secret to see a change in it")
			return
		}
	}
}

// isBlanked knows what must-gather leaves of a secret's value, plain or in base64.
func isBlanked(value string) bool {
	if decoded, err := base64.StdEncoding.DecodeString(value); err == nil && len(decoded) > 0 {
		value = string(decoded)
	}
	return strings.HasSuffix(value, " bytes long") && regexp.MustCompile(`^\d+ bytes long$`).MatchString(value)
}

// fillFrom takes from the cluster's ControllerConfig what the dump otherwise lacks.
func (in *Input) fillFrom(stored *ControllerConfig, c *Collection, log *report.Log) {
	spec, p := &stored.Spec, &in.Payload
	lacks := func(absent bool, field string) bool {
		if absent {
			log.Add(finding.CodeAssumed, stored.At("spec."+field), "the dump lacks the object that this is copied from, so the copy is used", "add that object to see a change in it")
		}
		return absent
	}
	fill := func(blob *Blob, data []byte, field string) {
		if lacks(blob.From.File == "" && len(data) > 0, field) {
			*blob = Blob{data, stored.At("spec." + field)}
		}
	}
	dumped := func(namespace string) bool {
		return slices.ContainsFunc(c.documents, func(d document) bool { return d.Kind == "ConfigMap" && d.Namespace == namespace })
	}
	fill(&in.RootCA, spec.RootCAData, "rootCAData")
	fill(&in.KubeCA, spec.KubeAPIServerServingCAData, "kubeAPIServerServingCAData")
	if in.CloudConfig.From.File == "" {
		fill(&in.CloudCA, spec.CloudProviderCAData, "cloudProviderCAData")
		fill(&in.CloudConfig, []byte(spec.CloudProviderConfig), "cloudProviderConfig")
	}
	if lacks(!dumped(configNamespace) && len(spec.AdditionalTrustBundle) > 0, "additionalTrustBundle") {
		in.TrustBundles = []Blob{{spec.AdditionalTrustBundle, stored.At("spec.additionalTrustBundle")}}
	}
	p.Version = cmp.Or(p.Version, stored.Annotations[names.ReleaseVersionAnnotation])
	if lacks(p.OSImage.From.File == "" && !in.Cluster.Upgrade, "baseOSContainerImage") {
		p.OSImage = OSImage{spec.BaseOSContainerImage, spec.BaseOSExtensionsContainerImage, spec.OSImageURL, stored.At("spec")}
	}
	if lacks(p.Images.From.File == "" && !in.Cluster.Upgrade, "images") {
		renamed := map[string]string{}
		for key, templateKey := range names.TemplateImageKeys() {
			renamed[key] = spec.Images[templateKey]
		}
		doc.Decode(doc.Encode(renamed), &p.Images, doc.Exact)
		p.Images.From = stored.At("spec.images")
	}
}
