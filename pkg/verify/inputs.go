package verify

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/contents"
	"github.com/bootstrap-render/bootstrap-render/internal/compare/fielddiff"
	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

type input = manifests.Input

// difference is one input that the two sides disagree on.
type difference struct {
	object, change string
	// swap gives one side the other's. It must not edit what either shares.
	swap func(into, from *input)
}

type comparison struct {
	install, cluster *input
	found            []difference
}

const (
	imagesObject     = "ConfigMap openshift-machine-config-operator/machine-config-operator-images"
	osImageObject    = "ConfigMap openshift-machine-config-operator/machine-config-osimageurl"
	pullSecretObject = "Secret openshift-config/pull-secret"

	onlyInCluster = "only the cluster has it (added)"
	onlyInInstall = "only the install has it (removed)"
)

// differences compares two settled inputs.
func differences(install, cluster *input) []difference {
	c := &comparison{install: install, cluster: cluster}
	single(c, "Proxy", func(in *input) **manifests.Proxy { return &in.Proxy }, "status")
	single(c, "Infrastructure", func(in *input) **manifests.Infrastructure { return &in.Infrastructure }, "status")
	single(c, "Network", func(in *input) **manifests.Network { return &in.Network }, "spec", "status")
	single(c, "DNS", func(in *input) **manifests.DNS { return &in.DNS }, "spec")
	single(c, "Etcd", func(in *input) **manifests.Etcd { return &in.Etcd }, "spec.managementState")
	single(c, "APIServer", func(in *input) **manifests.APIServer { return &in.APIServer }, "spec.tlsSecurityProfile")
	single(c, "Node", func(in *input) **manifests.Node { return &in.Node }, "spec")
	single(c, "Image", func(in *input) **manifests.Image { return &in.Image }, "spec")
	single(c, "OSImageStream", func(in *input) **manifests.OSImageStream { return &in.OSImageStream }, "spec", "status")
	c.gates()
	c.payload()
	c.pullSecret()
	c.blob("the root CA", func(in *input) *manifests.Blob { return &in.RootCA })
	c.blob("the kubelets' client CA", func(in *input) *manifests.Blob { return &in.KubeCA })
	c.blob("the cloud config", func(in *input) *manifests.Blob { return &in.CloudConfig })
	c.blob("the cloud's CA", func(in *input) *manifests.Blob { return &in.CloudCA })
	c.trust()
	list(c, func(in *input) *[]manifests.MachineConfigPool { return &in.Pools })
	list(c, func(in *input) *[]manifests.KubeletConfig { return &in.KubeletConfigs })
	list(c, func(in *input) *[]manifests.ContainerRuntimeConfig { return &in.RuntimeConfigs })
	list(c, func(in *input) *[]manifests.MirrorSet { return &in.MirrorSets })
	list(c, func(in *input) *[]manifests.ImagePolicy { return &in.ClusterImagePolicies })
	list(c, func(in *input) *[]manifests.ImagePolicy { return &in.ImagePolicies })
	list(c, func(in *input) *[]manifests.MachineOSConfig { return &in.MachineOSConfigs })
	list(c, func(in *input) *[]manifests.MachineConfig { return &in.MachineConfigs })
	c.profiles()
	return c.found
}

func (c *comparison) add(object, change string, swap func(into, from *input)) {
	if change != "" {
		c.found = append(c.found, difference{object, change, swap})
	}
}

// describe words how the given fields differ, or returns "". No field means all.
func describe(a, b *doc.Node, fields ...string) string {
	// A field that only the cluster has is most often a default of its API server, so those come last.
	var changed, defaulted []string
	for _, d := range fielddiff.Compare(a, b, fielddiff.Options{IsOpaque: contents.IsContent}) {
		isWithin := func(field string) bool { return strings.HasPrefix(d.Field, field) }
		switch {
		case len(fields) > 0 && !slices.ContainsFunc(fields, isWithin):
		case d.IsNew:
			defaulted = append(defaulted, d.String())
		default:
			changed = append(changed, d.String())
		}
	}
	return inWords(append(changed, defaulted...))
}

