package manifests

import (
	"cmp"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/apply"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// fillFromCopies takes what the dump lacks from the copies that the controllers have made of it.
func (in *Input) fillFromCopies(c *apply.Store, log *report.Log) {
	if stored := in.Cluster.ControllerConfig; stored != nil {
		copies := storedCopies{stored, log}
		copies.fillBundles(in, c)
		copies.fillObjects(in)
		if !in.Cluster.Upgrade {
			copies.fillImages(&in.Payload)
		}
	}
	if in.Payload.OSImage.From == (finding.Place{}) && !in.Cluster.Upgrade {
		in.Payload.OSImage = in.renderedOSImage()
	}
	if !in.Cluster.Upgrade {
		in.Payload.FeatureGates = in.defaultGates()
	}
}

// defaultGates stands in for the payload's default feature set, on which a newly applied custom one builds.
func (in *Input) defaultGates() []FeatureGate {
	before := optional.Value(in.Cluster.Before).FeatureGate
	isCustom := optional.Value(in.FeatureGate).Spec.FeatureSet == "CustomNoUpgrade"
	if before == nil || before.Spec.FeatureSet != "" || !isCustom {
		return nil
	}
	var defaults FeatureGate
	isOtherVersions := func(list Gates) bool { return list.Version != in.Payload.Version }
	defaults.Status.FeatureGates = slices.DeleteFunc(slices.Clone(before.Status.FeatureGates), isOtherVersions)
	return []FeatureGate{defaults}
}

// storedCopies reads the cluster's ControllerConfig.
type storedCopies struct {
	stored *ControllerConfig
	log    *report.Log
}

// use notes that a field is used in place of the object that it is copied from, and returns its place.
func (s storedCopies) use(field string) finding.Place {
	at := s.stored.At("spec." + field)
	s.log.Add(finding.CodeAssumed, at, "the dump lacks the object that this is copied from, so this copy is used",
		"to see a pending change, add that object")
	return at
}

func (s storedCopies) fillBundles(in *Input, c *apply.Store) {
	spec := &s.stored.Spec
	fill := func(blob *Blob, data []byte, field string) {
		if blob.From.File == "" && len(data) > 0 {
			*blob = Blob{data, s.use(field)}
		}
	}
	fill(&in.RootCA, spec.RootCAData, "rootCAData")
	fill(&in.KubeCA, spec.KubeAPIServerServingCAData, "kubeAPIServerServingCAData")
	if in.CloudConfig.From.File == "" {
		fill(&in.CloudCA, spec.CloudProviderCAData, "cloudProviderCAData")
	}
	// The operator never empties its copy of the cloud config.
	if len(in.CloudConfig.Data) == 0 && spec.CloudProviderConfig != "" {
		in.CloudConfig = Blob{[]byte(spec.CloudProviderConfig), s.use("cloudProviderConfig")}
	}
	// A cluster need have no bundle, so one is missing only if its whole namespace is.
	isConfig := func(d read.Document) bool {
		return d.Kind == names.KindConfigMap && d.Namespace == names.ConfigNamespace
	}
	if len(spec.AdditionalTrustBundle) > 0 && !slices.ContainsFunc(slices.Concat(c.Before, c.Documents), isConfig) {
		in.TrustBundles = []Blob{{spec.AdditionalTrustBundle, s.use("additionalTrustBundle")}}
	}
}

func (s storedCopies) fillObjects(in *Input) {
	spec := &s.stored.Spec
	lacks := func(kind string) bool { return slices.Contains(in.Cluster.Lacks, kind+" cluster") }
	if lacks("Infrastructure") && spec.Infra != nil {
		s.use("infra")
		in.Infrastructure = spec.Infra
	}
	if lacks("DNS") && spec.DNS != nil {
		s.use("dns")
		in.DNS = spec.DNS
	}
	if lacks("Proxy") && spec.Proxy != nil {
		s.use("proxy")
		in.Proxy = &Proxy{Object: Object{Kind: "Proxy", Metadata: Metadata{Name: "cluster"}}, Status: *spec.Proxy}
		in.Proxy.Spec.ProxyStatus = *spec.Proxy
	}
}

func (s storedCopies) fillImages(p *Payload) {
	spec := &s.stored.Spec
	if p.OSImage.From.File == "" {
		p.OSImage = OSImage{
			Base: spec.BaseOSContainerImage, Extensions: spec.BaseOSExtensionsContainerImage, Legacy: spec.OSImageURL,
			From: s.use("baseOSContainerImage"),
		}
	}
	if p.Images.From.File == "" {
		byKey := map[string]string{}
		for key, templateKey := range names.TemplateImageKeys() {
			byKey[key] = spec.Images[templateKey]
		}
		doc.Decode(doc.Encode(byKey), &p.Images, doc.Exact)
		p.Images.From = s.use("images")
	}
}

// renderedOSImage reads the release's OS images off the MachineConfigs, and passes over those that override them.
func (in *Input) renderedOSImage() OSImage {
	var image OSImage
	overrides := map[string]bool{"": true}
	for _, mc := range slices.Concat(in.MachineConfigs, in.Cluster.Generated) {
		if mc.family() == names.Templates {
			image.Base = cmp.Or(image.Base, mc.Spec.OSImageURL)
			continue
		}
		overrides[mc.Spec.OSImageURL] = true
		overrides[mc.Spec.BaseOSExtensionsContainerImage] = true
	}
	current := in.currentRendered()
	for i, mc := range slices.Concat(current, newestFirst(in.Cluster.Rendered)) {
		if i >= len(current) && mc.Annotations[names.ReleaseVersionAnnotation] != in.Payload.Version {
			continue
		}
		if image.Base == "" && mc.Annotations[names.OSOverriddenAnnotation] != "true" {
			image.Base = mc.Spec.OSImageURL
		}
		if image.Extensions == "" && !overrides[mc.Spec.BaseOSExtensionsContainerImage] {
			image.Extensions = mc.Spec.BaseOSExtensionsContainerImage
			image.From = mc.At("spec")
		}
	}
	return image
}
