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
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/facts"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/objects"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/pools"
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

const operatorConfigMap = "ConfigMap openshift-machine-config-operator/"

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
	c.blob("the pull secret", func(in *input) *manifests.Blob { return &in.PullSecret })
	c.blob("the root CA", func(in *input) *manifests.Blob { return &in.RootCA })
	c.blob("the kubelets' client CA", func(in *input) *manifests.Blob { return &in.KubeCA })
	c.blob("the cloud config", func(in *input) *manifests.Blob { return &in.CloudConfig })
	c.blob("the cloud's CA", func(in *input) *manifests.Blob { return &in.CloudCA })
	c.trust()
	list(c, func(in *input) *[]manifests.MachineConfigPool { return &in.Pools })
	list(c, func(in *input) *[]manifests.MachineConfig { return &in.MachineConfigs })
	list(c, func(in *input) *[]manifests.KubeletConfig { return &in.KubeletConfigs })
	list(c, func(in *input) *[]manifests.ContainerRuntimeConfig { return &in.RuntimeConfigs })
	list(c, func(in *input) *[]manifests.MirrorSet { return &in.MirrorSets })
	list(c, func(in *input) *[]manifests.ImagePolicy { return &in.ClusterImagePolicies })
	list(c, func(in *input) *[]manifests.ImagePolicy { return &in.ImagePolicies })
	list(c, func(in *input) *[]manifests.MachineOSConfig { return &in.MachineOSConfigs })
	return c.found
}

func (c *comparison) add(object, change string, swap func(into, from *input)) {
	if change != "" {
		c.found = append(c.found, difference{object, change, swap})
	}
}

// describe words how the given fields differ, or returns "". No field means all.
func describe(a, b *doc.Node, fields ...string) string {
	var all []fielddiff.Difference
	for _, d := range fielddiff.Compare(a, b, fielddiff.Options{IsOpaque: contents.IsContent}) {
		if len(fields) == 0 || slices.ContainsFunc(fields, func(f string) bool { return strings.HasPrefix(d.Field, f) }) {
			all = append(all, d)
		}
	}
	// A field that only the cluster has is most often a default of its API server.
	isDefault := func(d fielddiff.Difference) bool { return strings.HasPrefix(d.Text, "was set to") }
	var words []string
	for _, late := range []bool{false, true} {
		for _, d := range all {
			if isDefault(d) == late {
				words = append(words, d.String())
			}
		}
	}
	return inWords(words)
}

const onlyInCluster, onlyInInstall = "only the cluster has it (added)", "only the install has it (removed)"

func single[T any](c *comparison, kind string, place func(*input) **T, fields ...string) {
	a, b := *place(c.install), *place(c.cluster)
	change := describe(doc.Encode(a), doc.Encode(b), fields...)
	if change != "" && b == nil {
		change = onlyInInstall
	}
	c.add(kind+" cluster", change, func(into, from *input) { *place(into) = *place(from) })
}

func keyOf(o objects.Object) string { return o.Header().At("").Object }

func list[T any, P objects.Pointer[T]](c *comparison, place func(*input) *[]T) {
	c.objects(objects.Objects[T, P](*place(c.install)), objects.Objects[T, P](*place(c.cluster)), func(key string, into, from *input) {
		var swapped []T
		for _, side := range []*input{into, from} {
			for i := range *place(side) {
				if o := &(*place(side))[i]; (keyOf(P(o)) == key) == (side == from) {
					swapped = append(swapped, *o)
				}
			}
		}
		*place(into) = swapped
	})
}

