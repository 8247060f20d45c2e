package manifests

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// Objects decodes what has been added. ConfigMaps and Secrets are left out.
func (c *Collection) Objects() (Objects, error) {
	var log report.Log
	objects := c.decodeAll(&log)
	objects.Findings = log.Findings()
	return objects, log.Err()
}

func (c *Collection) decodeAll(log *report.Log) Objects {
	log.Append(c.Findings...)
	var o Objects
	for _, d := range c.latest() {
		o.take(&d, log)
	}
	slices.SortStableFunc(o.Nodes, func(a, b ClusterNode) int { return cmp.Compare(a.Name, b.Name) })
	o.Nodes = slices.CompactFunc(o.Nodes, func(a, b ClusterNode) bool { return a.Name == b.Name })
	return o
}

func (o *Objects) take(d *document, log *report.Log) {
	switch d.Kind {
	case "MachineConfig":
		add(&o.MachineConfigs, d, log)
	case "MachineConfigPool":
		add(&o.Pools, d, log)
	case "KubeletConfig":
		add(&o.KubeletConfigs, d, log)
	case "ContainerRuntimeConfig":
		add(&o.RuntimeConfigs, d, log)
	case "MachineOSConfig":
		add(&o.MachineOSConfigs, d, log)
	case "ImageDigestMirrorSet", "ImageTagMirrorSet", "ImageContentSourcePolicy":
		add(&o.MirrorSets, d, log)
	case "ClusterImagePolicy":
		add(&o.ClusterImagePolicies, d, log)
	case "ImagePolicy":
		add(&o.ImagePolicies, d, log)
	case "PinnedImageSet":
		decode[PinnedImageSet](d, log) // it changes no byte, but a malformed one stops an install
	case "PerformanceProfile", "InternalReleaseImage", "CRIOCredentialProviderConfig":
		o.Foreign = append(o.Foreign, d.Object)
	default:
		o.takeSingle(d, log)
	}
}

func (o *Objects) takeSingle(d *document, log *report.Log) {
	switch d.Kind {
	case "Infrastructure":
		set(&o.Infrastructure, d, log)
	case "Network":
		if d.group() == configGroup {
			set(&o.Network, d, log)
		} else if ipsec := d.Source.root.Get("spec", "defaultNetwork", "ovnKubernetesConfig", "ipsecConfig"); ipsec != nil && ipsec.Kind == doc.Map && ipsec.Str("mode") != "Disabled" {
			o.Foreign = append(o.Foreign, d.Object)
		}
	case "Proxy":
		set(&o.Proxy, d, log)
	case "DNS":
		set(&o.DNS, d, log)
	case "FeatureGate":
		set(&o.FeatureGate, d, log)
	case "Node":
		if d.isClusterNode() {
			o.Nodes = append(o.Nodes, d.clusterNode())
		} else {
			set(&o.Node, d, log)
		}
	case "APIServer":
		set(&o.APIServer, d, log)
	case "Image":
		set(&o.Image, d, log)
	case "Etcd":
		set(&o.Etcd, d, log)
	case "ClusterVersion":
		set(&o.ClusterVersion, d, log)
	case "MachineConfiguration":
		set(&o.MachineConfiguration, d, log)
	case "OSImageStream":
		set(&o.OSImageStream, d, log)
	case "Addons":
		set(&o.Addons, d, log)
	}
}

// embedder points to a struct that embeds Object.
type embedder interface{ Header() *Object }

type pointer[T any] interface {
	*T
	embedder
}

// decode returns nil if the object has a value of the wrong type.
func decode[T any, P pointer[T]](d *document, log *report.Log) *T {
	if value := new(T); d.decodeInto(P(value), log) {
		return value
	}
	return nil
}

func add[T any, P pointer[T]](list *[]T, d *document, log *report.Log) {
	if value := new(T); d.decodeInto(P(value), log) {
		*list = append(*list, *value)
	}
}

// set fills the place of a kind that has one object.
func set[T any, P pointer[T]](place **T, d *document, log *report.Log) {
	if value := new(T); d.decodeInto(P(value), log) && (*place == nil || replaces(P(*place), P(value), P(new(T)), log)) {
		*place = value
	}
}

// replaces chooses between two objects of one name. If they differ only in that
// one has a status, as bootkube.sh leaves the FeatureGate, that one wins.
func replaces(first, second, blank embedder, log *report.Log) bool {
	parts := func(o embedder) (content, status string) {
		n := doc.Encode(o)
		rest := n.Without("metadata", "status")
		return string(rest.JSON()), string(cmp.Or(n.Get("status"), &doc.Node{}).JSON())
	}
	firstContent, firstStatus := parts(first)
	secondContent, secondStatus := parts(second)
	_, none := parts(blank)
	if firstContent != secondContent || (firstStatus != secondStatus && firstStatus != none && secondStatus != none) {
		log.Append(report.Twice(second.Header().At(""), first.Header().At("")))
	}
	return firstStatus == none
}

func (d *document) decodeInto(value embedder, log *report.Log) bool {
	fate := report.Dropped
	if d.Kind == "Addons" {
		fate = "the file is refused"
	}
	found := report.Problems(doc.Decode(d.Source.root, value, doc.Exact), d.At, fate)
	for _, dup := range d.duplicates {
		at := d.At("")
		at.Line, at.Field = dup.Line, dup.Key
		message := fmt.Sprintf("the key is also on line %d, and that value is lost", dup.FirstLine)
		found = append(found, report.New(finding.CodeDuplicateKey, at, message, "join the two"))
	}
	for i, f := range found {
		if d.Kind == "Addons" {
			found[i] = report.New(finding.CodeInvalidAddons, f.Place, f.Message, f.Remedy)
		}
	}
	log.Append(found...)
	header := value.Header()
	header.APIVersion, header.Kind, header.Name, header.Namespace, header.Source = d.APIVersion, d.Kind, d.Name, d.Namespace, d.Source
	return !finding.List(found).Has(finding.Error)
}