// single compares an object of which a cluster has one.
func single[T any](c *comparison, kind string, place func(*input) **T, fields ...string) {
	a, b := *place(c.install), *place(c.cluster)
	change := describe(doc.Encode(a), doc.Encode(b), fields...)
	if change != "" && b == nil {
		change = onlyInInstall
	}
	c.add(kind+" cluster", change, func(into, from *input) { *place(into) = *place(from) })
}

func (c *comparison) gates() {
	view := func(in *input) *doc.Node {
		lists := map[string][]string{}
		gates := facts.Gates(in)
		for _, name := range slices.Sorted(maps.Keys(gates)) {
			key := "the disabled gates"
			if gates[name] {
				key = "the enabled gates"
			}
			lists[key] = append(lists[key], name)
		}
		return doc.Encode(lists)
	}
	a, b := c.install.FeatureGate.Spec.FeatureSet, c.cluster.FeatureGate.Spec.FeatureSet
	change := describe(view(c.install), view(c.cluster))
	if change != "" && a != b {
		change = fmt.Sprintf("spec.featureSet changed from %q to %q", a, b)
	}
	c.add("FeatureGate cluster", change, func(into, from *input) { into.FeatureGate = from.FeatureGate })
}

func (c *comparison) payload() {
	a, b := &c.install.Payload, &c.cluster.Payload
	c.add(osImageObject, describe(doc.Encode(a.OSImage), doc.Encode(b.OSImage)),
		func(into, from *input) { into.Payload.OSImage = from.Payload.OSImage })
	c.add(imagesObject, describe(doc.Encode(a.Images), doc.Encode(b.Images)),
		func(into, from *input) { into.Payload.Images = from.Payload.Images })
	view := func(p *manifests.Payload) *doc.Node {
		return doc.Encode(map[string]string{
			"status.desired.version": p.Version, "status.desired.image": p.Image,
			"the Machine Config Operator's commit": p.ControllerVersion,
		})
	}
	c.add("ClusterVersion version", describe(view(a), view(b)), func(into, from *input) {
		to, other := &into.Payload, &from.Payload
		to.Version, to.Image = other.Version, other.Image
		to.ControllerVersion, to.Created = other.ControllerVersion, other.Created
		to.TuningVersion = other.TuningVersion
	})
}

// blobChange names the cluster's object where there is one. Content is never quoted.
func blobChange(what string, a, b manifests.Blob) (object, change string) {
	switch {
	case bytes.Equal(a.Data, b.Data):
		return "", ""
	case len(b.Data) == 0:
		change = "only the install has " + what
	case len(a.Data) == 0:
		change = "only the cluster has " + what
	default:
		field, file := cmp.Or(b.From.Field, "data"), cmp.Or(a.From.File, "its input")
		change = fmt.Sprintf("%s (%s) differs from the install's in %s", what, field, file)
	}
	return cmp.Or(b.From.Object, a.From.Object, a.From.File, what), change
}

func (c *comparison) blob(what string, place func(*input) *manifests.Blob) {
	object, change := blobChange(what, *place(c.install), *place(c.cluster))
	c.add(object, change, func(into, from *input) { *place(into) = *place(from) })
}

// pullSecret blames the Secret even where it was read from a MachineConfig.
func (c *comparison) pullSecret() {
	_, change := blobChange("the pull secret", c.install.PullSecret, c.cluster.PullSecret)
	c.add(pullSecretObject, change, func(into, from *input) { into.PullSecret = from.PullSecret })
}

// trust blames the first bundle that differs.
func (c *comparison) trust() {
	a, b := c.install.TrustBundles, c.cluster.TrustBundles
	object, change := blobChange("the trust bundle", firstNotIn(a, b), firstNotIn(b, a))
	c.add(object, change, func(into, from *input) { into.TrustBundles = from.TrustBundles })
}

func firstNotIn(blobs, others []manifests.Blob) manifests.Blob {
	for _, blob := range blobs {
		if !slices.ContainsFunc(others, func(other manifests.Blob) bool { return bytes.Equal(blob.Data, other.Data) }) {
			return blob
		}
	}
	return manifests.Blob{}
}