// objects compares two lists by name.
func (c *comparison) objects(install, cluster []objects.Object, swap func(key string, into, from *input)) {
	view := func(o objects.Object) *doc.Node {
		n := doc.Encode(o)
		rest := n.With(n.Get("spec").Without("configuration"), "spec")
		return &rest
	}
	both := map[string][2]*doc.Node{}
	for side, list := range [][]objects.Object{install, cluster} {
		for _, o := range list {
			pair := both[keyOf(o)]
			pair[side] = view(o)
			both[keyOf(o)] = pair
		}
	}
	for _, key := range slices.Sorted(maps.Keys(both)) {
		a, b := both[key][0], both[key][1]
		if name, isPool := strings.CutPrefix(key, "MachineConfigPool "); isPool && names.IsBuiltIn(name) {
			stock := pools.BuiltIn(name)
			a, b = cmp.Or(a, view(&stock)), cmp.Or(b, view(&stock))
		}
		change := onlyInCluster
		if b == nil {
			change = onlyInInstall
		} else if a != nil {
			change = describe(a, b, "spec", "metadata.labels", "metadata.annotations."+names.PreBuiltAnnotation)
		}
		c.add(key, change, func(into, from *input) { swap(key, into, from) })
	}
}

func (c *comparison) gates() {
	view := func(in *input) *doc.Node {
		lists := map[string][]string{}
		gates := facts.Gates(in)
		for _, name := range slices.Sorted(maps.Keys(gates)) {
			key := map[bool]string{true: "the enabled gates", false: "the disabled gates"}[gates[name]]
			lists[key] = append(lists[key], name)
		}
		return doc.Encode(lists)
	}
	a, b := c.install.FeatureGate, c.cluster.FeatureGate
	change := describe(view(c.install), view(c.cluster))
	if change != "" && a.Spec.FeatureSet != b.Spec.FeatureSet {
		change = fmt.Sprintf("spec.featureSet changed from %q to %q", a.Spec.FeatureSet, b.Spec.FeatureSet)
	}
	c.add("FeatureGate cluster", change, func(into, from *input) { into.FeatureGate = from.FeatureGate })
}

func (c *comparison) payload() {
	a, b := &c.install.Payload, &c.cluster.Payload
	c.add(operatorConfigMap+"machine-config-osimageurl", describe(doc.Encode(a.OSImage), doc.Encode(b.OSImage)),
		func(into, from *input) { into.Payload.OSImage = from.Payload.OSImage })
	c.add(operatorConfigMap+"machine-config-operator-images", describe(doc.Encode(a.Images), doc.Encode(b.Images)),
		func(into, from *input) { into.Payload.Images = from.Payload.Images })
	view := func(p *manifests.Payload) *doc.Node {
		return doc.Encode(map[string]string{"status.desired.version": p.Version, "status.desired.image": p.Image})
	}
	c.add("ClusterVersion version", describe(view(a), view(b)), func(into, from *input) {
		into.Payload.Version, into.Payload.Image = from.Payload.Version, from.Payload.Image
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
		change = fmt.Sprintf("%s (%s) differs from the install's in %s", what, cmp.Or(b.From.Field, "data"), cmp.Or(a.From.File, "its input"))
	}
	return cmp.Or(b.From.Object, a.From.Object, a.From.File, what), change
}

func (c *comparison) blob(what string, place func(*input) *manifests.Blob) {
	object, change := blobChange(what, *place(c.install), *place(c.cluster))
	if place(c.cluster) == &c.cluster.PullSecret {
		object = "Secret openshift-config/pull-secret" // even where it was read from a MachineConfig
	}
	c.add(object, change, func(into, from *input) { *place(into) = *place(from) })
}

// trust blames the first bundle that differs.
func (c *comparison) trust() {
	a, b := c.install.TrustBundles, c.cluster.TrustBundles
	shared := func(list []manifests.Blob) func(manifests.Blob) bool {
		return func(x manifests.Blob) bool {
			return slices.ContainsFunc(list, func(y manifests.Blob) bool { return bytes.Equal(x.Data, y.Data) })
		}
	}
	onlyA := append(slices.DeleteFunc(slices.Clone(a), shared(b)), manifests.Blob{})
	onlyB := append(slices.DeleteFunc(slices.Clone(b), shared(a)), manifests.Blob{})
	object, change := blobChange("the trust bundle", onlyA[0], onlyB[0])
	c.add(object, change, func(into, from *input) { into.TrustBundles = from.TrustBundles })
}
